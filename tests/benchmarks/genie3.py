#!/usr/bin/python3
"""Compares genie3 with the same forests in scikit-learn and ranger, on generated time series.

bni is timed as a whole process on all targets. The peers are timed on their forests alone, for the
first --targets genes, one forest per process at a time, and scaled to all genes.
"""

import argparse
import csv
import os
import subprocess
import tempfile
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from forest_peer import Array, weights

HERE = Path(__file__).resolve().parent
BNI = os.environ.get("BNI", HERE / "../../build/bin/bni")


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def read_series(path: Path) -> tuple[list[str], Array]:
    header, *rows = [line.split("\t")[1:] for line in path.read_text().splitlines() if line]
    return [name.strip('"') for name in header], np.array(rows, dtype=float)


def read_weights(path: Path, genes: list[str]) -> Array:
    """A row per target."""
    index = {gene: place for place, gene in enumerate(genes)}
    table = np.zeros((len(genes), len(genes)))
    with path.open() as lines:
        for edge in csv.DictReader(lines, delimiter="\t"):
            table[index[edge["target"]], index[edge["regulator"]]] = float(edge["score"])
    return table


def compare(options: argparse.Namespace, folder: Path) -> None:
    trees, targets, threads = options.trees, options.targets, options.threads
    design = ["--genes", options.genes, "--set", "experiments=timeseries"]
    run(BNI, "generate", "-o", folder / "data", *design)
    table = folder / "data/timeseries.tsv"
    genes, levels = read_series(table)
    np.savetxt(folder / "levels.txt", levels)
    print(f"{len(genes)} genes, {len(levels)} samples, {trees} trees, {threads} threads")

    method = ["--method", "genie3", "--set", f"trees={trees}", "--fitter", "none", "--no-report"]
    start = time.perf_counter()
    run(BNI, "infer", table, "-o", folder / "out", "--threads", threads, *method)
    own_seconds = time.perf_counter() - start
    print(f"bni: {own_seconds:.2f} s")

    def report(peer: str, seconds: float) -> None:
        seconds *= len(genes) / targets
        print(f"{peer}: {seconds:.1f} s, {seconds / own_seconds:.1f} times bni's")

    with Pool(threads) as pool:

        def scikit_learn(seed: int) -> Array:
            forest = partial(weights, levels, "random-forest", trees, seed)
            return np.array(pool.map(forest, range(targets)))

        first = scikit_learn(1)  # also warms the processes up
        start = time.perf_counter()
        second = scikit_learn(2)
        report("scikit-learn", time.perf_counter() - start)
    script = HERE / "forest_peer.R"
    report("ranger", float(run("Rscript", script, folder / "levels.txt", trees, targets, threads)))

    own = read_weights(folder / "out/edges.tsv", genes)[:targets]
    for name, a, b in [("bni and seed 1", own, first), ("seeds 1 and 2", first, second)]:
        distance = np.sqrt(np.mean((a - b) ** 2))
        correlation = np.corrcoef(a.ravel(), b.ravel())[0, 1]
        print(f"{name}: RMS difference {distance:.5f}, correlation {correlation:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"genes": 100, "trees": 100, "targets": 20, "threads": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    with tempfile.TemporaryDirectory() as folder:
        compare(parser.parse_args(), Path(folder))


if __name__ == "__main__":
    main()
