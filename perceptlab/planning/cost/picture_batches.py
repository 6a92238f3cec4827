"""Which of a lab's pictures share a job.

Earlier batches stay as they are, so that a new picture is the only one to be scored. A batch is a
list of the pictures' checksums, and is named by their digest.
"""

from pathlib import Path

from perceptlab.base.digests import digest
from perceptlab.planning.cases import Case, FanOut
from perceptlab.planning.cost import pictures
from perceptlab.planning.plan import Plan
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.user_files import content

_STORE = Path("work/cost/images/batches")


def _members(plan: Plan, batch: str) -> list[str]:
    return list(plan.run.recall(_STORE / batch).get("members", []))


def _earlier_batches(plan: Plan, series: str) -> list[tuple[str, list[str]]]:
    """Those whose lists are whole, with the largest first."""
    stored = [(file.name, _members(plan, file.name)) for file in sorted(_STORE.glob("*"))]
    whole = [(batch, members) for batch, members in stored if series + digest(members) == batch]
    return sorted(whole, key=lambda pair: -len(pair[1]))


def _is_decoded(decoded: str, case: Case) -> bool:
    path = Path(case.plan.path(decoded, case))
    return path.exists() and not case.plan.damaged_outputs(path.parent)


def batches(decoded: str, series: str = "") -> FanOut:
    """`decoded` is the output of the rule that reads a batch.

    Each such rule needs a `series` of its own, which starts its batches' names. Otherwise one
    rule's new batches would displace those that the other has finished.
    """

    def fan_out(case: Case) -> list[Case]:
        present = {checksum for checksum, _ in pictures.listing(case).stimuli}
        batch_size = case.config.jobs.pictures
        waiting = set(present)
        names = []
        for batch, members in _earlier_batches(case.plan, series):
            remaining = present.intersection(members)
            if not remaining <= waiting or 2 * len(remaining) < len(members):
                continue
            can_be_read_again = len(remaining) == len(members) <= batch_size
            if can_be_read_again or _is_decoded(decoded, case.at(batch=batch)):
                waiting -= remaining
                names.append(batch)

        new_pictures = sorted(waiting)
        for start in range(0, len(new_pictures), batch_size):
            members = new_pictures[start : start + batch_size]
            batch = series + digest(members)
            case.plan.run.remember(_STORE / batch, {"members": members})
            names.append(batch)
        return [case.at(batch=batch) for batch in sorted(names)]

    return fan_out


def _present_members(case: Case) -> dict[str, tuple[str, str]]:
    """The file and the mask of each, by checksum."""
    members = set(_members(case.plan, case["batch"]))
    present = [
        (checksum, (stimulus.file, stimulus.mask))
        for checksum, stimulus in pictures.listing(case).stimuli
        if checksum in members
    ]
    return dict(sorted(present))


def files(case: Case) -> FileSetting:
    """This batch's files. Their names stay out of the key, so that they may change."""
    members = _present_members(case)
    archive = pictures.listing(case).archive
    if archive:
        paths = [archive]
    else:
        paths = [Path(name) for pair in members.values() for name in pair if name]
    states = [content(case.plan, path).state for path in paths]
    return FileSetting((archive, members), case["batch"], states)


def lost(case: Case) -> list[str]:
    """An input that is missing if a picture is. Snakemake then leaves the batch's output be."""
    gone = set(_members(case.plan, case["batch"])) - _present_members(case).keys()
    return [str(_STORE / "lost" / checksum) for checksum in gone]
