"""The archives of data sets that come from an address."""

from collections.abc import Callable
from pathlib import Path

from perceptlab.base.digests import SEAL
from perceptlab.base.errors import InputError
from perceptlab.planning.cases import Case
from perceptlab.planning.downloaded import planned_path
from perceptlab.planning.expertise import datasets
from perceptlab.planning.user_files import content


def url(case: Case) -> str:
    return datasets.source(case).place


def pinned_checksum(case: Case) -> str | None:
    return datasets.entry(case).sha256


def _from_an_earlier_address(output: str, case: Case) -> Path | None:
    if pinned := pinned_checksum(case):
        for archive in sorted(Path().glob(output.format(key="*"))):
            if content(case.plan, archive).sha256 == pinned.lower():
                return archive
    return None


def _refuse_if_changed(archive: Path, case: Case) -> None:
    """What was made from an archive is keyed by its address, so it has to stay the same."""
    checksum = content(case.plan, archive).sha256
    seal = archive.with_name(SEAL)
    sealed = case.plan.run.recall(seal).get(archive.name)
    if not sealed:
        sealed = {"": checksum}
        case.plan.run.remember(seal, {archive.name: sealed})
    if checksum != (pinned_checksum(case) or sealed[""]).lower():
        raise InputError(
            f"{archive} is not the file that was downloaded. Delete it to fetch it again, or move "
            f"it elsewhere and name it in datasets.{case['dataset']}.path."
        )


def archive_if_any(output: str) -> Callable[[Case], str | None]:
    """The `output` of the rule that downloads, for a data set that comes from an address."""

    def archive(case: Case) -> str | None:
        if datasets.source(case).kind != "url":
            return None
        path = planned_path(output, case, url(case), pinned_checksum(case))
        if not path.exists():
            path = _from_an_earlier_address(output, case) or path
        if path.exists():
            _refuse_if_changed(path, case)
        return str(path)

    return archive
