"""Times a million simulated studies in `statproof test`, and in NumPy written by hand for speed.

    python3 bench/simulation.py target/release/statproof

Each study takes the better of two one-sample t-tests, with n = 30. NumPy works in blocks and compares t with a
critical value; its time leaves out starting Python, while statproof's is that of the whole process.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

STUDIES, SIZE, BLOCK, ROUNDS = 1_000_000, 30, 2000, 7
# Two-sided, at 0.05, for 29 degrees of freedom.
CRITICAL = 2.045229642132703
PROGRAM = """\
from scipy.stats import ttest_1samp

#@ population A = Normal(mu, var)
#@ requires sampled(x, A) and sampled(y, A)
#@ ensures belief(mean(A) != 1.0, result)
def best_of_two(x, y):
    return min(ttest_1samp(x, 1.0).pvalue, ttest_1samp(y, 1.0).pvalue)
"""

Measure = tuple[float, float, float]


def by_numpy() -> Measure:
    """Wall seconds, CPU seconds and the rate."""
    wall, cpu, hits = time.perf_counter(), time.process_time(), 0
    generator, draws = np.random.Generator(np.random.SFC64(0)), np.empty((BLOCK, 2, SIZE))
    for _ in range(STUDIES // BLOCK):
        generator.standard_normal(out=draws)
        sums, squares = draws.sum(axis=2), np.einsum("ijk,ijk->ij", draws, draws)
        t_squared = sums**2 * (SIZE - 1) / (SIZE * squares - sums**2)
        hits += int((t_squared > CRITICAL**2).any(axis=1).sum())
    return time.perf_counter() - wall, time.process_time() - cpu, hits / STUDIES


def by_statproof(binary: str, program: Path, threads: int) -> Measure:
    options = ["--replications", str(STUDIES), "--threads", str(threads), "--format", "json"]
    start = time.perf_counter()
    with subprocess.Popen([binary, "test", program, *options], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, report["units"][0]["false_positive_rate"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("statproof")
    binary = parser.parse_args().statproof
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "study.py")
        program.write_text(PROGRAM)
        rounds = [
            [by_numpy(), by_statproof(binary, program, 1), by_statproof(binary, program, 2)] for _ in range(ROUNDS)
        ]
    medians = [[statistics.median(kind) for kind in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    print("| | Wall s | CPU s | Times as fast, by wall | By CPU | Rate |\n|---|---|---|---|---|---|")
    for name, (wall, cpu, rate) in zip(["NumPy", "statproof, 1 thread", "statproof, 2 threads"], medians, strict=True):
        print(
            f"| {name} | {wall:.3f} | {cpu:.3f} | {medians[0][0] / wall:.1f} | {medians[0][1] / cpu:.1f} | {rate:.2%} |"
        )


if __name__ == "__main__":
    main()
