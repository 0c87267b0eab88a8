"""Times bni on tables of 20,000 genes by 1,000 samples: python3 load_table.py build/bin/bni.

Only one gene is kept, so nearly all of the time goes to reading the table.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GENES = 20_000
SAMPLES = 1_000


def write_table(path: Path, cells: list[str]) -> None:
    with path.open("w") as table:
        table.write("gene\t" + "\t".join(f"s{i}" for i in range(SAMPLES)) + "\n")
        for gene in range(GENES):
            start = random.randrange(len(cells) - SAMPLES)
            table.write(f"G{gene}\t" + "\t".join(cells[start : start + SAMPLES]) + "\n")


def seconds_to_run(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    random.seed(1)
    levels = [random.lognormvariate(1, 1) for _ in range(200_000)]
    spellings = {
        "4 decimals": [f"{level:.4f}" for level in levels],
        "17 digits": [f"{level:.17g}" for level in levels],
        "counts": [str(random.choice([0, int(level**2)])) for level in levels],
    }
    with tempfile.TemporaryDirectory() as folder:
        table, genes, out = (Path(folder, name) for name in ("table.tsv", "genes.txt", "out.tsv"))
        genes.write_text("G0\n")
        for name, cells in spellings.items():
            write_table(table, cells)
            command: list[str | Path] = [sys.argv[1], "binarise", table, "-o", out]
            seconds = min(seconds_to_run([*command, "--gene-list", genes]) for _ in range(3))
            megabytes = table.stat().st_size / 1e6
            print(f"{name}: {megabytes:.0f} MB in {seconds:.2f} s, {megabytes / seconds:.0f} MB/s")


if __name__ == "__main__":
    main()
