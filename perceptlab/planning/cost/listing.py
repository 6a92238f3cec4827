"""Which pictures `cost.images` holds, each with a checksum of itself and its mask."""

import glob
import hashlib
import io
import posixpath
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ, Note
from perceptlab.io.datasets.labelling import find_masks, not_pictures
from perceptlab.io.images import files
from perceptlab.io.images.formats import is_picture
from perceptlab.io.tables.settings import TableSource
from perceptlab.lab.preference.pictures.settings import Columns, Stimulus
from perceptlab.planning.plan import Plan
from perceptlab.planning.user_files import content, user_path, user_table

_ARCHIVE_ENDINGS = ".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz"


class Listing(NamedTuple):
    stimuli: list[tuple[str, Stimulus]]  # each with its checksum
    notes: list[Note]
    archive: Path | None = None  # If there is one, the files are its members.
    manifest_checksum: str = ""


def _masks(pictures: list[str], template: str | None, source: Path) -> dict[str, str]:
    """The mask of each picture that is not a mask itself."""
    fields = {
        name: (posixpath.dirname(name), {"name": PurePosixPath(name).stem}) for name in pictures
    }
    if not template:
        if likely_masks := find_masks(fields, pictures, "masks/{name}.png"):
            raise InputError(
                f"{source} seems to hold masks, such as {min(likely_masks.values())}. Set "
                "cost.mask to 'masks/{name}.png' or, if they are stimuli, rename that folder."
            )
        return {}
    masks = find_masks(fields, pictures, template)
    paired = {*masks, *masks.values()}
    if bare := [name for name in pictures if name not in paired]:
        raise InputError(
            f"{source} has no mask {template} for {list_some(bare)}. Add those, remove any spare "
            "masks, or correct cost.mask."
        )
    return masks


def _by_folder(
    source: Path,
    pictures: list[str],
    other_files: list[str],
    mask_template: str | None,
    locate: Callable[[str], str],
) -> tuple[list[Stimulus], list[Note]]:
    """The stimuli of a folder or an archive. A picture's folder is its condition."""
    if not pictures:
        examples = list_some(other_files, 3) or "none"
        raise InputError(f"{source} holds no pictures. Its files are: {examples}.")
    masks = _masks(pictures, mask_template, source)
    mask_files = set(masks.values())
    names = [name for name in pictures if name not in mask_files]
    root = posixpath.commonpath([posixpath.dirname(name) for name in names])
    stimuli = [
        Stimulus(
            name=name,
            file=locate(name),
            mask=locate(masks[name]) if mask_template else "",
            condition=posixpath.dirname(name).removeprefix(root).strip("/"),
            measures={},
        )
        for name in names
    ]
    return stimuli, not_pictures(other_files, source)


def _archive_members(plan: Plan, archive: Path) -> dict[str, str]:
    """Each picture's checksum, and an empty one for other files. An archive is read just once."""
    store = Path("work/cost/images/archives", content(plan, archive).sha256)
    stored = plan.run.recall(store)
    if stored and stored.get("whole") == digest(stored.get("members")):
        return dict(stored["members"])

    members = {}
    with files.open_archive(archive) as packed:
        for name in sorted(packed):
            data = packed[name]()
            if is_picture(name, partial(io.BytesIO, data), archive):
                members[name] = hashlib.sha256(data).hexdigest()
            else:
                members[name] = ""
    plan.run.remember(store, {"members": members, "whole": digest(members)})
    return members


def _from_manifest(
    manifest: TableSource, mask_template: str | None, columns: Columns
) -> tuple[list[Stimulus], list[Note]]:
    # The readers of tables are slow to import.
    from perceptlab.lab.preference.pictures.manifest import read_stimuli

    if mask_template:
        raise InputError(
            "cost.mask is for a folder or an archive. Give the manifest a `mask` column."
        )
    return read_stimuli(manifest, columns)


def _checksum(plan: Plan, stimulus: Stimulus, archive_members: dict[str, str]) -> str:
    def of_file(name: str) -> str:
        return archive_members.get(name) or content(plan, Path(name)).sha256

    if stimulus.mask:
        return digest([of_file(stimulus.file), of_file(stimulus.mask)])
    return of_file(stimulus.file)


def _count_in_words(stimuli: list[Stimulus]) -> str:
    text = f"{len(stimuli):,} pictures"
    if masked := sum(bool(stimulus.mask) for stimulus in stimuli):
        text += f", {masked:,} with a mask"
    return text


def _check_place(source: TableSource, path: Path) -> None:
    is_archive = path.suffix.lower() in _ARCHIVE_ENDINGS
    if not path.exists():
        matches = [] if is_archive else glob.glob(str(path), recursive=True)
        if not matches:
            raise InputError(
                f"cost.images is {path}, which does not exist. Paths start at {Path.cwd()}."
            )
        first = Path(min(matches))
        if first.is_file() and is_picture(first.name, lambda: first.open("rb"), path):
            raise InputError(
                f"cost.images is {path}, but a pattern there is for manifests. Give the pictures' "
                "folder, or list them in a manifest."
            )
    if (is_archive or path.is_dir()) and source != TableSource(path=source.path):
        raise InputError(
            f"`where`, `missing` and `recode` are for a manifest, but cost.images is {path}. "
            "Remove them, or give the manifest's path, or a pattern such as 'lists/*.csv'."
        )


@cache
def list_pictures(
    plan: Plan, source: TableSource, mask_template: str | None, columns: Columns
) -> Listing:
    """Those of a folder, an archive or a manifest."""
    path = user_path(source.path, "cost.images")
    _check_place(source, path)
    archive = None
    members = {}
    manifest_checksum = ""
    if path.is_dir():
        inside = files.walk(path)
        pictures = files.pictures_in(inside, path)
        other_files = sorted(inside.keys() - pictures)
        stimuli, notes = _by_folder(
            path, pictures, other_files, mask_template, lambda name: str(inside[name])
        )
    elif path.suffix.lower() in _ARCHIVE_ENDINGS:
        archive = path
        members = _archive_members(plan, archive)
        pictures = [name for name, checksum in members.items() if checksum]
        other_files = [name for name, checksum in members.items() if not checksum]
        stimuli, notes = _by_folder(path, pictures, other_files, mask_template, str)
    else:
        manifest = user_table(plan, source, "cost.images")
        manifest_checksum = manifest.sha256
        stimuli, notes = _from_manifest(manifest.source, mask_template, columns)

    return Listing(
        stimuli=[(_checksum(plan, stimulus, members), stimulus) for stimulus in stimuli],
        notes=[Note(str(path), READ, _count_in_words(stimuli)), *notes],
        archive=archive,
        manifest_checksum=manifest_checksum,
    )
