"""The user's files, as the keys and the records know them: by their content."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from perceptlab.base import digests, limits
from perceptlab.base.errors import InputError
from perceptlab.io.tables.files import list_files, short_names
from perceptlab.io.tables.settings import TableSource
from perceptlab.planning.plan import Plan
from perceptlab.planning.rules import FileSetting

_RESULT_FOLDERS = "expertise", "cost", "follow_ups", "power", "robustness", "check", "records"
_LARGEST_PICTURE_MB = 2000  # Decoded. Even a small file can hold a picture at the size limit.


def user_path(text: str, key: str) -> Path:
    """The path in the setting `key`, unless the workflow itself writes there."""
    path = Path(text).expanduser()
    real_path = path.resolve()
    results = Path("results").resolve()
    written = [Path("work").resolve(), *(results / name for name in _RESULT_FOLDERS)]
    if real_path == results or any(real_path.is_relative_to(folder) for folder in written):
        raise InputError(
            f"{key} is {path}, where the workflow writes its own files. Copy yours to a folder "
            f"outside results/ and work/, and set {key} to that."
        )
    return path


class Content(NamedTuple):
    state: str  # see digests.state
    sha256: str


@cache
def content(plan: Plan, path: Path) -> Content:
    try:
        if path.stat().st_size > limits.ARCHIVE_BYTES:
            raise InputError(
                f"{path} is over the limit of {limits.ARCHIVE_BYTES:,} bytes. Use a part of it."
            )
        return Content(digests.file_state(path), plan.checksums.of(path))
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Check the path in the config."
        ) from None


def joint_checksum(plan: Plan, files: dict[str, Path]) -> str:
    """Of several files' names and contents."""
    return digests.combined_sha256(
        {name: content(plan, file).sha256 for name, file in files.items()}
    )


class UserTable(NamedTuple):
    """A table of the user's, which may lie in several files."""

    source: TableSource  # with `~` expanded, for `read_table`
    files: list[Path]
    sha256: str  # of its one file, or of the names and contents of all
    states: list[str]

    def as_setting(self) -> FileSetting:
        """For a job that reads the table, and then tells `has_read` of `list_files`."""
        return FileSetting(self.source, (self.source, self.sha256), self.states)


@cache
def user_table(plan: Plan, source: TableSource, key: str) -> UserTable:
    """The table in the setting `key`."""
    path = user_path(source.path, key)
    files = list_files(path)
    for file in files:
        user_path(str(file), key)  # A pattern can reach further than its start shows.
    if files == [path]:
        sha256 = content(plan, path).sha256
    else:
        sha256 = joint_checksum(plan, dict(zip(short_names(files), files, strict=True)))
    states = [content(plan, file).state for file in files]
    return UserTable(source.at(path), files, sha256, states)


def size_in_bytes(state: str) -> int:
    return int(state.split()[0])


def decoding_megabytes(states: list[str]) -> float:
    """The memory that it may take to decode any one of the files with these states."""
    largest_file = max(map(size_in_bytes, states), default=0)
    return _LARGEST_PICTURE_MB + 2e-6 * min(largest_file, limits.FILE_BYTES)
