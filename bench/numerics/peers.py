"""Prints the CPU seconds per call of one row, such as "student-t 30": the faster of scipy and plain numpy."""
# mypy: disable-error-code="import-untyped,import-not-found"

import math
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special, stats

RESAMPLES = 10_000
REPLICATIONS = 100_000


def seconds_per_call(work: Callable[[], Any]) -> float:
    timer, calls = timeit.Timer(work, timer=time.process_time), 1
    while timer.timeit(calls) < 0.03:
        calls *= 2
    return min(timer.repeat(5, calls)) / calls


def tasks(n: int) -> dict[str, list[Callable[[], Any]]]:
    rng = np.random.Generator(np.random.SFC64(1))
    groups = rng.standard_normal((7, n))
    x, y, z = groups[:3]
    low, high = n // 4 - math.isqrt(n) // 2, n // 4 + math.isqrt(n) // 2
    table = [[high, low], [low, n - high - 2 * low]]

    def difference(a: Any, b: Any, axis: int) -> Any:
        return a.mean(axis) - b.mean(axis)

    def simulated_t() -> Any:
        samples = rng.standard_normal((2, REPLICATIONS, n))
        return np.abs(samples.mean(2)) / samples.std(2, ddof=1) * math.sqrt(n)

    return {
        "student-t": [lambda: stats.ttest_ind(x, y)],
        "mann-whitney": [lambda: stats.mannwhitneyu(x, y)],
        "wilcoxon": [lambda: stats.wilcoxon(x, y)],
        "kruskal-wallis": [lambda: stats.kruskal(x, y, z)],
        "shapiro-wilk": [lambda: stats.shapiro(x)],
        "fisher": [lambda: stats.fisher_exact(table)],
        "tukey": [lambda: stats.tukey_hsd(*groups)],
        "dunnett": [lambda: stats.dunnett(*groups[1:], control=x)],
        "permutation": [lambda: stats.permutation_test((x, y), difference, n_resamples=RESAMPLES, rng=rng)],
        "bootstrap": [
            lambda: stats.bootstrap((x,), np.mean, n_resamples=RESAMPLES, method="percentile", rng=rng),
            lambda: np.percentile(x[rng.integers(n, size=(RESAMPLES, n))].mean(1), [2.5, 97.5]),
        ],
        "normal-draws": [lambda: rng.standard_normal(out=x)],
        "simulate-p": [lambda: np.mean(2 * special.stdtr(n - 1, -simulated_t()).min(0) < 0.05)],
        "simulate-critical": [lambda: np.mean(simulated_t().max(0) > special.stdtrit(n - 1, 0.975))],
    }


if __name__ == "__main__":
    task, size = sys.argv[1].split()
    print(min(map(seconds_per_call, tasks(int(size))[task])))
