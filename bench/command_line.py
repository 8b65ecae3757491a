"""Times `statproof` on single files, on a folder of 1,000, and on an edit in an editor.

    python3 bench/command_line.py target/release/statproof [FOLDER]

The 1,000 files are copies of the Python files and notebooks under FOLDER, by default tests/cases.
`ruff` must be on the path. Commands that are compared take turns, and each time is a median.
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from editor import Editor

TESTS = Path(__file__).parent.parent / "tests"
QUIET = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]


def once(command: list[str]) -> tuple[float, float]:
    """Wall and CPU milliseconds of a whole process."""
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=QUIET), 0)
    wall = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{' '.join(command)} did not read its input")
    return 1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime)


def compare(commands: dict[str, list[str]], runs: int) -> None:
    """The first command is the peer."""
    rounds = [[once(command) for command in commands.values()] for _ in range(runs)]
    medians = [[statistics.median(kind) for kind in zip(*times, strict=True)] for times in zip(*rounds, strict=True)]
    print("\n| Command | Wall ms | CPU ms | CPU, to the first row |\n|---|---|---|---|")
    for name, (wall, cpu) in zip(commands, medians, strict=True):
        print(f"| {name} | {wall:.2f} | {cpu:.2f} | {cpu / medians[0][1]:.2f} |")


def program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise SystemExit(f"cannot find {name}")
    return str(Path(found).resolve())


def copy_thousand(statproof: str, originals: Path, folder: Path) -> None:
    """Leaves out the files that are there to be refused."""
    report = subprocess.run([statproof, "check", "--format", "json", originals], capture_output=True, check=False)
    paths = [Path(file["path"]) for file in json.loads(report.stdout)["files"] if not file["errors"]]
    python = [path for path in paths if path.suffix in (".py", ".ipynb")]
    for number, path in zip(range(1000), itertools.cycle(python)):
        shutil.copy(path, folder / f"{number}{path.suffix}")


def edit_latency(statproof: str, path: Path) -> float:
    """Median milliseconds from sending an edit to receiving its findings."""
    times = []
    with subprocess.Popen([statproof, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        editor = Editor(server)
        editor.open(path)
        for _ in range(50):
            start = time.perf_counter()
            editor.edit()
            times.append(1000 * (time.perf_counter() - start))
        editor.leave()
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("statproof")
    parser.add_argument("folder", nargs="?", type=Path, default=TESTS / "cases")
    arguments = parser.parse_args()
    statproof, ruff = program(arguments.statproof), [program("ruff"), "check", "--no-cache"]
    with tempfile.TemporaryDirectory() as temporary:
        samples, thousand = Path(shutil.copytree(TESTS / "samples", f"{temporary}/samples")), Path(temporary, "many")
        commands = {"`true`": [program("true")]}
        commands |= {f"`check {path.name}`": [statproof, "check", str(path)] for path in sorted(samples.iterdir())}
        commands["`proof doses.py`"] = [statproof, "proof", str(samples / "doses.py")]
        commands["`ruff check --no-cache doses.py`"] = [*ruff, str(samples / "doses.py")]
        compare(commands, runs=300)

        thousand.mkdir()
        copy_thousand(statproof, arguments.folder, thousand)
        commands = {"`ruff check --no-cache`, 1,000 files": [*ruff, str(thousand)]}
        commands["`check`, 1,000 files"] = [statproof, "check", str(thousand)]
        compare(commands, runs=5)

        longest = max(thousand.glob("*.py"), key=lambda path: path.stat().st_size)
        lines = len(longest.read_bytes().splitlines())
        print(
            f"\nAn edit to the longest script ({lines} lines) is answered in {edit_latency(statproof, longest):.2f} ms."
        )


if __name__ == "__main__":
    main()
