"""Programs that are too deep, too long, endless or cut off, in every language. `limits.py` runs them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

DEEP = 50_000
LONG = 300_000
BRANCHES = 200
ENDLESS = 10**12
# Just inside the limits on nesting, where the passes after the parser see all of it.
ALLOWED = {"py": 1_900, "R": 450, "ml": 600, "mlw": 600}


@dataclass(frozen=True)
class Language:
    """Templates with holes: TOP for definitions, BODY for statements, and TERM for a number in a contract."""

    extension: str
    statistics: str
    ordinary: str
    plain: str | None
    assign: str
    nothing: str

    def fill(self, template: str, top: str = "", body: str = "", term: str = "1") -> str:
        body = body or self.nothing
        if self.extension == "py" and template != self.plain:
            body = body.replace("\n", "\n    ")
        return template.replace("TOP", top).replace("BODY", body).replace("TERM", term)


PYTHON = Language(
    "py",
    statistics="""from scipy import stats
#@ population A = Normal(mu, var)
TOP
#@ requires sampled(x, A) and 0 <= TERM
#@ ensures belief(mean(A) != 0, result)
def study(x, n):
    k = 1
    BODY
    return stats.ttest_1samp(x, 0).pvalue
study([1.0, 2.5, 2.0, 4.0], 3)
""",
    ordinary="""TOP
#@ ensures result >= 0 - TERM
def count(n: int) -> int:
    k = 1
    BODY
    return k
count(3)
""",
    plain="""import pandas as pd
from scipy import stats
TOP
x = pd.read_csv("data.csv")["x"]
n = x[0]
k = 1
BODY
if stats.ttest_1samp(x, k).pvalue < 0.05:
    print("significant")
""",
    assign="k = {}",
    nothing="pass",
)

R = Language(
    "R",
    statistics="""#@ population A = Normal(mu, var)
TOP
#@ requires sampled(x, A) && 0 <= TERM
#@ ensures belief(mean(A) != 0, result)
study <- function(x, n) {
  k <- 1
  BODY
  t.test(x)$p.value
}
study(c(1, 2.5, 2, 4), 3)
""",
    ordinary="""TOP
#@ ensures result >= 0 - TERM
count <- function(n) {
  k <- 1
  BODY
  k
}
count(3)
""",
    plain="""TOP
x <- read.csv("data.csv")$x
n <- x[1]
k <- 1
BODY
if (t.test(x, mu = k)$p.value < 0.05) print("significant")
""",
    assign="k <- {}",
    nothing="NULL",
)

OCAML = Language(
    "ml",
    statistics="""open CameleerBHL
open Ttest
let a = NormalD (Param "mu", Param "var")
TOP
let study x (n : int) =
  let k = ref 1 in
  BODY;
  exec_ttest_1samp a 0.0 x Two
(*@ p = study x n
    requires is_empty !st /\\ sampled x a /\\ 0 <= TERM
    requires World !st interp |= Conj (Possible (mean a $< const_term 0.0), Possible (mean a $> const_term 0.0))
    ensures World !st interp |= StatB (Leq p) (mean a $!= const_term 0.0) *)
let[@run] _ = study { data = [1.0; 2.5; 2.0; 4.0]; scale = Interval } 3
""",
    ordinary="""TOP
let count (n : int) : int =
  let k = ref 1 in
  BODY;
  !k
(*@ r = count n ensures r >= 0 - TERM *)
let[@run] _ = count 3
""",
    plain=None,
    assign="k := {}",
    nothing="()",
)

WHYML = Language(
    "mlw",
    statistics="""module Study
  use cameleerBHL.CameleerBHL
  use ttest.Ttest
  let function a = NormalD (Param "mu") (Param "var")
  TOP
  let study (x : dataset real) (n : int)
    requires { is_empty !st /\\ sampled x a /\\ 0 <= TERM }
    requires { World !st interp |= Possible (mean a $< const_term 0.0) $&& Possible (mean a $> const_term 0.0) }
    ensures { World !st interp |= StatB (Leq result) (mean a $!= const_term 0.0) }
  = let k = ref 1 in
    BODY;
    exec_ttest_1samp a 0.0 x Two
  let p = study { data = Cons 1.0 (Cons 2.5 (Cons 2.0 Nil)); scale = Interval } 3
end
""",
    ordinary="""module Count
  use int.Int
  use ref.Ref
  TOP
  let count (n : int) : int
    ensures { result >= 0 - TERM }
  = let k = ref 1 in
    BODY;
    !k
  let three = count 3
end
""",
    plain=None,
    assign="k := {}",
    nothing="()",
)

LANGUAGES = [PYTHON, R, OCAML, WHYML]


def notebook(*cells: str) -> str:
    code: list[dict[str, object]] = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "source": it} for it in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": code}, indent=1)


def document(*chunks: str) -> str:
    return "---\ntitle: Study\n---\n" + "".join(f"\nSome prose.\n\n```{{r}}\n{chunk}\n```\n" for chunk in chunks)


def lines(template: str, count: int, separator: str = "\n") -> str:
    """The template for I = 1, 2, ..., with J one less."""
    return separator.join(template.replace("I", str(at + 1)).replace("J", str(at)) for at in range(count))


def pick(language: Language, python: str, r: str, ml: str, whyml: str | None = None) -> str:
    return {"py": python, "R": r, "ml": ml, "mlw": whyml or ml}[language.extension]


def expressions(it: Language) -> Iterator[tuple[str, str]]:
    yield "sum", " + ".join(["1"] * LONG)
    yield "sum of variables", " + ".join(["n"] * LONG)
    for size, depth in (("", DEEP), (" within the limit", ALLOWED[it.extension])):
        yield "brackets" + size, "(" * depth + "1" + ")" * depth
        yield "calls" + size, "abs(" * depth + "n" + ")" * depth
        yield "signs" + size, "- " * depth + "n"
        yield "lambdas" + size, pick(it, "lambda a: ", "function(a) ", "fun a -> ") * depth + "n"
        yield (
            "choices" + size,
            lines(pick(it, "I if n == I else", "if (n == I) I else", "if n = I then I else"), depth, " ") + " 0",
        )
        yield "pipes" + size, "n" + pick(it, ".conjugate()", " |> abs()", " |> abs", " * n") * depth
    yield "open brackets", "(" * DEEP
    yield "lists", pick(it, "[", "list(", "[", "(Cons ") * DEEP + "1" + pick(it, "]", ")", "]", " Nil)") * DEEP
    yield (
        "long list",
        pick(it, "sum([{}])", "sum(c({}))", "List.length [{}]", "length ({})").format(
            lines("I", LONG, "; " if it is OCAML else ", ")
        ),
    )
    yield "digits", "9" * LONG
    yield "exponent", "1e999999999"
    yield "tower", pick(it, "9 ** 9 ** 9 ** 9", "9 ^ 9 ^ 9 ^ 9", "1 lsl 999999999999", "power 9 (power 9 99)")
    yield (
        "range",
        pick(
            it, "sum(list(range({})))", "sum(1:{})", "List.length (List.init {} (fun i -> i))", "length (make {} 0)"
        ).format(ENDLESS),
    )
    yield (
        "repetition",
        pick(it, "len([0] * {})", "length(rep(0, {}))", "Array.length (Array.make {} 0)").format(ENDLESS),
    )


def statements(it: Language) -> Iterator[tuple[str, str]]:
    between = pick(it, "\n", "\n", ";\n")
    add = pick(it, "k = k + i", "k <- k + i", "k := !k + i")
    loop = pick(it, "for i in range({}):\n    {}", "for (i in 1:{}) {{ {} }}", "for i = 1 to {} do {} done")
    yield "loop", loop.format(ENDLESS, add)
    yield (
        "counted loop",
        pick(it, "while k < {}:\n    k += 1", "while (k < {}) k <- k + 1", "while !k < {} do k := !k + 1 done").format(
            ENDLESS
        ),
    )
    yield "endless loop", pick(it, "while True:\n    k += 1", "repeat k <- k + 1", "while true do k := !k + 1 done")
    nested = add
    for _ in range(12):
        nested = loop.format(10, nested.replace("\n", "\n    "))
    yield "nested loops", nested
    branch = pick(it, "if n > I:\n    k = k + I", "if (n > I) k <- k + I", "if n > I then k := !k + I")
    yield "branches", lines(branch, BRANCHES, between)
    branch = pick(
        it,
        "if n % I == 0:\n    k = 2 * k\nelse:\n    k = k + I",
        "if (n %% I == 0) k <- 2 * k else k <- k + I",
        "(if n mod I = 0 then k := 2 * !k else k := !k + I)",
        "(if mod n I = 0 then k := 2 * !k else k := !k + I)",
    )
    yield "branches with else", lines(branch, BRANCHES, between)
    branch = pick(it, "if k > I * n:\n    k = k - n", "if (k > I * n) k <- k - n", "if !k > I * n then k := !k - n")
    yield "branches on the result", lines(branch, BRANCHES, between)
    arm = pick(it, "if n == I:\n    k = I", "if (n == I) k <- I", "if n = I then k := I")
    yield "else-if chain", lines(arm, DEEP, pick(it, "\nel", " else ", " else "))
    yield "statements", lines(pick(it, "k = k + n", "k <- k + n", "k := !k + n"), DEEP, between)
    yield "squares", lines(pick(it, "k = k * k + n", "k <- k * k + n", "k := !k * !k + n"), BRANCHES, between)
    for name, first, double in (
        ("doubled pairs", "n", pick(it, "[v, v]", "list(v, v)", "(v, v)")),
        (
            "doubled lists",
            pick(it, "[n]", "c(n)", "[n]", "Cons n Nil"),
            pick(it, "v + v", "c(v, v)", "v @ v", "v ++ v"),
        ),
        ("doubled text", '"ab"', pick(it, "v + v", "paste0(v, v)", "v ^ v", "concat v v")),
    ):
        bind = pick(it, "v = {}\n", "v <- {}\n", "let v = {} in\n")
        yield (
            name,
            bind.format(first)
            + bind.format(double) * BRANCHES
            + pick(it, "print(v == v, v)", "print(v)", "assert (v = v)", "assert { v = v }"),
        )


def definitions(it: Language) -> Iterator[tuple[str, str, str]]:
    """Each with a number that uses it."""
    define = pick(
        it, "#@ define {} = {}", "#@ define {} = {}", "(*@ function {} : int = {} *)", "function {} : int = {}"
    )
    yield "circular define", define.format("d0", "d1") + "\n" + define.format("d1", "d0"), "d0"
    yield (
        "doubling defines",
        define.format("d0", "1") + "\n" + lines(define.format("dI", "dJ + dJ"), BRANCHES),
        f"d{BRANCHES}",
    )
    yield "chain of defines", define.format("d0", "1") + "\n" + lines(define.format("dI", "dJ"), DEEP), f"d{DEEP}"
    function = pick(
        it,
        "def {}(n):\n    return {}",
        "{} <- function(n) {}",
        "let rec {} (n : int) : int = {}",
        "let rec function {} (n : int) : int = {}",
    )
    yield "recursion", function.format("f", "f(n + 1) + f(n + 2)"), "f(1)"
    yield (
        "doubling calls",
        function.format("f0", "n") + "\n" + lines(function.format("fI", "fJ(n) + fJ(n + 1)"), BRANCHES),
        f"f{BRANCHES}(1)",
    )
    yield "unclosed comment", pick(it, '""" never closed', '" never closed', "(* never closed"), "1"
    yield (
        "unclosed contract",
        pick(it, "#@ define d = (1 +", "#@ define d = (1 +", "(*@ function d : int = (1 +", "predicate d = { 1 +"),
        "1",
    )


def programs(it: Language) -> Iterator[tuple[str, str, str]]:
    """The shape, its place, and the text."""
    settings = {"statistics": it.statistics, "ordinary code": it.ordinary} | (
        {"plain code": it.plain} if it.plain else {}
    )
    for setting, template in settings.items():
        for shape, expression in expressions(it):
            yield shape, setting, it.fill(template, body=it.assign.format(expression))
            if template != it.plain:
                yield shape, f"a contract of {setting}", it.fill(template, term=f"({expression})")
        for shape, body in statements(it):
            yield shape, setting, it.fill(template, body=body)
        for shape, top, use in definitions(it):
            body = "" if "define" in shape else it.assign.format(use)
            yield shape, setting, it.fill(template, top=top, body=body, term=use)
        yield "cut off", setting, it.fill(template)[: len(template) * 2 // 3]


def files() -> Iterator[tuple[str, str, str, str]]:
    """The shape, its place, the extension, and the text."""
    for language in LANGUAGES:
        for shape, place, text in programs(language):
            yield shape, place, language.extension, text
            if language is PYTHON:
                yield shape, place, "ipynb", notebook(text)[: len(text) if shape == "cut off" else None]
            if language is R:
                yield shape, place, "Rmd", document(text)[: len(text) if shape == "cut off" else None]
    deep = "[" * DEEP + "]" * DEEP
    yield "deep JSON", "metadata", "ipynb", notebook(PYTHON.fill(PYTHON.statistics)).replace("{}", f'{{"a": {deep}}}')
    yield "circular import", "plain code", "py", PYTHON.fill(str(PYTHON.plain), top="from study import *\nimport study")
    yield "circular import", "plain code", "R", R.fill(str(R.plain), top='source("study.R")')
