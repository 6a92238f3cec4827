"""The user's files, as the keys and the records know them: by their content."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from perceptlab.base import digests, limits
from perceptlab.base.errors import InputError
from perceptlab.planning.plan import Plan

_WRITTEN = "expertise", "cost", "follow_ups", "power", "robustness", "check", "records"


def user_path(text: str, key: str) -> Path:
    """The path in the setting `key`, unless the workflow itself writes there."""
    path = Path(text).expanduser()
    real, results = path.resolve(), Path("results").resolve()
    if real in (results, Path("work").resolve()) or any(
        real.is_relative_to(results / name) for name in _WRITTEN
    ):
        raise InputError(
            f"{key} is {path}, where the workflow writes its own files. Copy yours to a folder "
            f"outside results/ and work/, and set {key} to that."
        )
    return path


class Content(NamedTuple):
    state: str
    sha256: str


@cache
def content(plan: Plan, path: Path) -> Content:
    try:
        if path.stat().st_size > limits.ARCHIVE_BYTES:
            raise InputError(
                f"{path} is over the limit of {limits.ARCHIVE_BYTES:,} bytes. Use a part of it."
            )
        return Content(digests.state(path), plan.checksums.of(path))
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Check the path in the config."
        ) from None


def checksum(plan: Plan, files: dict[str, Path]) -> str:
    return digests.of_files({name: content(plan, file).sha256 for name, file in files.items()})


def decoding_megabytes(states: list[str]) -> float:
    """For a picture at the size limit, which a small file can hold, and for the largest file."""
    largest = max((int(state.split()[0]) for state in states), default=0)
    return 2000 + 2e-6 * min(largest, limits.FILE_BYTES)
