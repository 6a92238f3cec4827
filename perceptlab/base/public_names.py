"""Names for files and addresses that can go on a page. Give these only what is known to be one."""

import os
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from perceptlab.base.digests import digest

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
# A drive, or timm's "local-dir:", may come before a path.
_PREFIX = re.compile(r"^(local-dir:|[A-Za-z]:(?=/))+")
_FOLDERS_OF_HOMES = "/home", "/Users"
_ARCHIVE_ENDINGS = ".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz"
_TAG_LENGTH = 8


def _plain(path: str) -> str:
    return _PREFIX.sub("", path.replace("\\", "/"))


def is_private(path: str) -> bool:
    """Whether a path tells of folders outside the one that it starts from."""
    plain = _plain(path)
    return plain.startswith(("/", "~")) or ".." in plain.split("/")


def _normalised(path: str) -> PurePosixPath:
    return PurePosixPath(posixpath.normpath(os.path.expanduser(_plain(path))))


def last_part(path: str) -> str:
    """The name of a file or a folder. A home folder has none, since it is named after a person."""
    place = _normalised(path)
    is_home = str(place) == Path.home().as_posix() or str(place.parent) in _FOLDERS_OF_HOMES
    is_unknown_home = len(place.parts) == 1 and place.name.startswith("~")
    return "" if is_home or is_unknown_home else place.name


def _tag(text: str) -> str:
    """What tells apart two places that end alike."""
    return digest(text)[:_TAG_LENGTH]


def _public_address(url: str) -> str:
    """A token may be in any part but the host, so the last part stays only if it is a file's."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return f"… ({_tag(url)})"
    host = parts.netloc.rpartition("@")[2]
    # The tag leaves the password out, or guesses could be checked against it.
    tag = _tag(f"{host}{parts.path}?{parts.query}")
    if "@" in parts.path + parts.query + parts.fragment:
        return f"{parts.scheme}://… ({tag})"  # A password with a slash in it looks like the host.
    name = posixpath.basename(parts.path.partition(";")[0])
    if not name.lower().endswith(_ARCHIVE_ENDINGS):
        return f"{parts.scheme}://{host}/… ({tag})"
    return f"{parts.scheme}://{host}/…/{name} ({tag})"


def public_name(place: str) -> str:
    """A path or an address, less its private parts, as in "…/ratings.csv (3fa2c19b)"."""
    if _ADDRESS.match(place):
        return _public_address(place)
    if not is_private(place):
        return place
    return f"…/{last_part(place)} ({_tag(str(_normalised(place)))})"


def short_public_names(paths: Iterable[str]) -> dict[str, str]:
    """Names for files that are listed together, by their paths. They survive a move of the files.

    A private path gives just its last part. If two names would then be alike, each private folder
    gets a number, as in "folder 2/rose.png".
    """
    names = {path: posixpath.basename(path) if is_private(path) else path for path in paths}
    if len(set(names.values())) == len(names):
        return names

    private_paths = list(filter(is_private, names))
    folders = sorted({posixpath.dirname(path) for path in private_paths})
    numbers = {folder: number for number, folder in enumerate(folders, start=1)}
    digits = len(str(len(folders)))
    for path in private_paths:
        folder, file_name = posixpath.split(path)
        names[path] = f"folder {numbers[folder]:0{digits}}/{file_name}"
    return names
