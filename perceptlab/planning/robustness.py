"""The jobs of `robustness`: the same studies under each variant of the config."""

import json
from collections.abc import Iterator
from itertools import product

from perceptlab.common import InputError, Settings
from perceptlab.planning.config import nested, resolve
from perceptlab.planning.cost import Cost
from perceptlab.planning.data import pick
from perceptlab.planning.expertise import Expertise
from perceptlab.planning.graph import Graph, Job

MAIN = "as configured"
_MOST = 2000


def variants(config: Settings) -> Iterator[tuple[str, Settings]]:
    """Each variant's name and whole config, with the main one first."""
    yield MAIN, config
    for entry in config["robustness"]["vary"]:
        for values in product(*entry.values()):
            changes = dict(zip(entry, values, strict=True))
            words = (
                f"{key} = {value if isinstance(value, str) else json.dumps(value)}"
                for key, value in changes.items()
            )
            name = ", ".join(words)
            try:
                yield name, resolve(config, *(nested(*change) for change in changes.items()))
            except InputError as error:
                raise InputError(f"In robustness.vary, the variant {name} fails. {error}") from None


def _deciding(config: Settings, study: str) -> str:
    sections = ("expertise", "datasets") if study == "expertise" else ("cost",)
    return json.dumps(pick(config, "seed", "evidence", *sections))


def robustness(graph: Graph, config: Settings) -> list[Job]:
    root, tables, names = "work/variants/{key}", [], []
    planned: set[str] = set()
    for count, (name, variant) in enumerate(variants(config)):
        if count > _MOST:
            raise InputError(
                f"robustness.vary gives more than {_MOST:,} variants. Split it over several runs."
            )
        for study in ("expertise", "cost"):
            # A variant reruns only the studies that it touches.
            if (settings := _deciding(variant, study)) in planned:
                continue
            planned.add(settings)
            jobs = (
                Expertise(graph, variant, root).analyses()
                if study == "expertise"
                else [Cost(graph, variant, root).comparison()]
            )
            tables += [job["claims"] for job in jobs]
            names += [name] * len(jobs)
    gathered = graph.add("gather_variants", {"variants": names}, {"claims": tables}, at={})
    inputs = {name: gathered[name] for name in ("variants", "summary")}
    return [
        gathered,
        graph.add("plot_robustness", pick(config, "figures"), dict(inputs), at={}, megabytes=100),
    ]
