"""The jobs of `robustness`: the same studies under each variant of the config."""

import json
from collections.abc import Iterator
from itertools import product

from perceptlab.common import InputError, Settings
from perceptlab.planning.config import nested, resolve
from perceptlab.planning.cost import Cost
from perceptlab.planning.data import pick
from perceptlab.planning.expertise import Expertise
from perceptlab.planning.graph import Graph, Inputs, Job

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


def robustness(graph: Graph, config: Settings) -> list[Job]:
    root, names = "work/variants/{key}", dict[Job, str]()
    for count, (name, variant) in enumerate(variants(config)):
        if count > _MOST:
            raise InputError(f"robustness.vary gives over {_MOST:,} variants. Split it up.")
        # A job that a variant leaves unchanged is the same job, and keeps its first name.
        for job in (
            *Expertise(graph, variant, root).analyses(),
            Cost(graph, variant, root).comparison(),
        ):
            names.setdefault(job, name)
    claims: Inputs = {"claims": [job["claims"] for job in names]}
    gathered = graph.add("gather_variants", {"variants": list(names.values())}, claims, at={})
    tables: Inputs = {name: gathered[name] for name in ("variants", "summary")}
    return [
        gathered,
        graph.add("plot_robustness", pick(config, "figures"), tables, at={}, megabytes=100),
    ]
