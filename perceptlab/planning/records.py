"""What a target's record says: its config, its software, and the checksums of its inputs."""

import platform
from typing import Any

from perceptlab import __version__
from perceptlab.base.digests import digest
from perceptlab.config.resolving import defaults
from perceptlab.io.tables.settings import TableSource
from perceptlab.planning import code, variants
from perceptlab.planning.cases import Case
from perceptlab.planning.cost import pictures
from perceptlab.planning.cost.network import Network
from perceptlab.planning.expertise import datasets, sources, trials
from perceptlab.planning.expertise.weights import Weights
from perceptlab.planning.targets import target_of
from perceptlab.planning.user_files import content, user_path, user_table


def _reads(case: Case, section: str) -> bool:
    return section in target_of(case).sections


def _variants(case: Case) -> list[Case]:
    return variants.every(case) if _reads(case, "robustness") else [case]


def _expertise_variants(case: Case) -> list[Case]:
    return _variants(case) if _reads(case, "expertise") else []


def used_datasets(case: Case) -> list[Case]:
    return [dataset for variant in _expertise_variants(case) for dataset in datasets.every(variant)]


def _used_catalogue(case: Case, catalogue: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    used = {}
    for dataset in used_datasets(case):
        name = dataset["dataset"]
        if name not in catalogue:  # A variant may bring its own.
            continue
        shipped = defaults()["datasets"].get(name, {})
        # A null that cancels a shipped value has to stay.
        used[name] = {
            key: value for key, value in catalogue[name].items() if value or key in shipped
        }
    return used


def config(case: Case) -> dict[str, Any]:
    """The sections that the target reads, which repeat its run when passed as a config."""
    whole = case.config.model_dump(mode="json")
    sections = ["seed", "colour_profiles", *target_of(case).sections]
    sections += ["evidence", "figures", "report", "jobs"]
    recorded = {name: whole[name] for name in sections}
    if _reads(case, "expertise"):
        recorded["datasets"] = _used_catalogue(case, whole["datasets"])
    return recorded


def versions(case: Case) -> dict[str, str]:
    plan = case.plan
    all_code = sorted({name for rule in plan.rules.values() for name in rule.code})
    software = {
        "perceptlab": __version__,
        "snakemake": code.version("snakemake"),
        "python": code.version("python", conda=True) if plan.conda else platform.python_version(),
        **code.software(tuple(all_code), plan.conda),
    }
    return {name: version for name, version in software.items() if version != code.ABSENT}


def urls(case: Case) -> list[str]:
    used_sources = [datasets.source(dataset) for dataset in used_datasets(case)]
    return [source.place for source in used_sources if source.kind == "url"]


def _tables(variant: Case) -> dict[str, TableSource | None]:
    """By the setting that names each."""
    return {
        "expertise.participants": variant.config.expertise.participants,
        "expertise.responses": variant.config.expertise.responses,
        "cost.choices": variant.config.cost.choices,
        "cost.ratings": variant.config.cost.ratings,
    }


def _picture_checksums(case: Case, place: str) -> dict[str, str]:
    checksums = {place: digest(pictures.checksums(case))}
    path = user_path(place, "cost.images")
    listing = pictures.listing(case)
    if listing.archive:
        checksums[f"{path} itself"] = content(case.plan, listing.archive).sha256
    elif listing.manifest_checksum:
        checksums[f"{path} itself"] = listing.manifest_checksum
    return checksums


def input_checksums(case: Case, weights: Weights, network: Network) -> dict[str, str]:
    """Of the user's files. The job adds those of the downloads."""
    checksums: dict[str, str] = {}
    for dataset in used_datasets(case):
        checksums |= sources.checksums(dataset)
    for variant in _expertise_variants(case):
        checksums |= weights.checksums(variant)
        checksums |= trials.checksums(variant)
    for variant in _variants(case):
        for key, source in _tables(variant).items():
            if source and _reads(case, key.partition(".")[0]):
                checksums[source.path] = user_table(case.plan, source, key).sha256
        if _reads(case, "cost"):
            checksums |= network.checksums(variant)
        photograph = variant.config.cost.stimuli.foliage.photograph
        if photograph and _reads(case, "cost"):
            path = user_path(photograph, "cost.stimuli.foliage.photograph")
            checksums[photograph] = content(case.plan, path).sha256
    if _reads(case, "cost") and case.config.cost.images:
        checksums |= _picture_checksums(case, case.config.cost.images.path)
    return checksums
