"""Times every command in every language at a usual size and at ten and a hundred times that, on generated inputs.

    python3 bench/growth.py target/release/statproof [--only REGEX]

Times are the CPU time of a whole process, the least of three. An edit is timed by the server's CPU time too, as the
mean of twenty. Growth is the last time over the one before it: 10 is linear.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

import workloads
from editor import Editor

FACTORS = (1, 10, 100)
EDITS = 20
QUIET = subprocess.DEVNULL


def cpu_milliseconds(process: "subprocess.Popen[bytes]") -> float:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"status {process.returncode}: {process.args!r}")
    return 1000 * (usage.ru_utime + usage.ru_stime)


def editing(statproof: str, file: Path, edits: int) -> float:
    server = subprocess.Popen([statproof, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    editor = Editor(server)
    editor.open(file)
    for _ in range(edits):
        editor.edit()
    editor.leave()
    return cpu_milliseconds(server)


def milliseconds(statproof: str, command: str, file: Path) -> float:
    if command == "edit":
        opening = min(editing(statproof, file, 0) for _ in range(2))
        edits = EDITS if opening < 50 else 2
        return (editing(statproof, file, edits) - opening) / edits
    times: list[float] = []
    while len(times) < 3 and sum(times) < 500:
        line = [statproof, *command.split(), file.name]
        times.append(cpu_milliseconds(subprocess.Popen(line, cwd=file.parent, stdout=QUIET, stderr=QUIET)))
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("statproof", type=Path)
    parser.add_argument("--only", default="", help="rows that match, such as 'rows of data.*R.*run'")
    parser.add_argument("--sizes", type=int, default=len(FACTORS), choices=(2, 3), help="how many of the sizes")
    arguments = parser.parse_args()
    statproof, factors = str(arguments.statproof.resolve()), FACTORS[: arguments.sizes]
    print("| Input | File | Command | " + " | ".join(f"{factor} times, ms" for factor in factors) + " | Growth |")
    print("|---" * (4 + len(factors)) + "|")
    for workload in workloads.ALL:
        for extension, write in workload.writers.items():
            for command in workload.commands:
                row = f"| {workload.usual:,} {workload.name} | .{extension} | {command.split()[0]} |"
                if not re.search(arguments.only, row) or command == "annotate" and extension.startswith("ml"):
                    continue
                times = []
                for size in (workload.usual * factor for factor in factors):
                    with tempfile.TemporaryDirectory() as folder:
                        file = Path(folder, f"study.{extension}")
                        file.write_text(write(size))
                        file.with_name("data.csv").write_text(workload.data(size))
                        os.environ["XDG_CACHE_HOME"] = folder
                        times.append(milliseconds(statproof, command, file))
                print(row, *(f"{time:.1f} |" for time in times), f"{times[-1] / times[-2]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
