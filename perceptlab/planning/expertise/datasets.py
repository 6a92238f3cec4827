"""What the rules ask about data sets: which, from where, and how large."""

import math
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from perceptlab.base import limits
from perceptlab.base.digests import SEAL, digest
from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.io.datasets.members import Members, members
from perceptlab.io.datasets.settings import ORIGINAL, Source
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.planning.checksums import read_cache, write_cache
from perceptlab.planning.plan import Plan
from perceptlab.planning.stages import Case, Demand, Stage, UserFiles
from perceptlab.planning.user_files import checksum, content, decoding_megabytes, user_path


def every(case: Case) -> list[Case]:
    """The faces, then the one object category of this case, or else all of them."""
    chosen = case.config.expertise
    objects = [case["category"]] if "category" in case.labels else chosen.objects
    return [case.at(dataset=name, condition=ORIGINAL) for name in (chosen.faces, *objects)]


def untouched(case: Case) -> list[Case]:
    return [case.at(condition=ORIGINAL)]


def source(case: Case) -> Source:
    name = case["dataset"]
    if found := case.config.datasets[name].source:
        return found
    raise InputError(
        f"The data set '{name}' has no source. Set datasets.{name}.path to your copy of it."
    )


def has_images(case: Case) -> bool:
    return source(case).kind != "features"


def pictured(case: Case) -> list[str]:
    return [one["dataset"] for one in every(case) if has_images(one)]


def stand_ins(case: Case) -> dict[str, str | None]:
    """Which of the paper's sets each data set stands for, with the faces first."""
    return {one["dataset"]: case.config.datasets[one["dataset"]].stand_in for one in every(case)}


def names(case: Case) -> list[str]:
    return [one["dataset"] for one in every(case)]


def by_source(
    generated: str, pictures: str, changed: str, features: str | None = None
) -> Callable[[Case], str | None]:
    """The output of whichever rule reads this kind of data set, or a manifest's condition."""

    def output(case: Case) -> str | None:
        if case.labels.get("condition") in own_conditions(case):
            return changed
        return {"generated": generated, "features": features}.get(source(case).kind, pictures)

    return output


@cache
def _members(plan: Plan, name: str, found: Source) -> Members:
    key = f"datasets.{name}.{found.kind}"
    if not (path := user_path(found.place, key)).exists():
        raise InputError(f"{key} is {path}, which does not exist. Paths start at {Path.cwd()}.")
    return members(found)


def _listed(case: Case) -> Members:
    if (found := source(case)).kind in ("url", "generated"):
        return Members({}, [])
    return _members(case.plan, case["dataset"], found)


@cache
def _conditions(plan: Plan, name: str, found: Source) -> list[str]:
    named = (row["condition"] for row in _members(plan, name, found).rows or ())
    return [own for own in dict.fromkeys(named) if own != ORIGINAL]


def own_conditions(case: Case) -> list[str]:
    """Those for which a manifest lists pictures."""
    found = source(case)
    return _conditions(case.plan, case["dataset"], found) if found.kind == "manifest" else []


def conditions(case: Case) -> list[str]:
    """All that this data set has."""
    configured = list(case.config.expertise.conditions or ()) if has_images(case) else []
    if twice := set(configured) & set(own := own_conditions(case)):
        raise InputError(
            f"The condition '{twice.pop()}' is both in expertise.conditions and in "
            f"{source(case).place}. Rename one."
        )
    return configured + own


@cache
def _on_disk(plan: Plan, name: str, found: Source) -> UserFiles:
    """A manifest counts by one condition's rows, so that adding another retrains nothing."""
    listed, _, rows = _members(plan, name, found)
    counted = {n: file for n, file in listed.items() if not (rows and file == found.path)}
    own = [row for row in rows or () if row["condition"] == found.condition]
    states = [content(plan, file).state for file in listed.values()]
    return UserFiles(found, (found, checksum(plan, counted), digest(own)), states)


def files(case: Case) -> UserFiles | Source:
    if (found := source(case)).kind in ("url", "generated"):
        return found
    if (condition := case.labels.get("condition")) in own_conditions(case):
        found = found.model_copy(update={"condition": condition})
    return _on_disk(case.plan, case["dataset"], found)


def checksums(case: Case) -> dict[str, str]:
    """For the record: one of all the files of a source on disk."""
    listed, _, rows = _listed(case)
    named = {row[key]: Path(row[key]) for row in rows or () for key in ("file", "mask") if row[key]}
    return {str(source(case).path): checksum(case.plan, listed | named)} if listed else {}


def notes(case: Case) -> list[Note]:
    return _listed(case).notes


def _refuse_another(archive: Path, pinned: str | None, case: Case) -> None:
    """What was made from an archive is keyed by its address, so it has to stay the same."""
    found, seal = content(case.plan, archive).sha256, archive.with_name(SEAL)
    if not (sealed := read_cache(seal).get(archive.name)):
        write_cache(seal, {archive.name: (sealed := {"": found})})
    if found != (pinned or sealed[""]).lower():
        raise InputError(
            f"{archive} is not the file that was downloaded. Delete it to fetch it again, or move "
            f"it elsewhere and name it in datasets.{case['dataset']}.path."
        )


def downloaded(archive: str, stage: Stage) -> Callable[[Case], str | None]:
    """The download of a data set that has one.

    Its key is of the address alone, so that no new code sends a cluster with no network there.
    """

    def output(case: Case) -> str | None:
        if source(case).kind != "url":
            return None
        dataset = case.config.datasets[case["dataset"]]
        stage.register(key := digest(dataset.url, dataset.sha256), case)
        # The same file may have come from an earlier address.
        others = sorted(Path().glob(archive.format(key="*"))) if dataset.sha256 else []
        same = (
            own for own in others if content(case.plan, own).sha256 == str(dataset.sha256).lower()
        )
        path = Path(archive.format(key=key))
        if (path := path if path.exists() else next(same, path)).exists():
            _refuse_another(path, dataset.sha256, case)
        return str(path)

    return output


def not_downloaded(glob: str) -> str:
    """A wildcard constraint that makes the downloads that are here plain files, with no rule."""
    here = [re.escape(found.parent.name) for found in Path("downloads").glob(glob)]
    return f"(?!{'|'.join(here)})\\w+" if here else r"\w+"


def generated_counts(case: Case) -> tuple[int, int]:
    """Classes and images of each: as configured, or as many as the sample needs."""
    chosen = case.config.expertise
    classes, images = (
        own if drawn == "all" else max(own, drawn)
        for own, drawn in (
            (chosen.generated.classes, chosen.sample.classes),
            (chosen.generated.images, chosen.sample.images),
        )
    )
    if classes * images > (most := min(limits.FILES, limits.SET_PIXELS // chosen.image_size**2)):
        raise InputError(
            f"A generated set can have at most {most:,} images. "
            "Lower expertise.generated or expertise.sample."
        )
    return classes, images


def fitted_on(case: Case) -> list[Case]:
    """The data sets whose training images make this one's PCA."""
    return every(case) if case.config.expertise.pca.fit == "pooled" else untouched(case)


def origins(case: Case) -> list[dict[str, str]]:
    return [
        {
            "dataset": one["dataset"],
            "kind": (found := source(one)).kind,
            "source": "drawn by perceptlab" if found.kind == "generated" else found.place,
            "credit": case.config.datasets[one["dataset"]].credit or "",
        }
        for one in every(case)
    ]


def in_words(case: Case) -> str:
    """The data sets, for tables and figures."""
    kinds = {one["dataset"]: source(one).kind for one in every(case)}
    made = [name for name, kind in kinds.items() if kind == "generated"]
    parts = [", ".join(name for name in kinds if name not in made)]
    parts += [f"generated images ({', '.join(made)})"] if made else []
    chosen = case.config.expertise
    if (model := chosen.front_end.model) != "gabor" and pictured(case):
        layer = f", {chosen.front_end.layer}" if chosen.front_end.layer else ""
        parts.append(f"front end: {Path(model).name}{layer * (model not in FRONT_ENDS)}")
    return "; ".join(part for part in parts if part)


def as_tested(case: Case) -> str:
    condition = case.config.expertise.test_condition
    having = [one["dataset"] for one in every(case) if condition in conditions(one)]
    which = f" ({', '.join(having)} only)" * (len(having) < len(every(case)))
    return in_words(case) + f"; test images: {condition}{which}" * bool(having)


def reading_demand(case: Case) -> Demand:
    (megabytes, seconds), found = demand(case), files(case)
    return Demand(
        megabytes + decoding_megabytes(found.states if isinstance(found, UserFiles) else []),
        seconds,
    )


def demand(case: Case) -> Demand:
    """Of a job that holds whole data sets, from roughly how many images they have."""
    count = 0
    for one in fitted_on(case):
        if isinstance(found := files(one), UserFiles):
            count += len(found.states) + found.value.path.stat().st_size // 20_000
        elif found.kind == "generated":
            count += math.prod(generated_counts(one))
        else:
            count += 5_000
    each = case.config.expertise.image_size**2 * 4e-6 if has_images(case) else 1 / 15
    return Demand(500 + min(count, limits.FILES) * each, count / 5)
