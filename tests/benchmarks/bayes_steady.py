#!/usr/bin/env python3
"""Measures bayes on steady states and on 0/1 data: accuracy and calibration.

Usage: BNI_DATA=... bayes_steady.py build/bin/bni
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from bayes_series import Run, infer, report_calibration

SCORES = ["precision", "recall", "f1", "mcc", "aupr"]
DYNAMICS = ["dynamic_accuracy", "dynamic_accuracy_no_change"]
SHEET = ["expression", "samples"]


def measure(title: str, folders: list[Path], files: list[str]) -> list[Run]:
    runs = [infer(folder, files) for folder in folders]
    means = [f"{mean(run.scores[name] for run in runs):.3f}" for name in SCORES + DYNAMICS]
    print(f"{title:<32}", *means, flush=True)
    return runs


def generate_noisy_series(folder: Path, seed: int) -> Path:
    settings = "inputs=5 in_degree=uniform rules=ncf experiments=timeseries series=20 points=10"
    command = [sys.argv[1], "generate", "-o", str(folder), "--generator", "random-nk"]
    command += ["--genes", "50", "--seed", str(seed)]
    for setting in [*settings.split(), "flip_rate=0.05"]:
        command += ["--set", setting]
    subprocess.run(command, check=True, capture_output=True)
    return folder


def main() -> None:
    root = Path(os.environ["BNI_DATA"])
    print(" " * 32, *SCORES, *DYNAMICS)
    continuous: list[Run] = []
    for size in (10, 50, 100):
        folders = sorted(root.glob(f"dream3/*[23]-{size}"))
        continuous += measure(f"dream3 {size}", folders, ["knockouts", "knockdowns"])
    for size in (10, 100):
        folders = sorted(root.glob(f"dream4/insilico_size{size}_*"))
        continuous += measure(f"dream4 {size}", folders, ["knockouts", "wildtype"])
    report_calibration(continuous)

    boolean: list[Run] = []
    for size in (10, 50, 100):
        for part, numbers in [("1-5", "[1-5]"), ("0 and 6-9", "[06-9]")]:
            folders = sorted(root.glob(f"rbn/rbn-{size}-{numbers}"))
            boolean += measure(f"rbn {size}, networks {part}", folders, SHEET)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [generate_noisy_series(Path(scratch, str(seed)), seed) for seed in range(1, 11)]
        boolean += measure("noisy 0/1 series", folders, ["timeseries"])
    report_calibration(boolean)

    for name in ("ecoli-m3d", "ecoli-925"):
        measure(name, [root / name], SHEET)


if __name__ == "__main__":
    main()
