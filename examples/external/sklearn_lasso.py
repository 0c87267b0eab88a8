"""Scores each edge by its coefficient when a gene is regressed on all genes one step earlier."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import Lasso
from sklearn.preprocessing import scale


def main(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
    samples: Any = np.genfromtxt(folder / "levels.tsv", names=True, delimiter="\t")
    genes = samples.dtype.names[3:]
    levels = {gene: scale(samples[gene]) for gene in genes}
    steps = np.flatnonzero(samples["series"][1:] == samples["series"][:-1])

    with open(folder / "edges.tsv", "w") as edges:
        print("regulator", "target", "score", "sign", sep="\t", file=edges)
        for target in genes:
            # The gene's own past explains much of it, so it takes part but is not reported.
            inputs = [target] + [gene for gene in job["regulators"] if gene != target]
            before = np.column_stack([levels[gene][steps] for gene in inputs])
            fit = Lasso(alpha=job["parameters"]["alpha"]).fit(before, levels[target][steps + 1])
            for gene, weight in zip(inputs[1:], fit.coef_[1:], strict=True):
                if weight != 0:
                    print(gene, target, abs(weight), np.sign(weight), sep="\t", file=edges)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
