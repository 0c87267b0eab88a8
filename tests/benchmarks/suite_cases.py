"""The work that suite.py times: a command line for each command and plugin, and its inputs."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

Words = list[str | Path | int]
Plugin = dict[str, str]
# They have no work of their own: they run another program.
WRAPPERS = {"external", "external-binariser"}
KNOCKOUTS = "experiments=wildtype,knockouts"


@dataclass
class Inputs:
    """Generated when first asked for. `scale` multiplies the samples."""

    bni: Path
    folder: Path
    seed: int
    genes: int
    scale: int

    @property
    def out(self) -> Path:
        return self.folder / "out"

    def run(self, words: Words) -> None:
        subprocess.run([self.bni, *map(str, words)], check=True, capture_output=True)

    def make(self, words: Words, name: str) -> Path:
        self.run([*words, "-o", self.folder / name])
        return self.folder / name

    def generation(self, *settings: str) -> Words:
        options = [word for setting in settings for word in ("--set", setting)]
        return ["generate", "--genes", self.genes, "--seed", self.seed, *options]

    def series_generation(self) -> Words:
        return self.generation("experiments=timeseries", f"series={10 * self.scale}")

    @cached_property
    def series(self) -> Path:
        return self.make(self.series_generation(), "series")

    @cached_property
    def knockouts(self) -> Path:
        """Further samples are replicates: the same kinetics under other noise."""
        first = self.make(self.generation(KNOCKOUTS), "knockouts")
        again: Words = ["generate", "--kinetics", first / "kinetics.xml", "--set", KNOCKOUTS]
        rows = []
        for replicate in range(self.scale):
            made = self.make([*again, "--seed", replicate], "replicate") if replicate else first
            header, wild_type = (made / "wildtype.tsv").read_text().splitlines()
            mutants = (made / "knockouts.tsv").read_text().splitlines()[1:]
            rows.append(f"w{replicate}\t{replicate}\t\t\t{wild_type}\n")
            for gene, levels in zip(header.split(), mutants, strict=True):
                rows.append(f"s{len(rows)}\t{replicate}\t{gene}\tw{replicate}\t{levels}\n")
        table = self.folder / "knockouts.txt"
        table.write_text(f"sample\treplicate\tknockout\twild_type\t{header}\n" + "".join(rows))
        return table

    @cached_property
    def knockout_series(self) -> Path:
        design = self.generation("experiments=knockout_timeseries", f"points={2 * self.scale}")
        return self.make(design, "knockout-series")

    @cached_property
    def model(self) -> Path:
        return self.make(["infer", self.series, "--no-report"], "model") / "model.json"

    @cached_property
    def sbml(self) -> Path:
        self.run(["convert", self.model, self.folder / "model.sbml"])
        return self.folder / "model.sbml"

    def study(self, **content: object) -> Words:
        (self.folder / "study.json").write_text(json.dumps(content, default=str))
        return ["run", self.folder / "study.json", "-o", self.out]


Case = Callable[[Inputs], Words]


def inference(plugin: Plugin, inputs: Inputs) -> Words:
    data: Words
    if "prior" in plugin["needs"]:
        data = [inputs.knockout_series, "--prior", inputs.knockout_series / "gold_signed.tsv"]
    elif "structure" in plugin["needs"]:
        data = [inputs.knockouts, "--prior", inputs.folder / "knockouts/gold_signed.tsv"]
    elif "steady-states" in plugin["needs"] or plugin["id"] == "btr":
        data = [inputs.knockouts]
    else:
        data = [inputs.series]
    return ["infer", *data, "-o", inputs.out, "--method", plugin["id"], "--no-report"]


def binarisation(name: str, inputs: Inputs) -> Words:
    return ["binarise", inputs.series, "-o", inputs.out / "bits.tsv", "--binariser", name]


def generation(name: str, inputs: Inputs) -> Words:
    return [
        *inputs.generation(f"series={10 * inputs.scale}"),
        "--generator",
        name,
        "-o",
        inputs.out,
    ]


def simulation(name: str, inputs: Inputs) -> Words:
    return ["simulate", inputs.model, "--simulator", name, "--steps", 1000 * inputs.scale]


def attractor_search(name: str, inputs: Inputs) -> Words:
    return ["attractors", inputs.model, "--simulator", name]


def plugin_cases(plugin: Plugin) -> dict[str, Case]:
    name, kind = plugin["id"], plugin["kind"]
    if kind == "inference":
        return {f"infer: {name}": partial(inference, plugin)}
    if kind == "binariser":
        return {f"binarise: {name}": partial(binarisation, name)}
    if kind == "generator" and "rules" in plugin["yields"]:
        return {f"generate: {name}": partial(generation, name)}
    if kind == "simulator" and "attractors" in plugin["yields"]:
        return {
            f"simulate: {name}": partial(simulation, name),
            f"attractors: {name}": partial(attractor_search, name),
        }
    return {}


def all_cases(bni: Path) -> dict[str, Case]:
    """Between them, the commands run the plugins that have no case of their own."""
    cases: dict[str, Case] = {
        "generate: series": lambda it: [*it.series_generation(), "-o", it.out],
        "generate: knockouts": lambda it: [*it.generation(KNOCKOUTS), "-o", it.out],
        "infer, with its report": lambda it: ["infer", it.series, "-o", it.out],
        "infer: bayes on knockouts": lambda it: [
            "infer",
            it.knockouts,
            "-o",
            it.out,
            "--no-report",
        ],
        "attractors --screen": lambda it: ["attractors", it.model, "--screen"],
        "score": lambda it: ["score", it.model, "--data", it.series],
        "convert: to SBML": lambda it: ["convert", it.model, it.out / "model.sbml"],
        "convert: from SBML": lambda it: ["convert", it.sbml, it.out / "model.bnet"],
        "run: 10 folds of mibni": lambda it: it.study(
            datasets=it.series, methods="mibni", validation={"folds": 10}
        ),
    }
    listing = subprocess.check_output([bni, "plugins", "list", "--json"])
    for plugin in json.loads(listing)["plugins"]:
        if plugin["id"] not in WRAPPERS:
            cases |= plugin_cases(plugin)
    return dict(sorted(cases.items()))
