"""The files of a folder or an archive. An archive is never unpacked."""

import lzma
import os
import shutil
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from perceptlab.base import limits
from perceptlab.base.digests import is_digest
from perceptlab.base.errors import InputError
from perceptlab.io.images.formats import is_picture

Files = dict[str, Callable[[], bytes]]  # For each file's name, a function that reads the file.

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "@eadir"}
_OUTPUT_FOLDERS = ("results", "work", "logs")
_DAMAGE_ERRORS = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)


def walk(folder: Path) -> dict[str, Path]:
    """Return every file below `folder` by its relative name, without a system's clutter.

    The workflow's own folders are left out too, so that `.` never takes in its figures.
    """
    current_outputs = {os.path.realpath(name) for name in _OUTPUT_FOLDERS}

    def refuse(error: OSError) -> None:
        raise _unreadable_error(error.filename, error)

    paths = {}
    for parent, subfolders, file_names in os.walk(folder, followlinks=True, onerror=refuse):
        here = Path(parent)
        subfolders[:] = _subfolders_to_enter(here, subfolders, current_outputs)
        if here != folder and _links_above_itself(here):
            raise InputError(f"{here} links to a folder above itself. Remove the link.")
        prefix = "" if here == folder else here.relative_to(folder).as_posix() + "/"
        for name in file_names:
            if not _is_clutter(name):
                paths[_normalise(prefix + name)] = here / name
        _check_totals(folder, n_files=len(paths))
    return dict(sorted(paths.items()))


def _holds_our_downloads(folder: Path) -> bool:
    """The user may keep pictures of their own in a folder called `downloads`."""
    keyed = folder.glob("*") if folder.name == "models" else [folder]
    return any(is_digest(path.name) for path in keyed)


def _subfolders_to_enter(parent: Path, names: list[str], current_outputs: set[str]) -> list[str]:
    """Leave out clutter, this run's outputs, and the outputs of any run in `parent`."""
    holds_a_run = ".snakemake" in names
    to_enter = []
    for name in names:
        if _is_clutter(name) or (holds_a_run and name in _OUTPUT_FOLDERS):
            continue
        if parent.name == "downloads" and _holds_our_downloads(parent / name):
            continue
        if os.path.realpath(parent / name) not in current_outputs:
            to_enter.append(name)
    return to_enter


def _links_above_itself(folder: Path) -> bool:
    return folder.is_symlink() and folder.parent.resolve().is_relative_to(folder.resolve())


def pictures_in(paths: dict[str, Path], where: object) -> list[str]:
    """Return the names of the pictures among a folder's files, as `walk` gives them."""
    pictures = []
    for name, path in paths.items():
        # Pipes and the like are passed over. A broken link is not, so that the user hears of it.
        is_regular = path.is_file() or not path.exists()
        if is_regular and is_picture(name, partial(_open_file, path), where):
            pictures.append(name)
    return pictures


def _open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise _unreadable_error(path, error) from None


def read_file(path: Path) -> bytes:
    """Return a file's content, or raise an InputError if it is unreadable or too large."""
    try:
        _check_file_size(path, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise _unreadable_error(path, error) from None


@contextmanager
def open_archive(path: Path) -> Iterator[Files]:
    """Open a zip or tar archive. Its files can be read until the context ends."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield _zip_files(path, archive)
        else:
            with tempfile.TemporaryFile() as spool:
                yield _tar_files(path, spool)
    except _DAMAGE_ERRORS:
        raise InputError(
            f"{path} is not a whole zip or tar archive. Get it again, or unpack it and point the "
            "config at the folder."
        ) from None


def _zip_files(path: Path, archive: zipfile.ZipFile) -> Files:
    def read(member: zipfile.ZipInfo) -> bytes:
        _check_file_size(f"{member.filename} in {path}", member.file_size)
        try:
            return archive.read(member)
        except RuntimeError as error:  # A password, or a compression that Python lacks.
            raise InputError(f"{path} cannot be read ({error}). Unpack it first.") from None

    members = [member for member in archive.infolist() if not member.is_dir()]
    _check_totals(path, n_files=len(members), n_bytes=sum(member.file_size for member in members))
    files: Files = {}
    for member in members:
        if name := _member_name(path, _zip_name(member)):
            files[name] = partial(read, member)
    return files


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and zipfile then reads them as code page 437."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _tar_files(path: Path, spool: IO[bytes]) -> Files:
    """A compressed tar reads well only from front to back, so its files go to one flat `spool`."""

    def read(start: int, size: int) -> bytes:
        spool.seek(start)
        return spool.read(size)

    files: Files = {}
    with tarfile.open(path) as archive:
        for count, member in enumerate(archive, start=1):
            _check_totals(path, n_files=count, n_bytes=member.offset_data + member.size)
            if member.isdir():
                continue
            name = _member_name(path, member.name)
            if not name:
                continue
            content = archive.extractfile(member) if member.isfile() else None
            if content is None:
                raise InputError(f"{path} holds a link, {name}. Pack the file itself instead.")
            _check_file_size(f"{name} in {path}", member.size)
            files[name] = partial(read, spool.tell(), member.size)
            shutil.copyfileobj(content, spool)
    return files


def _member_name(archive: Path, stored: str) -> str | None:
    """Return our name for a file in an archive, or None for clutter."""
    name = PurePosixPath(stored.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts:
        raise InputError(f"{archive} holds {stored}, a path outside the archive. Pack it again.")
    if any(_is_clutter(part) for part in name.parts):
        return None
    return _normalise(str(name))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _normalise(name: str) -> str:
    """Give accents one spelling (macOS stores them apart), and escape what UTF-8 cannot write."""
    writable = name.encode(errors="backslashreplace").decode()
    return unicodedata.normalize("NFC", writable)


def _unreadable_error(path: object, error: OSError) -> InputError:
    return InputError(f"{path} cannot be read: {error.strerror}.")


def _check_file_size(name: object, n_bytes: int) -> None:
    if n_bytes > limits.FILE_BYTES:
        raise InputError(f"{name} is over the limit of {limits.FILE_BYTES:,} bytes. Shrink it.")


def _check_totals(path: Path, n_files: int, n_bytes: int = 0) -> None:
    if n_files > limits.FILES or n_bytes > limits.ARCHIVE_BYTES:
        raise InputError(
            f"{path} is over the limit of {limits.FILES:,} files or, for an archive, "
            f"{limits.ARCHIVE_BYTES:,} bytes unpacked. Use a part of it."
        )
