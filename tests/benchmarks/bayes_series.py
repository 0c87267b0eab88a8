#!/usr/bin/env python3
"""Measures bayes on the reference time series: accuracy, calibration, and data without signal.

Usage: BNI_DATA=... bayes_series.py build/bin/bni
The leave-one-series-out figures come from `bni run bayes_review.json`.
"""

import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

Rows = list[list[str]]
BANDS = [(0.9, 1.0), (0.7, 0.9), (0.5, 0.7), (0.3, 0.5), (0.1, 0.3), (0.0, 0.1)]


@dataclass
class Run:
    genes: int
    scores: dict[str, float]
    edges: list[tuple[float, bool]]  # each edge's probability, and whether it is true


def read_rows(path: Path) -> Rows:
    with path.open(newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def infer(folder: Path, names: list[str], change: Callable[[Rows], None] | None = None) -> Run:
    """Runs bayes on some files of a data set, after `change` has edited its time series."""
    with tempfile.TemporaryDirectory() as scratch:
        data, output = Path(scratch, "data"), Path(scratch, "out")
        data.mkdir()
        for name in [*names, "gold"]:
            shutil.copyfile(folder / f"{name}.tsv", data / f"{name}.tsv")
        if change:
            rows = read_rows(data / "timeseries.tsv")
            change(rows)
            (data / "timeseries.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
        command = [sys.argv[1], "infer", str(data), "-o", str(output), "--json", "--no-report"]
        result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        true = {(row[0], row[1]) for row in read_rows(folder / "gold.tsv") if row[2] != "0"}
        edges = [
            (float(row[3]), (row[0], row[1]) in true)
            for row in read_rows(output / "edges.tsv")[1:]
            if row[0] != row[1]
        ]
        return Run(result["genes"], result["scores"], edges)


def shuffle_columns(rows: Rows, generator: random.Random) -> None:
    for gene in range(1, len(rows[0])):
        values = [row[gene] for row in rows]
        generator.shuffle(values)
        for row, value in zip(rows, values, strict=True):
            row[gene] = value


def shuffle_all_points(rows: Rows) -> None:
    shuffle_columns([row for row in rows[1:] if row], random.Random(1))


def shuffle_within_series(rows: Rows) -> None:
    generator = random.Random(1)
    breaks = [index for index, row in enumerate(rows) if not row]
    for start, end in zip(breaks, [*breaks[1:], len(rows)], strict=True):
        shuffle_columns(rows[start + 1 : end], generator)


def report(title: str, runs: list[Run]) -> list[Run]:
    each = " ".join(f"{run.scores['aupr']:.2f}" for run in runs)
    means = [f"{name} {mean(run.scores[name] for run in runs):.3f}" for name in ("mcc", "aupr")]
    print(f"{title:<32} {'  '.join(means)}  ({each})", flush=True)
    return runs


def report_calibration(runs: list[Run]) -> None:
    for low, high in BANDS:
        band = [edge for run in runs for edge in run.edges if low < edge[0] <= high]
        stated, true = mean(edge[0] for edge in band), mean(edge[1] for edge in band)
        print(f"probability {low} to {high}: {len(band)} edges, mean {stated:.3f}, true {true:.3f}")


def main() -> None:
    root = Path(os.environ["BNI_DATA"])
    series, steady = ["timeseries"], ["knockouts", "wildtype"]
    simulated: list[Run] = []
    for size in (16, 32, 64):
        folders = [root / f"review/ecoli-{size}-{number}" for number in range(1, 11)]
        simulated += report(f"review {size}, all series", [infer(f, series) for f in folders])
    for size in (10, 100):
        folders = sorted(root.glob(f"dream4/insilico_size{size}_*"))
        for title, names in [("series", series), ("knockouts", steady), ("both", series + steady)]:
            simulated += report(f"dream4 {size}, {title}", [infer(f, names) for f in folders])
    for name in ("irma/on", "irma/off", "sos"):
        report(name, [infer(root / name, series)])

    report_calibration(simulated)

    for shuffle in (shuffle_all_points, shuffle_within_series):
        runs = [infer(folder, series, shuffle) for folder in sorted(root.glob("review/ecoli-*"))]
        per_gene = sum(run.scores["edges"] for run in runs) / sum(run.genes for run in runs)
        print(f"{shuffle.__name__}: {per_gene:.3f} selected edges per gene")


if __name__ == "__main__":
    main()
