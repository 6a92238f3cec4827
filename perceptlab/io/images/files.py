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
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.images.formats import is_picture

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "@eadir"}
_OUTPUTS = "results", "work"
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)

Files = dict[str, Callable[[], bytes]]


def _is_clutter(part: str) -> bool:
    return part.startswith(".") or part.lower() in _CLUTTER


def walk(folder: Path) -> dict[str, Path]:
    """Every file below `folder` by its relative name, without the clutter that systems leave.

    The workflow's own folders are left out too, so that `.` never takes in its figures.
    """
    own = {os.path.realpath(name) for name in _OUTPUTS}

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

    found = {}
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=refuse):
        here = Path(parent)
        made = _OUTPUTS if ".snakemake" in folders else ()  # By a run in that folder.
        folders[:] = [
            n
            for n in folders
            if not (_is_clutter(n) or n in made or os.path.realpath(here / n) in own)
        ]
        if (
            here != folder
            and here.is_symlink()
            and here.parent.resolve().is_relative_to(here.resolve())
        ):
            raise InputError(f"{here} links to a folder above itself. Remove the link.")
        prefix = "" if here == folder else here.relative_to(folder).as_posix() + "/"
        for name in files:
            if not _is_clutter(name):
                found[_text(prefix + name)] = here / name
        _check_size(folder, len(found), 0)
    return dict(sorted(found.items()))


def _text(name: str) -> str:
    """One spelling for accents, which macOS stores apart, and none that UTF-8 cannot write."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def pictures_in(found: dict[str, Path], where: object) -> list[str]:
    """The names of the files of a folder that are pictures."""
    regular = (name for name, file in found.items() if file.is_file() or not file.exists())
    return [name for name in regular if is_picture(name, partial(open_file, found[name]), where)]


def read_file(path: Path) -> bytes:
    try:
        _check_file(path, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _check_file(name: object, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"{name} is over the limit of {limits.FILE_BYTES:,} bytes. Shrink it.")


def _check_size(path: Path, files: int, size: int) -> None:
    if files > limits.FILES or size > limits.ARCHIVE_BYTES:
        raise InputError(
            f"{path} is over the limit of {limits.FILES:,} files or, for an archive, "
            f"{limits.ARCHIVE_BYTES:,} bytes unpacked. Use a part of it."
        )


def _member_name(archive: Path, stored: str) -> str | None:
    name = PurePosixPath(stored.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts:
        raise InputError(f"{archive} holds {stored}, a path outside the archive. Pack it again.")
    return None if any(map(_is_clutter, name.parts)) else _text(str(name))


def _zip_files(path: Path, archive: zipfile.ZipFile) -> Files:
    def read(member: zipfile.ZipInfo) -> bytes:
        _check_file(f"{member.filename} in {path}", member.file_size)
        try:
            return archive.read(member)
        except RuntimeError as error:  # A password, or a compression that Python lacks.
            raise InputError(f"{path} cannot be read ({error}). Unpack it first.") from None

    def stored(member: zipfile.ZipInfo) -> str:
        with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so.
            return member.filename.encode("cp437").decode()
        return member.filename

    members = [member for member in archive.infolist() if not member.is_dir()]
    _check_size(path, len(members), sum(member.file_size for member in members))
    return {name: partial(read, m) for m in members if (name := _member_name(path, stored(m)))}


def _tar_files(path: Path, spool: IO[bytes]) -> Files:
    # A compressed tar reads well only from front to back, so its files go to one flat spool.
    def read(start: int, size: int) -> bytes:
        spool.seek(start)
        return spool.read(size)

    files: Files = {}
    with tarfile.open(path) as archive:
        for count, member in enumerate(archive, start=1):
            _check_size(path, count, member.offset_data + member.size)
            if member.isdir() or not (name := _member_name(path, member.name)):
                continue
            if not member.isfile() or not (content := archive.extractfile(member)):
                raise InputError(f"{path} holds a link, {name}. Pack the file itself instead.")
            _check_file(f"{name} in {path}", member.size)
            files[name] = partial(read, spool.tell(), member.size)
            shutil.copyfileobj(content, spool)
    return files


@contextmanager
def opened(path: Path) -> Iterator[Files]:
    """A function that reads each file of a zip or tar, by the file's name."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield _zip_files(path, archive)
        else:
            with tempfile.TemporaryFile() as spool:
                yield _tar_files(path, spool)
    except _DAMAGE:
        raise InputError(
            f"{path} is not a whole zip or tar archive. Get it again, or unpack it and point the "
            "config at the folder."
        ) from None
