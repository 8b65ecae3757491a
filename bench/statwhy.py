"""Times statproof on the workloads of the StatWhy paper, and beside `why3 prove`.

    python3 bench/statwhy.py target/release/statproof
    python3 bench/statwhy.py target/release/statproof --library STATWHY/cameleer/statwhy/lib FILE.mlw...

Every time is the median for a whole process. A run that does not verify is an error.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

WORLD = "(World !st interp) |="
PROVER = """[main]
magic = 14

[prover]
name = "cvc5"
version = "any"
command = "cvc5 --force-logic=ALL --tlimit-per=%t000 --lang=smt2 %f"
driver = "cvc4_17"
"""
METHODS = {
    "Tukey's HSD": ("tukey_HSD.Tukey_HSD", "exec_tukey_hsd"),
    "Dunnett": ("dunnett.Dunnett", "exec_dunnett"),
    "Williams": ("williams.Williams", "exec_williams"),
    "Steel-Dwass": ("steel_dwass.Steel_Dwass", "exec_steel_dwass"),
    "Steel": ("steel.Steel", "exec_steel"),
}


def chain(items: Sequence[str]) -> str:
    return "".join(f"(Cons {item} " for item in items) + "Nil" + ")" * len(items)


def program(module: str, groups: int, requires: Sequence[str], ensures: str, body: str) -> str:
    populations = [f'  let function d{i} = NormalD (Param "m{i}") (Param "v")' for i in range(groups)]
    datasets = " ".join(f"y{i}" for i in range(groups))
    design = [f"sampled y{i} d{i} /\\ y{i}.scale = Interval" for i in range(groups)]
    return "\n".join(
        [
            f"module Workload\n  use cameleerBHL.CameleerBHL\n  use {module}\n  use array.Array",
            *populations,
            f"  let study ({datasets} : dataset real)",
            *(f"    requires {{ {clause} }}" for clause in ["is_empty !st", *design, *requires]),
            f"    ensures {{ {ensures} }}",
            f"  = {body}\nend\n",
        ]
    )


def hypotheses(count: int, connective: str) -> str:
    """Table 1: one t-test for each hypothesis, and a belief in their disjunction or conjunction."""
    priors = [f"{WORLD} Possible (mean d{i} ${side} const_term 1.0)" for i in range(count) for side in "<>"]
    claim = f" {connective} ".join(f"(mean d{i} $!= const_term 1.0)" for i in range(count))
    tests = "".join(f"let p{i} = exec_ttest_1samp d{i} 1.0 y{i} Two in\n    " for i in range(count))
    result = "p0"
    for i in range(1, count):
        result = f"{result} +. p{i}" if connective == "$||" else f"min ({result}) p{i}"
    ensures = f"let h = {claim} in Leq result = compose_pvs h !st && {WORLD} StatB (Leq result) h"
    return program("ttest.Ttest", count, priors, ensures, tests + result)


def comparisons(method: str, groups: int) -> str:
    """Table 2: one call that compares all pairs, or each group with the last."""
    module, command = METHODS[method]
    ds, ys = [f"d{i}" for i in range(groups)], [f"y{i}" for i in range(groups)]
    requires = [f"independent_list {chain(ys)}"]
    is_ordered = command == "exec_williams"
    if method in ("Tukey's HSD", "Steel-Dwass"):
        each = f"combinations' (map mean {chain(ds)}) ({{}})"
        call = f"{command} {chain(ds)} {chain(ys)}"
    else:
        each = f"map (fun d -> mean {ds[-1]} {{}} mean d) {chain(ds[:-1])}"
        call = f"{command} {chain(ds[:-1])} {ds[-1]} {chain(ys[:-1])} {ys[-1]} {'Up' if is_ordered else 'Two'}"
    lower = "Not (Possible h)" if is_ordered else "Possible h"
    requires.append(f"for_all (fun h -> {WORLD} {lower}) ({each.format('$<')})")
    requires.append(f"for_all (fun h -> {WORLD} Possible h) ({each.format('$>')})")
    if is_ordered:
        requires += [f"{WORLD} Know (mean d{i} $<= mean d{i + 1})" for i in range(groups - 1)]
    belief = f"Eq result[i] = compose_pvs h !st && {WORLD} StatB (Eq result[i]) h"
    claims = each.format("$>" if is_ordered else "$!=")
    return program(
        module, groups, requires, f"for_all (fun t -> let (i, h) = t in {belief}) (enumerate ({claims}) 0)", call
    )


class Bench:
    def __init__(self, binary: Path, folder: Path, runs: int, by_cpu: bool) -> None:
        self.binary, self.folder, self.runs, self.by_cpu = binary.resolve(), folder, runs, by_cpu

    def milliseconds(self, command: Sequence[str], runs: int) -> float:
        times = []
        quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
        for _ in range(runs):
            start = time.perf_counter()
            _, status, usage = os.wait4(os.posix_spawnp(command[0], list(command), os.environ, file_actions=quiet), 0)
            times.append(usage.ru_utime + usage.ru_stime if self.by_cpu else time.perf_counter() - start)
            if status != 0:
                sys.exit(f"failed: {' '.join(command)}")
        return 1000 * statistics.median(times)

    def command(self, file: Path, calculus: str = "statwhy") -> list[str]:
        command = [str(self.binary), "check", "--calculus", calculus, "--solver", "none", str(file)]
        report = json.loads(subprocess.run([*command, "--format", "json"], capture_output=True, check=False).stdout)
        if {unit["verdict"] for unit in report["files"][0]["units"]} != {"verified"}:
            sys.exit(f"not verified: {' '.join(command)}")
        return command

    def write(self, text: str) -> Path:
        file = self.folder / "workload.mlw"
        file.write_text(text)
        return file

    def row(self, label: str, texts: Sequence[str]) -> None:
        cells = [self.milliseconds(self.command(self.write(text)), self.runs) for text in texts]
        print(f"{label:<14}" + "".join(f"{cell:7.2f}" for cell in cells))

    def tables(self) -> None:
        counts, groups = range(2, 11), range(2, 8)
        print("Table 1 (ms)\nhypotheses    " + "".join(f"{count:7}" for count in counts))
        for label, connective in [("OR", "$||"), ("AND", "$&&")]:
            self.row(label, [hypotheses(count, connective) for count in counts])
        print("\nTable 2 (ms)\ngroups        " + "".join(f"{count:7}" for count in groups))
        for method in METHODS:
            self.row(method, [comparisons(method, count) for count in groups])

    def growth(self) -> None:
        print("\nTukey's HSD\nrules       groups  comparisons       ms  µs each  peak MB")
        for calculus in ["statwhy", "calibrated"]:
            for groups in [25, 50, 100, 200]:
                command = self.command(self.write(comparisons("Tukey's HSD", groups)), calculus)
                pairs, taken = groups * (groups - 1) // 2, self.milliseconds(command, 5)
                # The kernel counts the starting process too, so small figures are upper bounds.
                usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2]
                peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
                print(f"{calculus:<11}{groups:7}{pairs:13}{taken:9.1f}{1000 * taken / pairs:9.1f}{peak:9.0f}")

    def beside_why3(self, library: Path, files: Sequence[Path]) -> None:
        configuration = self.folder / "why3.conf"
        configuration.write_text(PROVER)
        print(f"\n{'file':<24}why3 ms  statproof ms    ratio")
        for file in files:
            why3 = ["why3", "prove", "-C", str(configuration), "-P", "cvc5", "-L", str(library), str(file)]
            theirs, ours = self.milliseconds(why3, 3), self.milliseconds(self.command(file), self.runs)
            print(f"{file.name:<24}{theirs:7.0f}{ours:14.2f}{theirs / ours:9.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="a release build of statproof")
    parser.add_argument("files", type=Path, nargs="*", help="WhyML files to check with both tools")
    parser.add_argument("--library", type=Path, help="StatWhy's library folder, for Why3")
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, for a busy machine")
    arguments = parser.parse_intermixed_args()
    if arguments.files and not arguments.library:
        parser.error("Why3 needs --library to read those files")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.binary, Path(folder), arguments.runs, arguments.cpu)
        bench.tables()
        bench.growth()
        if arguments.files:
            bench.beside_why3(arguments.library, arguments.files)


if __name__ == "__main__":
    main()
