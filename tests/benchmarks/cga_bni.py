#!/usr/bin/env python3
"""Prints the accuracy of cga-bni, with its defaults and with the authors' settings.

Usage: BNI_DATA=FOLDER cga_bni.py BNI [GROUP...], where a group is a row of the table.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# The data sets of each group, the preset that its authors used, and the seeds to average.
GROUPS = {
    "dream3-10": ("dream3-boolean/*-10", "reference-dream3", 10),
    "dream3-50": ("dream3-boolean/*-50", "reference-dream3", 3),
    "dream3-100": ("dream3-boolean/*-100", "reference-dream3", 1),
    "rbn-10": ("rbn/rbn-10-*", "reference-rbn", 1),
    "rbn-50": ("rbn/rbn-50-*", "reference-rbn", 1),
    "rbn-100": ("rbn/rbn-100-*", "reference-rbn", 1),
    "ecoli-925": ("ecoli-925", "reference-ecoli", 1),
}
SCORES = [
    "precision",
    "recall",
    "f1",
    "mcc",
    "dynamic_accuracy",
    "dynamic_accuracy_no_change",
]


def infer(bni: str, data: Path, seed: int, options: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = [bni, "infer", str(data), "-o", folder, "--method", "cga-bni"]
        command += ["--seed", str(seed), "--json", "--no-report", *options]
        output = subprocess.run(command, check=True, capture_output=True).stdout
    scores: dict[str, float] = json.loads(output)["scores"]
    return scores


def main() -> None:
    root = Path(os.environ["BNI_DATA"])
    print("data", "settings", *SCORES, sep="\t")
    for group in sys.argv[2:] or GROUPS:
        pattern, preset, seeds = GROUPS[group]
        for name in ("defaults", preset):
            options = ["--set", f"preset={name}"] if name == preset else []
            runs = [
                infer(sys.argv[1], data, seed, options)
                for data in sorted(root.glob(pattern))
                for seed in range(1, seeds + 1)
            ]
            means = [f"{statistics.mean(run[score] for run in runs):.3f}" for score in SCORES]
            print(group, name, *means, sep="\t", flush=True)


if __name__ == "__main__":
    main()
