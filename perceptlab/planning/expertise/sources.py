"""The files on disk that a data set is read from."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.io.datasets.members import Members, list_members
from perceptlab.io.datasets.settings import ORIGINAL, Source
from perceptlab.io.tables.files import list_files
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import datasets
from perceptlab.planning.plan import Plan
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.user_files import content, joint_checksum, user_path, user_table


def _is_on_disk(source: Source) -> bool:
    return source.kind not in ("url", "generated")


@cache
def _members(plan: Plan, name: str, source: Source) -> Members:
    key = f"datasets.{name}.{source.kind}"
    path = user_path(source.place, key)
    if source.labels:
        user_table(plan, source.labels, f"datasets.{name}.labels")
    if source.kind != "path" and not source.holds_arrays:
        user_table(plan, source.table, key)  # It refuses a table that is missing or ill placed.
    elif not path.exists():
        raise InputError(f"{key} is {path}, which does not exist. Paths start at {Path.cwd()}.")
    return list_members(source)


def _members_of(case: Case) -> Members:
    source = datasets.source(case)
    if not _is_on_disk(source):
        return Members({}, [])
    return _members(case.plan, case["dataset"], source)


@cache
def _listed_conditions(plan: Plan, name: str, source: Source) -> list[str]:
    rows = _members(plan, name, source).rows or []
    conditions = dict.fromkeys(row["condition"] for row in rows)
    return [condition for condition in conditions if condition != ORIGINAL]


def listed_conditions(case: Case) -> list[str]:
    """Those for which this data set's manifest lists pictures."""
    source = datasets.source(case)
    if source.kind != "manifest":
        return []
    return _listed_conditions(case.plan, case["dataset"], source)


def is_listed_condition(case: Case) -> bool:
    return case.labels.get("condition") in listed_conditions(case)


@cache
def _file_setting(plan: Plan, name: str, source: Source) -> FileSetting:
    listed = _members(plan, name, source)
    states = [content(plan, file).state for file in listed.files.values()]
    files = listed.files
    rows = []
    if listed.rows:
        # A manifest counts by one condition's rows, so that adding another retrains nothing.
        manifests = set(list_files(source.path))
        files = {name: file for name, file in files.items() if file not in manifests}
        rows = [row for row in listed.rows if row["condition"] == source.condition]
    return FileSetting(source, (source, joint_checksum(plan, files), digest(rows)), states)


def to_read(case: Case) -> FileSetting | Source:
    """The source of this data set and condition. One on disk counts by its content."""
    source = datasets.source(case)
    if not _is_on_disk(source):
        return source
    if is_listed_condition(case):
        source = source.model_copy(update={"condition": case["condition"]})
    return _file_setting(case.plan, case["dataset"], source)


def checksums(case: Case) -> dict[str, str]:
    """For the record: one checksum of all the files of a source on disk."""
    listed = _members_of(case)
    if not listed.files:
        return {}
    files = dict(listed.files)
    for row in listed.rows or []:
        for name in filter(None, (row["file"], row["mask"])):
            files[name] = Path(name)
    return {str(datasets.source(case).path): joint_checksum(case.plan, files)}


def has_masks(case: Case) -> bool:
    """Whether every picture that this data set could train on has a mask."""
    source = datasets.source(case)
    if source.kind != "manifest":
        return bool(source.mask)
    rows = _members_of(case).rows or []
    return all(row["mask"] for row in rows if row["condition"] == ORIGINAL)


def names_with_masks(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in datasets.every(case) if has_masks(dataset)]


def notes(case: Case) -> list[Note]:
    return _members_of(case).notes


def output_by_kind(
    generated: str, pictures: str, listed_condition: str, features: str | None = None
) -> Callable[[Case], str | None]:
    """The output of whichever rule reads this kind of data set, or a manifest's condition."""

    def output(case: Case) -> str | None:
        if is_listed_condition(case):
            return listed_condition
        if datasets.is_generated(case):
            return generated
        return pictures if datasets.has_images(case) else features

    return output
