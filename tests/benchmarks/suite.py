#!/usr/bin/env python3
"""Times every command and plugin as a whole process, on freshly generated data. Prints Markdown.

sizes    time and peak memory at 10, 100 and 1000 genes, and the cost of ten times the samples
threads  the gain from a second thread, at the first size at which one thread needs over a second
peers    the ratios to BoolNet, scikit-learn and ranger; this needs those, and BNI_DATA
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from suite_cases import Case, Inputs, all_cases

HERE = Path(__file__).parent
SIZES = [10, 100, 1000]
USUAL_SIZE = 100
THREAD_SIZES = [10, 100, 200, 400, 1000, 2000]
REPEATS = 3


@dataclass
class Timing:
    seconds: float
    mebibytes: int
    fault: str

    def __str__(self) -> str:
        return self.fault or f"{float(f'{self.seconds:.2g}'):g} s, {self.mebibytes} MiB"

    def over(self, other: "Timing") -> str:
        return self.fault or other.fault or f"{self.seconds / other.seconds:.2f}"


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.inputs: dict[tuple[int, int], Inputs] = {}

    def time(self, case: Case, genes: int, scale: int = 1, threads: int = 0) -> Timing:
        bni, limit = self.options.bni, self.options.limit
        fresh = Inputs(bni, self.folder / f"{genes}-{scale}", self.options.seed, genes, scale)
        inputs = self.inputs.setdefault((genes, scale), fresh)
        words = case(inputs)
        if threads and words[0] != "convert":
            words += ["--threads", threads]
        # A study would go on from its saved runs.
        shutil.rmtree(inputs.out, ignore_errors=True)
        # GNU time is a small parent; this script's own memory would count towards the peak.
        peak = self.folder / "peak"
        command = ["time", "-qo", peak, "-f%M", "timeout", "-sKILL", limit, bni, *words]
        start = time.perf_counter()
        status = subprocess.call(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        seconds = time.perf_counter() - start
        fault = {0: "", 2: "refused"}.get(status, "FAILED")
        if seconds >= limit:
            fault = f"over {limit:g} s"
        return Timing(seconds, int(peak.read_text()) // 1024, fault)

    def on_one_thread_and_two(self, case: Case, genes: int) -> list[Timing]:
        """The best of each. They take turns, so that a slow spell of the machine meets both."""
        turns = [self.time(case, genes, threads=threads) for threads in (1, 2) * REPEATS]
        return [min(timings, key=lambda one: one.seconds) for timings in (turns[::2], turns[1::2])]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def size_table(bench: Bench, cases: dict[str, Case]) -> None:
    print_header("Case", *(f"{genes} genes" for genes in SIZES), "Ten times the samples")
    for name, case in cases.items():
        timings = {genes: bench.time(case, genes) for genes in SIZES}
        usual = timings[USUAL_SIZE]
        has_room = not usual.fault and usual.seconds * 12 < bench.options.limit
        genes = USUAL_SIZE if has_room else SIZES[0]
        more = bench.time(case, genes, scale=10)
        print_row(name, *timings.values(), more.over(timings[genes]))


def thread_table(bench: Bench, cases: dict[str, Case]) -> None:
    print_header("Case", "Genes", "One thread", "Gain from two")
    for name, case in cases.items():
        if not name.startswith(("infer", "generate", "run")):
            continue
        for genes in THREAD_SIZES:
            one = bench.time(case, genes, threads=1)
            if one.fault:
                break
            if one.seconds > 1:
                one, two = bench.on_one_thread_and_two(case, genes)
                print_row(name, genes, one, one.over(two))
                break


def peer_ratios(bni: Path) -> None:
    scripts: list[list[str | Path]] = [
        ["Rscript", HERE / "best_fit.R", bni, "best-fit:64:3", "reveal:64:3"],
        ["Rscript", HERE / "attractors.R", bni, "exhaustive"],
        ["Rscript", HERE / "attractors.R", bni, "sampled"],
        [HERE / "genie3.py"],
    ]
    for script in scripts:
        print(flush=True)
        subprocess.run(script, check=True, env=os.environ | {"BNI": str(bni)})


def main() -> None:
    parts = ["sizes", "threads", "peers"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bni", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--only", default="", help="a pattern for the names of cases")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each case")
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    options = parser.parse_args()
    cases = all_cases(options.bni)
    cases = {name: case for name, case in cases.items() if re.search(options.only, name)}
    print(f"Seed {options.seed}.")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        if "sizes" in options.parts:
            size_table(bench, cases)
        if "threads" in options.parts:
            thread_table(bench, cases)
    if "peers" in options.parts:
        peer_ratios(options.bni)


if __name__ == "__main__":
    main()
