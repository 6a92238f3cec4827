"""Which pictures `cost.images` holds, each with a checksum of itself and its mask."""

import hashlib
import io
import posixpath
from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError, some
from perceptlab.base.notes import READ, Note
from perceptlab.io.datasets.labelling import find_masks, not_pictures
from perceptlab.io.images import files
from perceptlab.io.images.formats import is_picture
from perceptlab.lab.preference.pictures.settings import Columns, Stimulus
from perceptlab.planning.checksums import read_cache, write_cache
from perceptlab.planning.plan import Plan
from perceptlab.planning.user_files import content

_ARCHIVES = ".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz"


class Listing(NamedTuple):
    stimuli: list[tuple[str, Stimulus]]  # each with its checksum
    notes: list[Note]
    archive: Path | None = None  # If there is one, the files are its members.


def _by_folder(
    pictures: list[str],
    others: list[str],
    mask: str | None,
    place: Callable[[str], str],
    where: Path,
) -> tuple[list[Stimulus], list[Note]]:
    """A picture's folder is its condition."""
    if not pictures:
        raise InputError(f"{where} holds no pictures. Its files are: {some(others, 3) or 'none'}.")
    named = {n: (posixpath.dirname(n), {"name": PurePosixPath(n).stem}) for n in pictures}
    masks = find_masks(named, pictures, mask) if mask else {}
    are_masks = set(masks.values())
    if not mask and (found_masks := find_masks(named, pictures, "masks/{name}.png")):
        raise InputError(
            f"{where} seems to hold masks, such as {min(found_masks.values())}. Set cost.mask to "
            "'masks/{name}.png' or, if they are stimuli, rename that folder."
        )
    pictures = [name for name in pictures if name not in are_masks]
    if mask and (bare := [name for name in pictures if name not in masks]):
        raise InputError(
            f"{where} has no mask {mask} for {some(bare)}. Add those, remove any spare "
            "masks, or correct cost.mask."
        )
    root = posixpath.commonpath([named[name][0] for name in pictures])
    found = [
        Stimulus(
            n,
            place(n),
            (mask and place(masks[n])) or "",
            named[n][0].removeprefix(root).strip("/"),
            {},
        )
        for n in pictures
    ]
    return found, not_pictures(others, where)


def _members(plan: Plan, archive: Path) -> dict[str, str]:
    """Each picture's checksum, and an empty one for other files. An archive is read just once."""
    store = Path("work/cost/images/archives", content(plan, archive).sha256)
    if not (found := read_cache(store)) or found.get("whole") != digest(found.get("members")):
        members = {}
        with files.opened(archive) as packed:
            for name in sorted(packed):
                data = packed[name]()
                pictured = is_picture(name, io.BytesIO(data).__enter__, archive)
                members[name] = hashlib.sha256(data).hexdigest() if pictured else ""
        write_cache(store, found := {"members": members, "whole": digest(members)})
    return dict(found["members"])


@cache
def listing(plan: Plan, path: Path, mask: str | None, columns: Columns) -> Listing:
    archive, members = None, dict[str, str]()
    if path.is_dir():
        inside = files.walk(path)
        pictures = files.pictures_in(inside, path)
        others = sorted(inside.keys() - pictures)
        found, notes = _by_folder(pictures, others, mask, lambda name: str(inside[name]), path)
    elif not path.is_file():
        raise InputError(
            f"cost.images is {path}, which does not exist. Paths start at {Path.cwd()}."
        )
    elif path.suffix.lower() in _ARCHIVES:
        members = _members(plan, archive := path)
        pictures, others = (
            [n for n, own in members.items() if bool(own) == b] for b in (True, False)
        )
        found, notes = _by_folder(pictures, others, mask, str, path)
    else:
        from perceptlab.lab.preference.pictures.manifest import read_manifest

        if mask:
            raise InputError(
                "cost.mask is for a folder or an archive. Give the manifest a `mask` column."
            )
        found, notes = read_manifest(path, columns)

    def checksum(own: Stimulus) -> str:
        each = [members.get(n) or content(plan, Path(n)).sha256 for n in (own.file, own.mask) if n]
        return digest(each) if own.mask else each[0]

    masked = sum(bool(own.mask) for own in found)
    read = Note(
        str(path), READ, f"{len(found):,} pictures" + f", {masked:,} with a mask" * bool(masked)
    )
    return Listing([(checksum(own), own) for own in found], [read, *notes], archive)
