"""Compares the time that `statproof check` takes on R with the time that it takes on Python.

    python3 bench/r.py target/release/statproof [R_FOLDER PYTHON_FOLDER]

Both folders are by default tests/cases. Each file is checked in a process of its own, up to 100 files of each size.
"""

import argparse
import statistics
from pathlib import Path

from command_line import TESTS, once, program

RUNS = 5
LANGUAGES = {"R": (".R", ".r"), "Python": (".py",)}
SIZES = [(0, 2), (2, 8), (8, 32)]


def cpu_ms(statproof: str, path: Path) -> float | None:
    try:
        return statistics.median(once([statproof, "check", str(path)])[1] for _ in range(RUNS))
    except SystemExit:
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("statproof", type=program)
    parser.add_argument("folders", type=Path, nargs="*", default=[TESTS / "cases", TESTS / "cases"])
    arguments = parser.parse_args()
    print("| Size | Language | Files | Median kB | Median CPU ms | Slowest |\n|---|---|---|---|---|---|")
    for least, most in SIZES:
        for (language, suffixes), folder in zip(LANGUAGES.items(), arguments.folders, strict=True):
            sizes = {path: path.stat().st_size / 1000 for path in folder.rglob("*") if path.suffix in suffixes}
            chosen = sorted(path for path, size in sizes.items() if least <= size < most)[:100]
            times = {path: ms for path in chosen if (ms := cpu_ms(arguments.statproof, path)) is not None}
            if times:
                size, median = statistics.median(sizes[path] for path in times), statistics.median(times.values())
                cells = f"{len(times)} | {size:.1f} | {median:.1f} | {max(times.values()):.1f}"
                print(f"| {least} to {most} kB | {language} | {cells} |")


if __name__ == "__main__":
    main()
