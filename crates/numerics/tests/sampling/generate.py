"""Writes golden.json beside this file, from statsmodels, scipy, mpmath and R.

Usage: python generate.py (with Rscript on PATH)
"""

# The reference libraries have no type stubs, and only this script needs them installed.
# mypy: disable-error-code="import-untyped,import-not-found"

import json
import subprocess
from pathlib import Path
from typing import Any

import mpmath
import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

Case = dict[str, Any]

# Our name, then statsmodels' and R's.
METHODS = [
    ("Bonferroni", "bonferroni", "bonferroni"),
    ("Sidak", "sidak", None),
    ("Holm", "holm", "holm"),
    ("HolmSidak", "holm-sidak", None),
    ("Hochberg", "simes-hochberg", "hochberg"),
    ("Hommel", "hommel", "hommel"),
    ("BenjaminiHochberg", "fdr_bh", "BH"),
    ("BenjaminiYekutieli", "fdr_by", "BY"),
]


def p_adjust(pvalues: list[float], method: str, size: int) -> list[float]:
    values = ",".join(p.hex() for p in pvalues)
    script = f'cat(sprintf("%.17g", p.adjust(c({values}), "{method}", {size})))'
    output = subprocess.run(["Rscript", "-e", script], capture_output=True, text=True, check=True)
    return [float(word) for word in output.stdout.split()]


def corrections() -> list[Case]:
    rng = np.random.default_rng(1)
    families = [
        [0.03],
        [0.04, 0.02],
        [0.01, 0.04, 0.01, 0.03, 0.04, 0.2],
        [1e-300, 0.5, 1e-100, 0.0, 1.0, 1e-17],
        (rng.random(60) ** 4).round(4).tolist(),
    ]
    cases = []
    for pvalues in families:
        for name, statsmodels, r in METHODS:
            count = len(pvalues)
            with np.errstate(divide="ignore"):
                adjusted = multipletests(pvalues, method=statsmodels)[1].tolist()
            answers = [("statsmodels", count, adjusted)]
            if r:
                answers += [("R", size, p_adjust(pvalues, r, size)) for size in (count, count + 5)]
            cases += [{"method": name, "source": s, "p": pvalues, "size": n, "adjusted": a} for s, n, a in answers]
    return cases


def permutations() -> list[Case]:
    def difference(x: Any, y: Any) -> Any:
        return np.mean(x) - np.mean(y)

    x, y = [1.0, 4, 4, 7, 9, 12], [0.0, 1, 4, 3, 2, 8]
    problems: list[tuple[str, list[list[float]], Any]] = [
        ("independent", [x, y[:4]], difference),
        ("independent", [y[:3], x], difference),
        ("independent", [[2.0, 3], [1.0, 2]], difference),
        ("independent", [x[:3], y[:3], x[4:]], lambda *g: max(map(np.mean, g))),
        ("pairings", [x, y], np.dot),
        ("samples", [[1.0, -2, 2, 0, 5, 7, -1, 3]], np.sum),
    ]
    cases = []
    for kind, samples, statistic in problems:
        case: Case = {"kind": kind, "samples": samples}
        for alternative in ("less", "greater", "two-sided"):
            case[alternative] = stats.permutation_test(
                samples,
                statistic,
                permutation_type=kind,
                alternative=alternative,
                n_resamples=np.inf,
            ).pvalue
        cases.append(case)
    return cases


def bootstraps() -> list[Case]:
    rng = np.random.default_rng(2)
    x = rng.lognormal(size=25).round(3)
    y = (x + rng.gamma(2, size=25)).round(3)

    def ratio(a: Any, b: Any, axis: int) -> Any:
        return np.mean(a, axis=axis) / np.mean(b, axis=axis)

    problems: list[tuple[str, list[Any], Any]] = [
        ("mean", [x], np.mean),
        ("independent", [x, y[:15]], ratio),
        ("paired", [x, y], ratio),
    ]
    cases = []
    for kind, samples, statistic in problems:
        case: Case = {"kind": kind, "samples": [s.tolist() for s in samples]}
        for method in ("percentile", "basic", "bca"):
            result = stats.bootstrap(
                samples,
                statistic,
                paired=kind == "paired",
                method=method,
                confidence_level=0.9,
                n_resamples=1_000_000,
                rng=rng,
            )
            case[method] = list(result.confidence_interval)
            case["standard_error"] = result.standard_error
        cases.append(case)
    return cases


def densities() -> list[list[float]]:
    mpmath.mp.dps = 60
    points = [
        (0.0, 0.0, 1.0),
        (-1.5, 2.0, 3.0),
        (37.0, 0.0, 1.0),
        (1e9 + 0.25, 1e9, 0.1),
        (4.5e-299, 0.0, 1e-300),
        (1e300, -1e300, 1e300),
    ]
    return [[*point, float(mpmath.npdf(*point))] for point in points]


def main() -> None:
    sections: dict[str, list[Any]] = {
        "corrections": corrections(),
        "permutations": permutations(),
        "bootstraps": bootstraps(),
        "densities": densities(),
    }
    body = ",\n".join(f'"{name}": [\n' + ",\n".join(map(json.dumps, cases)) + "\n]" for name, cases in sections.items())
    Path(__file__).with_name("golden.json").write_text("{\n" + body + "\n}\n")


if __name__ == "__main__":
    main()
