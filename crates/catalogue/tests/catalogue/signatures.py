"""Records the signature of each call in docs/tests.md, as the installed libraries have it.

Usage: python signatures.py > signatures.tsv, with Rscript on the path.
A parameter that is given only by name starts with `*`.
"""

import importlib
import importlib.metadata
import inspect
import re
import subprocess
from pathlib import Path

PACKAGES = ["scipy", "statsmodels", "pingouin", "scikit-posthocs", "lifelines"]
REMOVED = {"scipy.stats.binom_test"}
R_PROGRAM = r"""
cat("#", R.version.string, "\n")
for (name in readLines("stdin")) {
  f <- getS3method(name, "default", optional = TRUE)
  params <- formals(if (is.null(f)) get(name) else f)
  shown <- function(i) {
    if (identical(params[[i]], quote(expr = ))) return(names(params)[i])
    value <- params[[i]]
    if (grepl("^c[(].[a-z]|^p.adjust.methods", deparse(value)[1])) value <- eval(value)[1]
    paste0(names(params)[i], "=", if (is.null(value)) "None" else if (is.atomic(value)) value else "?")
  }
  cat(paste(c(paste0("r.", name), sapply(seq_along(params), shown)), collapse = "\t"), "\n", sep = "")
}
"""


def shown(param: inspect.Parameter) -> str:
    name = param.name if param.kind is param.POSITIONAL_OR_KEYWORD else f"*{param.name}"
    if param.default is param.empty:
        return name
    literal = param.default is None or isinstance(param.default, (bool, int, float, str))
    return f"{name}={param.default if literal else '?'}"


def main() -> None:
    page = (Path(__file__).parents[4] / "docs" / "tests.md").read_text(encoding="utf-8")
    print(
        "#",
        ", ".join(f"{name} {importlib.metadata.version(name)}" for name in PACKAGES),
    )
    for path in sorted(set(re.findall(r"^\| `([\w.]+)\(", page, re.MULTILINE)) - REMOVED):
        module, _, name = path.rpartition(".")
        params = inspect.signature(getattr(importlib.import_module(module), name)).parameters
        print(path, *map(shown, params.values()), sep="\t", flush=True)
    r_names = sorted(set(re.findall(r"^\| R: `([\w.]+)\(", page, re.MULTILINE)))
    subprocess.run(
        ["Rscript", "-e", R_PROGRAM],
        input="\n".join(r_names) + "\n",
        text=True,
        check=True,
    )


if __name__ == "__main__":
    main()
