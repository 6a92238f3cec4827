"""What the rules ask about the user's own pictures, and the batches that they are scored in."""

from functools import cache
from pathlib import Path
from typing import Any

from perceptlab.cost.choices.settings import ChoiceColumns
from perceptlab.digests import digest
from perceptlab.errors import InputError, some
from perceptlab.images import files
from perceptlab.images.labelling import not_pictures
from perceptlab.notes import READ, Note
from perceptlab.planning.checksums import read_cache, write_cache
from perceptlab.planning.plan import Plan
from perceptlab.planning.stages import Case, Demand, Spread, UserFiles
from perceptlab.planning.user_files import content, decoding_megabytes, user_path

# Lists of checksums that have made a batch. They decide only which pictures share a job.
_BATCHES = Path("work/cost/images/batches")


def _folder(case: Case) -> Path:
    return user_path(case.config.cost.images or "", "cost.images")


@cache
def _found(plan: Plan, folder: Path) -> tuple[dict[str, str], dict[str, Path], list[str]]:
    """Each picture's checksum by its name, a file for each checksum, and the other files."""
    if not folder.is_dir():
        raise InputError(
            f"cost.images is {folder}, which is not a folder. Paths start at {Path.cwd()}."
        )
    found = files.walk(folder)
    named = {name: content(plan, found[name]).sha256 for name in files.pictures_in(found, folder)}
    if not named:
        raise InputError(f"{folder} holds no pictures. Its files are: {some(found, 3) or 'none'}.")
    return (
        named,
        {checksum: found[name] for name, checksum in named.items()},
        sorted(found.keys() - named),
    )


def checksums(case: Case) -> dict[str, str]:
    return _found(case.plan, _folder(case))[0]


def _members(batch: str) -> list[str]:
    return list(read_cache(_BATCHES / batch))


def batches(decoded: str) -> Spread:
    """Earlier batches stay as they are, so that a new picture is the only one to be scored.

    One that has lost some pictures serves only while `decoded`, its reader's output, is there.
    """

    def spread(case: Case) -> list[Case]:
        present, most = _found(case.plan, _folder(case))[1], case.config.jobs.pictures
        earlier = {file.name: _members(file.name) for file in sorted(_BATCHES.glob("[!.]*"))}
        waiting, chosen = set(present), []
        for batch, members in sorted(earlier.items(), key=lambda item: -len(item[1])):
            here = present.keys() & members
            if digest(members) != batch or not here <= waiting or 2 * len(here) < len(members):
                continue
            if len(here) < len(members) or len(members) > most:
                (path,) = case.plan.undamaged(case.plan.paths(decoded, [case.at(batch=batch)]))
                if not Path(path).exists():
                    continue
            waiting -= here
            chosen.append(batch)
        rest = sorted(waiting)
        for members in (rest[start : start + most] for start in range(0, len(rest), most)):
            write_cache(_BATCHES / digest(members), members)
            chosen.append(digest(members))
        return [case.at(batch=batch) for batch in sorted(chosen)]

    return spread


def batch(case: Case) -> UserFiles:
    """This batch's files by checksum. Their names stay out of the key, so that they may change."""
    present = _found(case.plan, _folder(case))[1]
    own = {
        checksum: present[checksum] for checksum in _members(case["batch"]) if checksum in present
    }
    return UserFiles(own, case["batch"], [content(case.plan, file).state for file in own.values()])


def lost(case: Case) -> list[str]:
    """An input that is missing if a picture is. Snakemake then leaves the batch's output be."""
    gone = set(_members(case["batch"])) - set(batch(case).value)
    return [str(_BATCHES / "lost" / checksum) for checksum in gone]


def demand(case: Case) -> Demand:
    return Demand(decoding_megabytes(batch(case).states), 2 * case.config.jobs.pictures)


@cache
def _trials(
    plan: Plan, table: Path, folder: Path, columns: ChoiceColumns
) -> tuple[list[dict[str, Any]], list[Note]]:
    from perceptlab.cost.choices.table import read_choices

    return read_choices(table, _found(plan, folder)[0], folder.absolute().name, columns)


def _table(case: Case) -> tuple[list[dict[str, Any]], list[Note]]:
    if not (cost := case.config.cost).choices:
        return [], []
    return _trials(case.plan, user_path(cost.choices, "cost.choices"), _folder(case), cost.columns)


def choices(case: Case) -> list[dict[str, Any]]:
    return _table(case)[0]


def notes(case: Case) -> list[Note]:
    named, _, others = _found(case.plan, folder := _folder(case))
    return [
        Note(str(folder), READ, f"{len(named):,} pictures"),
        *not_pictures(others, folder),
        *_table(case)[1],
    ]
