"""What the rules ask about the user's own pictures, and the batches that they are scored in."""

from pathlib import Path

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.lab.preference.pictures.settings import Seeing, Stimulus
from perceptlab.planning.checksums import read_cache, write_cache
from perceptlab.planning.cost.listing import Listing, listing
from perceptlab.planning.stages import Case, Demand, Spread, UserFiles
from perceptlab.planning.user_files import content, decoding_megabytes, user_path

# Lists of checksums that have made a batch. They decide only which pictures share a job.
_BATCHES = Path("work/cost/images/batches")


def given(case: Case) -> bool:
    return bool(case.config.cost.images)


def _listing(case: Case) -> Listing:
    if not (cost := case.config.cost).images:
        raise InputError(
            "The target `pictures` needs cost.images. Set it to your pictures' folder."
        )
    return listing(case.plan, user_path(cost.images, "cost.images"), cost.mask, cost.columns)


def stimuli(case: Case) -> list[tuple[str, Stimulus]]:
    """Without their files, which decide nothing."""
    return [(key, own._replace(file="", mask="")) for key, own in _listing(case).stimuli]


def checksums(case: Case) -> dict[str, str]:
    return {own.name: key for key, own in _listing(case).stimuli}


def has_conditions(case: Case) -> bool:
    return given(case) and len({own.condition for _, own in _listing(case).stimuli} - {""}) > 1


def has_viewer(case: Case) -> bool:
    return given(case) and case.config.cost.viewer.acuity is not None


def seeing(case: Case) -> Seeing:
    return Seeing(**{name: getattr(case.config.cost, name) for name in Seeing.model_fields})


def in_words(case: Case) -> str:
    viewer = case.config.cost.viewer
    seen = f", at an acuity of {viewer.acuity:g} cycles a degree" if viewer.acuity else ""
    return f"your pictures' {case.config.cost.channel} channel{seen}"


def _members(batch: str) -> list[str]:
    return list(read_cache(_BATCHES / batch))


def batches(decoded: str) -> Spread:
    """Earlier batches stay as they are, so that a new picture is the only one to be scored.

    One that has lost some pictures serves only while `decoded`, its reader's output, is there.
    """

    def spread(case: Case) -> list[Case]:
        present, most = dict(_listing(case).stimuli), case.config.jobs.pictures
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
    found, _, archive = _listing(case)
    members = set(_members(case["batch"]))
    own = dict(sorted((key, (one.file, one.mask)) for key, one in found if key in members))
    read = [archive] if archive else [Path(name) for pair in own.values() for name in pair if name]
    return UserFiles((archive, own), case["batch"], [content(case.plan, f).state for f in read])


def lost(case: Case) -> list[str]:
    """An input that is missing if a picture is. Snakemake then leaves the batch's output be."""
    gone = set(_members(case["batch"])) - set(batch(case).value[1])
    return [str(_BATCHES / "lost" / checksum) for checksum in gone]


def demand(case: Case) -> Demand:
    return Demand(decoding_megabytes(batch(case).states), 2 * case.config.jobs.pictures)


def notes(case: Case) -> list[Note]:
    return _listing(case).notes


def trials(case: Case) -> UserFiles:
    """The table of this case's kind of `behaviour`."""
    text, key = getattr(case.config.cost, case["behaviour"]), f"cost.{case['behaviour']}"
    state, sha256 = content(case.plan, path := user_path(text, key))
    return UserFiles(path, (path, sha256), [state])


def behaviours(case: Case) -> list[Case]:
    return [case.at(behaviour=n) for n in ("choices", "ratings") if getattr(case.config.cost, n)]
