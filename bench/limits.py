"""Gives every command extreme programs in every language, under a cap of 5 s and 4 GB of address space.

    python3 bench/limits.py target/release/statproof [--only REGEX] [--cpu]

Each run has to end in a verdict or a refusal. Those that do not are listed, and so are the slowest.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import extremes
from editor import Editor

COMMANDS = ["check", "proof", "annotate", "run", "test", "lsp"]
# These run, at some milliseconds a study, so thousands of studies rightly take longer than the cap.
SLOW_STUDIES = ("long list", "statements")
DATA = "x\n" + "".join(f"{at * 7 % 11}\n" for at in range(30))


@dataclass(frozen=True)
class Cap:
    seconds: int
    # On a busy machine. It leaves out a solver that is still running when the command ends.
    by_cpu: bool


@dataclass(frozen=True)
class Ending:
    name: str
    seconds: float
    megabytes: int
    # How the command failed to give a verdict or a refusal.
    fault: str | None


def attempt(statproof: str, command: str, file: Path, cap: Cap) -> tuple[float, int, str | None]:
    capped = ["bash", "-c", f'ulimit -v 4000000 -t {cap.seconds} -c 0; exec "$@"', "-", statproof, *command.split()]
    environment = os.environ | {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=file.parent)}
    start = time.perf_counter()
    with tempfile.TemporaryFile() as said:
        if command == "lsp":
            process = subprocess.Popen(
                capped, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=said
            )
            try:
                editor = Editor(process)
                editor.open(file)
                editor.leave()
            except EOFError:
                pass
        else:
            process = subprocess.Popen([*capped, file.name], env=environment, cwd=file.parent, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        text = said.read(1 << 20).decode(errors="replace")
    spent = usage.ru_utime + usage.ru_stime if cap.by_cpu else time.perf_counter() - start
    crash = re.search(r"panicked at.*\n.*|memory allocation.*|overflowed its stack", text)
    fault = None
    if crash:
        fault = crash[0].replace("\n", " ")[:200]
    elif spent >= cap.seconds - 0.1:
        fault = "out of time"
    elif process.returncode not in (0, 1, 2):
        fault = f"status {process.returncode}"
    elif process.returncode and not text.strip():
        fault = "no reason given"
    return spent, usage.ru_maxrss // 1024, fault


def endings(statproof: str, only: str, cap: Cap) -> Iterator[Ending]:
    for shape, place, extension, text in extremes.files():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"study.{extension}")
            names = {command: f"{shape}, {place}, {extension}, {command}" for command in COMMANDS}
            # An editor sends a notebook's cells, never its JSON.
            if extension == "ipynb" and shape in ("cut off", "deep JSON"):
                del names["lsp"]
            for command, name in names.items():
                if re.search(only, name):
                    file.write_text(text)
                    file.with_name("data.csv").write_text(DATA)
                    options = " --replications 100" if command == "test" and shape in SLOW_STUDIES else ""
                    yield Ending(name, *attempt(statproof, command + options, file, cap))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("statproof", type=Path)
    parser.add_argument("--only", default="", help="runs whose name matches, such as 'loop, .*, R, check'")
    parser.add_argument("--seconds", type=int, default=5, help="the cap on time")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, not wall time")
    arguments = parser.parse_args()
    seen = []
    for ending in endings(str(arguments.statproof.resolve()), arguments.only, Cap(arguments.seconds, arguments.cpu)):
        seen.append(ending)
        if ending.fault:
            print(f"FAILED {ending.name}: {ending.fault}", flush=True)
    fine = [ending for ending in seen if not ending.fault]
    print("\n| Slowest runs | Seconds | Peak MB |\n|---|---|---|")
    for ending in sorted(fine, key=lambda ending: -ending.seconds)[:10]:
        print(f"| {ending.name} | {ending.seconds:.2f} | {ending.megabytes} |")
    print(f"\n{len(fine)} of {len(seen)} runs ended in a verdict or a refusal.")
    sys.exit(not seen or len(fine) < len(seen))


if __name__ == "__main__":
    main()
