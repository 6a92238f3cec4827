"""What a target's record says: its config, its software, and the checksums of its inputs."""

import platform
from typing import Any

from perceptlab import __version__
from perceptlab.base.digests import digest
from perceptlab.config.resolving import defaults
from perceptlab.planning import code, variants
from perceptlab.planning.cost import pictures
from perceptlab.planning.expertise import datasets
from perceptlab.planning.expertise.front_ends import Weights
from perceptlab.planning.results import target_of
from perceptlab.planning.stages import Case
from perceptlab.planning.user_files import content, user_path


def config(case: Case) -> dict[str, Any]:
    """The sections that the target reads, which repeat its run when passed as a config."""
    whole = case.config.model_dump(mode="json")
    found = {
        name: whole[name]
        for name in ("seed", *target_of(case).sections, "evidence", "figures", "report", "jobs")
    }
    if "expertise" in target_of(case).sections:
        shipped = defaults()["datasets"]  # A null that cancels a shipped value has to stay.
        used = dict.fromkeys(one["dataset"] for one in data_sets(case))
        found["datasets"] = {
            name: {
                k: v for k, v in whole["datasets"][name].items() if v or k in shipped.get(name, ())
            }
            for name in used
            if name in whole["datasets"]  # A variant may bring its own.
        }
    return found


def versions(case: Case) -> dict[str, str]:
    plan = case.plan
    python = code.version("python", True) if plan.conda else platform.python_version()
    everything = tuple(sorted({name for stage in plan.stages.values() for name in stage.code}))
    own = {"perceptlab": __version__, "snakemake": code.version("snakemake"), "python": python}
    found = own | code.software(everything, plan.conda)
    return {name: version for name, version in found.items() if version != code.ABSENT}


def _cases(case: Case) -> list[Case]:
    return variants.every(case) if "robustness" in target_of(case).sections else [case]


def studied(case: Case) -> list[Case]:
    return _cases(case) if "expertise" in target_of(case).sections else []


def data_sets(case: Case) -> list[Case]:
    return [one for variant in studied(case) for one in datasets.every(variant)]


def urls(case: Case) -> list[str]:
    sources = map(datasets.source, data_sets(case))
    return [source.place for source in sources if source.kind == "url"]


def checksums(weights: Weights, case: Case) -> dict[str, str]:
    """Of the user's files. The job adds those of the downloads."""
    found: dict[str, str] = {}
    for one in data_sets(case):
        found |= datasets.checksums(one)
    for variant in studied(case):
        found |= weights.checksums(variant)
    for variant in _cases(case):
        expertise, cost = variant.config.expertise, variant.config.cost
        for key, path in (
            ("expertise.participants", expertise.participants),
            ("cost.choices", cost.choices),
            ("cost.ratings", cost.ratings),
            ("cost.stimuli.foliage.photograph", cost.stimuli.foliage.photograph),
        ):
            if path and key.partition(".")[0] in target_of(case).sections:
                found[path] = content(case.plan, user_path(path, key)).sha256
    if "cost" in target_of(case).sections and case.config.cost.images:
        found[case.config.cost.images] = digest(pictures.checksums(case))
        if (listed := user_path(case.config.cost.images, "cost.images")).is_file():
            found[f"{listed} itself"] = content(case.plan, listed).sha256
    return found
