"""The ways in which a cell may spell a picture's file: as a path, an address or a tag."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from bs4 import BeautifulSoup

# Only these are overlooked, since morph0.5 is not morph0, and rose.wav is not rose.png.
_PICTURE_ENDING = re.compile(
    r"\.(png|jpe?g|jfif|jp2|gif|bmp|tiff?|webp|avif|hei[cf]|p[bgpn]m|svg)$", re.IGNORECASE
)
_SPACES_NOT_BETWEEN_DIGITS = re.compile(r"(?<![\d\s])\s+|\s+(?![\d\s])")  # 1 11 is not 11 1.
# What a path starts from: a host, a home folder, a drive, or the root.
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]+://[^/]*|([a-z]:)?/(users|home)/[^/]+|[a-z]:|~|/")


class Location(NamedTuple):
    """Where a spelling says that its file is."""

    origin: str  # empty for a relative path
    folders: tuple[str, ...]

    def agrees_with(self, other: "Location") -> bool:
        """Whether both could be one folder. On two machines, only its own name need be alike."""
        if self.origin == other.origin:
            return self.folders == other.folders
        return self.folders[-1:] == other.folders[-1:] or not (self.folders and other.folders)


def fold(text: str) -> str:
    """One spelling, whatever the letter case, the slashes, and the way of storing accents."""
    return unicodedata.normalize("NFC", text).casefold().replace("\\", "/")


def path_parts(path: str) -> list[str]:
    return [part for part in fold(path).split("/") if part not in ("", ".", "..")]


def locate(path: str) -> Location:
    folded = fold(path)
    start = _ORIGIN.match(folded)
    origin = start.group() if start else ""
    return Location(origin, tuple(path_parts(folded.removeprefix(origin))[:-1]))


def has_picture_ending(text: str) -> bool:
    return bool(_PICTURE_ENDING.search(text))


def without_spaces(text: str) -> str:
    return _SPACES_NOT_BETWEEN_DIGITS.sub("", text)


def without_picture_ending(text: str) -> str:
    return _PICTURE_ENDING.sub("", text)


def _file_in_address(address: str) -> str:
    """An address, less its escapes, and less what follows the file's name."""
    path, _, query = address.partition("#")[0].partition("?")
    if has_picture_ending(path):
        return unquote(path)
    queried = [value for _, value in parse_qsl(query) if has_picture_ending(value)]
    if len(queried) == 1:
        return queried[0]
    return unquote(address)  # In face#2.png, the mark is part of the name.


def files_in(cell: str) -> list[str]:
    """The file in an address, in a list of one, or in each of the cell's <img> tags."""
    if "<img" not in cell.lower():
        return [_file_in_address(cell.strip("[]'\" "))]
    tags = BeautifulSoup(cell, "html.parser").find_all("img", src=True)
    return [_file_in_address(str(tag["src"]).strip()) for tag in tags]
