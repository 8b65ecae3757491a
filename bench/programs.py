"""Times `statproof check` against `why3 prove` on the same ten WhyML files, with the same solver.

    python3 bench/programs.py target/release/statproof [z3|cvc5] [RUNS]

The commands take turns, and each time is a median. CPU time includes the solver's. A run of statproof starts with an
empty cache unless it is called warm. A command that does not prove its file is marked, and left out of the total.
"""

import ctypes
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from statwhy import PROVER

ROOT = Path(__file__).parent.parent
PR_SET_CHILD_SUBREAPER = 36


def once(command: list[str], cache: str) -> tuple[float, float, bool]:
    """Wall and CPU milliseconds of a command and all that it starts, and whether it succeeded."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False, env={**os.environ, "XDG_CACHE_HOME": cache})
    wall = time.perf_counter() - start
    try:
        while True:
            os.wait()
    except ChildProcessError:
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return 1000 * wall, 1000 * cpu, done.returncode == 0


def medians(runs: list[tuple[float, float, bool]]) -> tuple[float, float, bool]:
    walls, cpus, proved = zip(*runs, strict=True)
    return statistics.median(walls), statistics.median(cpus), all(proved)


def cells(times: tuple[float, float, bool]) -> str:
    return f"{times[0]:.0f} | {times[1]:.0f}{'' if times[2] else ' (not proved)'}"


def main(binary: str, solver: str = "z3", runs: str = "5") -> None:
    # Solvers that outlive their parent become our children, so that their time is counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    with tempfile.TemporaryDirectory() as folder:
        why3 = ["why3", "-C", f"{folder}/why3.conf"]
        if solver == "cvc5":
            # Why3 1.5 does not detect cvc5, but its driver for CVC4 serves.
            Path(folder, "why3.conf").write_text(PROVER)
        else:
            subprocess.run([*why3, "config", "detect"], capture_output=True, check=True)
        check = [binary, "check", "--solver", solver]
        totals = [0.0, 0.0]
        print("| Program | Why3 wall ms | CPU ms | statproof wall ms | CPU ms | CPU ratio |\n|---|---|---|---|---|---|")
        for path in sorted((ROOT / "bench/programs").glob("*.mlw")):
            commands = [[*why3, "prove", "-P", solver, "-t", "5", str(path)], [*check, str(path)]]
            rounds = [[once(command, tempfile.mkdtemp(dir=folder)) for command in commands] for _ in range(int(runs))]
            theirs, ours = (medians(list(column)) for column in zip(*rounds, strict=True))
            print(f"| {path.stem} | {cells(theirs)} | {cells(ours)} | {theirs[1] / ours[1]:.1f} |", flush=True)
            if theirs[2] and ours[2]:
                totals = [totals[0] + theirs[1], totals[1] + ours[1]]
        if not totals[1]:
            raise SystemExit(f"no file was proved by both; does Why3 know this version of {solver}?")
        print(f"| all that both prove | | {totals[0]:.0f} | | {totals[1]:.0f} | {totals[0] / totals[1]:.1f} |")
        sort = [*check, str(ROOT / "examples/sorting/mended.ml")]
        caches = [tempfile.mkdtemp(dir=folder) for _ in range(int(runs))]
        print("\n| Insertion sort | Wall ms | CPU ms |\n|---|---|---|")
        for state in ("cold", "warm"):
            print(f"| {state} cache | {cells(medians([once(sort, cache) for cache in caches]))} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
