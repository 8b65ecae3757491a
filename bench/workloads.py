"""Analyses of any size, in every language. `growth.py` times them."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from extremes import document, lines, notebook

# Enough studies to outweigh the set-up, and few enough for the largest inputs.
TEST = "test --replications 100 --threads 1"
EVERY_COMMAND = ["check", "proof", "annotate", "run", TEST, "edit"]

PYTHON_START = """import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
df = pd.read_csv("data.csv")
old, new = df[df.arm == "old"], df[df.arm == "new"]
"""
R_START = """df <- read.csv("data.csv")
old <- df[df$arm == "old", ]
new <- df[df$arm == "new", ]
"""


def table(rows: int, columns: int) -> str:
    draw = random.Random(0)
    cells = (",".join(f"{draw.gauss(0, 1):.4f}" for _ in range(columns)) for _ in range(rows))
    body = "".join(f"p{at},{('old', 'new')[at % 2]},s{at % 7},{row}\n" for at, row in enumerate(cells))
    return f"id,arm,site,{lines('yI', columns, ',')}\n{body}"


@dataclass(frozen=True)
class Workload:
    name: str
    usual: int
    # By extension, the text for a size.
    writers: dict[str, Callable[[int], str]]
    commands: list[str]
    data: Callable[[int], str] = lambda _: table(40, 1)


def repeated(start: str, part: str, end: str = "") -> Callable[[int], str]:
    return lambda count: f"{start}{lines(part, count)}\n{end}"


def in_cells(join: Callable[..., str], start: str, part: str) -> Callable[[int], str]:
    return lambda count: join(start, *lines(part, count, "\0").split("\0"))


PYTHON_TEST = """pI = stats.ttest_ind(old["yI"], new["yI"], equal_var=False).pvalue
if pI < 0.05:
    print("yI differs", pI)"""
R_TEST = """pI <- t.test(old$yI, new$yI)$p.value
if (pI < 0.05) cat("yI differs", pI)"""

# Seventeen lines, most of which are about no test.
PYTHON_SECTION = """
def describeI(values, digits=2):
    kept = [value for value in values if value > -I]
    centre = sum(kept) / len(kept)
    return {"n": len(kept), "mean": round(centre, digits)}


scaledI = df["y1"] * I + 1
summaryI = describeI(scaledI)
labelsI = []
for site in ["s0", "s1", "s2"]:
    partI = df[df.site == site]
    if len(partI) > 3:
        labelsI.append(f"{site}: {len(partI)}")
print("section I", summaryI["mean"], labelsI)
if summaryI["n"] < 10:
    print("few")"""
R_SECTION = """
describeI <- function(values, digits = 2) {
  kept <- values[values > -I]
  centre <- sum(kept) / length(kept)
  list(n = length(kept), mean = round(centre, digits))
}

scaledI <- df$y1 * I + 1
summaryI <- describeI(scaledI)
labelsI <- c()
for (site in c("s0", "s1", "s2")) {
  partI <- df[df$site == site, ]
  if (nrow(partI) > 3) labelsI <- c(labelsI, paste(site, nrow(partI)))
}
cat("section I", summaryI$mean, labelsI)
if (summaryI$n < 10)
  print("few")"""

CONTRACTS = {
    "py": repeated(
        "from scipy import stats\n",
        """#@ population AI = Normal(muI, var)
#@ requires sampled(x, AI) and sampled(y, AI)
#@ ensures belief(mean(AI) != I, result)
def studyI(x, y):
    return 2 * min(stats.ttest_1samp(x, I).pvalue, stats.ttest_1samp(y, I).pvalue)""",
    ),
    "R": repeated(
        "",
        """#@ population AI = Normal(muI, var)
#@ requires sampled(x, AI) && sampled(y, AI)
#@ ensures belief(mean(AI) != I, result)
studyI <- function(x, y) 2 * min(t.test(x, mu = I)$p.value, t.test(y, mu = I)$p.value)""",
    ),
    "ml": repeated(
        "open CameleerBHL\nopen Ttest\n",
        """let aI = NormalD (Param "muI", Param "var")
let studyI x = exec_ttest_1samp aI 0.0 x Two
(*@ p = studyI x
    requires is_empty !st /\\ sampled x aI
    requires World !st interp |= Conj (Possible (mean aI $< const_term 0.0), Possible (mean aI $> const_term 0.0))
    ensures World !st interp |= StatB (Leq p) (mean aI $!= const_term 0.0) *)""",
    ),
    "mlw": repeated(
        "module Studies\n  use cameleerBHL.CameleerBHL\n  use ttest.Ttest\n",
        """  let function aI = NormalD (Param "muI") (Param "var")
  let studyI (x : dataset real)
    requires { is_empty !st /\\ sampled x aI }
    requires { World !st interp |= Possible (mean aI $< const_term 0.0) $&& Possible (mean aI $> const_term 0.0) }
    ensures { World !st interp |= StatB (Leq result) (mean aI $!= const_term 0.0) }
  = exec_ttest_1samp aI 0.0 x Two""",
        "end\n",
    ),
}

LOOPS = {
    "py": repeated(
        "",
        """#@ requires n >= 0
#@ ensures result == I * n
def timesI(n: int) -> int:
    total, i = 0, 0
    #@ invariant i <= n and total == I * i
    while i < n:
        total, i = total + I, i + 1
    return total""",
    ),
    "ml": repeated(
        "",
        """let rec timesI (n : int) : int = if n = 0 then 0 else I + timesI (n - 1)
(*@ r = timesI n requires n >= 0 variant n ensures r = I * n *)""",
    ),
}

BY_SITE = {
    "py": lambda _: (
        PYTHON_START
        + """print(df.id.nunique(), df.groupby("site")["y1"].mean(), pd.crosstab(df.arm, df.site))
print(stats.ttest_ind(old.y1, new.y1).pvalue, stats.mannwhitneyu(old.y1, new.y1).pvalue)
print(stats.f_oneway(*[part.y1 for _, part in df.dropna().sort_values("y1").groupby("site")]).pvalue)
print(len(df[df.id.isin(old.id)]), len(df.groupby("id")), len(df.drop_duplicates("id")))
"""
    ),
    "R": lambda _: (
        R_START
        + """print(length(unique(df$id))); print(tapply(df$y1, df$site, mean)); print(table(df$arm, df$site))
print(t.test(y1 ~ arm, df)$p.value); print(wilcox.test(old$y1, new$y1)$p.value)
print(kruskal.test(y1 ~ site, df[order(df$y1), ])$p.value)
print(sum(df$id %in% old$id)); print(length(levels(factor(df$id))))
"""
    ),
}

SCREEN = {
    "py": lambda _: (
        PYTHON_START
        + """found = {}
for name in df.columns[3:]:
    found[name] = stats.ttest_ind(old[name], new[name]).pvalue
print(sum(multipletests(list(found.values()), method="fdr_bh")[0]))
"""
    ),
    "R": lambda _: (
        R_START
        + """found <- c()
for (at in 4:ncol(df)) found[at - 3] <- t.test(old[[at]], new[[at]])$p.value
print(sum(p.adjust(found, "BH") < 0.05))
"""
    ),
}

ALL = [
    Workload(
        "sections of 17 lines",
        10,
        {
            "py": repeated(PYTHON_START + lines(PYTHON_TEST, 1), PYTHON_SECTION),
            "ipynb": in_cells(notebook, PYTHON_START + lines(PYTHON_TEST, 1), PYTHON_SECTION),
            "R": repeated(R_START + lines(R_TEST, 1), R_SECTION),
            "Rmd": in_cells(document, R_START + lines(R_TEST, 1), R_SECTION),
        },
        EVERY_COMMAND,
    ),
    Workload(
        "tests in a script",
        5,
        {
            "py": repeated(PYTHON_START, PYTHON_TEST),
            "ipynb": in_cells(notebook, PYTHON_START, PYTHON_TEST),
            "R": repeated(R_START, R_TEST),
            "Rmd": in_cells(document, R_START, R_TEST),
        },
        EVERY_COMMAND,
        lambda tests: table(40, tests),
    ),
    Workload("statistical contracts", 5, CONTRACTS, EVERY_COMMAND),
    Workload("contracts on loops", 3, LOOPS, ["check", "proof", TEST, "edit"]),
    Workload("rows of data", 2_000, BY_SITE, ["run", TEST], lambda rows: table(rows, 3)),
    Workload("columns of data", 100, SCREEN, ["run", TEST], lambda columns: table(40, columns)),
]
