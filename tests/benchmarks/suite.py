#!/usr/bin/env python3
"""Times every command and plugin as a whole process, on freshly generated data of three sizes.

Prints Markdown. With --peers it also runs the scripts that set bni beside BoolNet, scikit-learn
and ranger; those need BNI_DATA.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
SIZES = [10, 100, 1000]
# They have no work of their own: they run another program.
SKIPPED = {"external", "external-binariser"}
Words = list[str | Path | int]


class Timer:
    def __init__(self, bni: Path, limit: float) -> None:
        self.bni = bni
        self.limit = limit

    def __call__(self, words: Words) -> str:
        """Seconds and peak memory of the largest process, or why there are none."""
        command = ["timeout", "-sKILL", str(self.limit), str(self.bni), *map(str, words)]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if seconds >= self.limit:
            return f"over {self.limit:g} s"
        if status != 0:
            return "refused" if os.waitstatus_to_exitcode(status) == 2 else "FAILED"
        return f"{float(f'{seconds:.2g}'):g} s, {usage.ru_maxrss // 1024} MiB"


def method_input(plugin: dict[str, str], folder: Path) -> Words:
    if "prior" in plugin["needs"]:
        return [folder / "treated", "--prior", folder / "treated/gold_signed.tsv"]
    on_series = "time-series" in plugin["needs"] or plugin["id"] in {"bayes", "best-fit", "reveal"}
    if plugin["id"] == "rule-search":
        return [folder / "knockouts", "--prior", folder / "knockouts/gold_signed.tsv"]
    return [folder / ("series" if on_series else "knockouts")]


def cases(
    plugins: list[dict[str, str]], folder: Path, genes: int, seed: int
) -> Iterator[tuple[str, Words]]:
    """Each case may read what an earlier one wrote."""
    series, model, out = folder / "series", folder / "model", folder / "out"
    generate: Words = ["generate", "--genes", genes, "--seed", seed, "-o"]
    yield "generate: 10 series", [*generate, series, "--set", "experiments=timeseries"]
    yield (
        "generate: knockouts",
        [*generate, folder / "knockouts", "--set", "experiments=wildtype,knockouts"],
    )
    yield (
        "generate: knockout series",
        [
            *generate,
            folder / "treated",
            "--set",
            "experiments=knockout_timeseries",
            "--set",
            "points=2",
        ],
    )
    yield "infer, with its report", ["infer", series, "-o", model]
    for plugin in plugins:
        name = plugin["id"]
        if plugin["kind"] == "inference":
            yield (
                f"infer: {name}",
                [
                    "infer",
                    *method_input(plugin, folder),
                    "-o",
                    out,
                    "--method",
                    name,
                    "--no-report",
                ],
            )
        if plugin["kind"] == "binariser":
            yield (
                f"binarise: {name}",
                ["binarise", series, "-o", folder / "bits.tsv", "--binariser", name],
            )
        if plugin["kind"] == "generator" and "rules" in plugin["yields"]:
            yield f"generate: {name}", [*generate, folder / name, "--generator", name]
        if plugin["kind"] == "simulator" and "attractors" in plugin["yields"]:
            for command in ("simulate", "attractors"):
                yield f"{command}: {name}", [command, model / "model.json", "--simulator", name]
    yield "attractors --screen", ["attractors", model / "model.json", "--screen"]
    yield "score", ["score", model / "model.json", "--data", series]
    yield "convert: to SBML", ["convert", model / "model.json", folder / "model.sbml"]
    yield "convert: from SBML", ["convert", folder / "model.sbml", folder / "model.bnet"]
    study = {
        "datasets": "series",
        "methods": {"plugin": "best-fit", "max_regulators": 2},
        "validation": "leave-one-series-out",
    }
    (folder / "study.json").write_text(json.dumps(study))
    yield "run: 10 folds of best-fit", ["run", folder / "study.json", "-o", folder / "study"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bni", type=Path)
    parser.add_argument("--limit", type=float, default=60, help="seconds for each case")
    parser.add_argument("--peers", action="store_true")
    options = parser.parse_args()
    listing = subprocess.check_output([options.bni, "plugins", "list", "--json"])
    plugins = [plugin for plugin in json.loads(listing)["plugins"] if plugin["id"] not in SKIPPED]
    timer = Timer(options.bni, options.limit)
    seed = random.randrange(1_000_000)
    rows: dict[str, list[str]] = {}
    for genes in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            for name, words in cases(plugins, Path(folder), genes, seed):
                cells = rows.setdefault(name, [])
                # What ran out of time on fewer genes would only do so again.
                cells.append(cells[-1] if cells and cells[-1].startswith("over") else timer(words))
                print(genes, name, cells[-1], file=sys.stderr)
    print(f"Seed {seed}.\n\n| Case | " + " | ".join(f"{genes} genes" for genes in SIZES) + " |")
    print("|---" * (len(SIZES) + 1) + "|")
    for name, cells in rows.items():
        print("| " + " | ".join([name, *cells]) + " |", flush=True)
    if options.peers:
        subprocess.run(["Rscript", HERE / "best_fit.R", options.bni], check=True)
        for search in ("exhaustive", "sampled"):
            subprocess.run(["Rscript", HERE / "attractors.R", options.bni, search], check=True)
        subprocess.run([HERE / "genie3.py", options.bni], check=True)


if __name__ == "__main__":
    main()
