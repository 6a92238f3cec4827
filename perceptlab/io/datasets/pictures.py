"""Read a whole data set into framed grey images and an index of them."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.base.notes import CONVERTED, Note
from perceptlab.base.public_names import public_name
from perceptlab.io.datasets import copies
from perceptlab.io.datasets.index import Index
from perceptlab.io.datasets.labelling import Entry, Listing, label_files
from perceptlab.io.datasets.manifests import read_manifest
from perceptlab.io.datasets.members import file_names, list_folder
from perceptlab.io.datasets.settings import ORIGINAL, Source
from perceptlab.io.images import framing
from perceptlab.io.images.decode import Depth, open_picture, was_converted
from perceptlab.io.images.files import Files, open_archive, read_file
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.formats import is_picture
from perceptlab.io.images.masks import open_mask
from perceptlab.io.images.planes import channel

WHITE = 65535
Images = NDArray[np.uint16]  # image x row x column, from 0 to WHITE


def read_dataset(
    source: Source, path: Path, size: int, copy_tolerance: float
) -> tuple[Images, Index]:
    """Return a data set's images, framed to `size` x `size`, and their index.

    `path` is where the source lies on disk, after any download. `copy_tolerance` is an RMS
    difference, out of 255.
    """
    with open_source(source, path) as (listing, files):
        entries = sorted(listing.entries, key=_reading_order)
        if len(entries) * size**2 > limits.SET_PIXELS:
            raise InputError(
                f"{source.place} is over the limit of {limits.SET_PIXELS:,} pixels at the model's "
                "size. Use fewer images, or lower expertise.image_size."
            )
        images = np.empty((len(entries), size, size), np.uint16)
        likenesses = []
        notes = list(listing.notes)
        for i, entry in enumerate(entries):
            picture, inside = read_cropped(source, entry, files, size)
            if was_converted(picture):
                notes.append(Note(source.place, CONVERTED, public_name(entry["name"])))
            plane = channel(picture, "grey")
            likenesses.append(copies.likeness(plane, inside))
            images[i] = (framing.pad_to_square(plane, inside, size) * WHITE).round()
            entry["fingerprint"] = fingerprint(images[i])

    # Changed pictures are not checked, since one composite may be asked about under two labels.
    if source.condition == ORIGINAL:
        near = copies.near_copies(likenesses, copy_tolerance / 255)
        copies.mark_copies(entries, images, source.place, near)
    return images, Index(entries=entries, unused=listing.unused, notes=notes)


def read_colour(source: Source, path: Path, side: int, method: str) -> Iterator[NDArray[np.uint8]]:
    """Yield the images of `read_dataset`, in its order and framing, as `side` x `side` x RGB."""
    with open_source(source, path) as (listing, files):
        for entry in sorted(listing.entries, key=_reading_order):
            yield _read_framed_colour(source, entry, files, side, method)


@contextmanager
def open_source(source: Source, path: Path) -> Iterator[tuple[Listing, Files]]:
    """Give the listing of a manifest, a folder or an archive, and the means to read its files.

    The notes on a folder or a manifest come from the plan instead, so that they rerun nothing.
    """
    files: Files
    if source.kind == "manifest":
        rows, _ = read_manifest(source)
        entries = [row for row in rows if row["condition"] == source.condition]
        files = {name: partial(read_file, Path(name)) for name in file_names(entries)}
        yield Listing(entries, unused={}, notes=[]), files
    elif path.is_dir():
        listing, paths = list_folder(source, path)
        files = {name: partial(read_file, file) for name, file in paths.items()}
        yield listing._replace(notes=[]), files
    else:
        with open_archive(path) as files:
            yield _list_archive(source, files), files


def _list_archive(source: Source, files: Files) -> Listing:
    pictures = []
    others = []
    for name in sorted(files):
        if is_picture(name, partial(_open_in_memory, files[name]), source.place):
            pictures.append(name)
        else:
            others.append(name)
    return label_files(pictures, others, source.pattern, source.mask, source.place)


def _open_in_memory(read: Callable[[], bytes]) -> io.BytesIO:
    return io.BytesIO(read())


def _reading_order(entry: Entry) -> tuple[str, str, str]:
    """This order is the same for a folder, an archive and a manifest of the same pictures."""
    return entry["label"], PurePosixPath(entry["name"]).stem.casefold(), entry["name"]


def _read_framed_colour(
    source: Source, entry: Entry, files: Files, side: int, method: str
) -> NDArray[np.uint8]:
    picture, inside = read_cropped(source, entry, files, side)
    return framing.pad_colour_to_square(picture, inside, side, method)


def read_cropped(
    source: Source, entry: Entry, files: Files, size: int
) -> tuple[Image.Image, framing.Inside]:
    """Return an entry's cropped picture, and where its mask's object is in that.

    The entry gets the file's checksum, as `sha256`.
    """
    data = files[entry["file"]]()
    entry["sha256"] = hashlib.sha256(data).hexdigest()
    if entry["mask"]:
        mask = open_mask(files[entry["mask"]](), f"{source.place}: {entry['mask']}")
        enough = None  # The picture must keep its mask's size.
    else:
        mask = None
        enough = framing.pixels_needed(size, source.crop)

    name = f"{source.place}: {entry['name']}"
    depth = Depth(source.bit_depth, "the data set's `bit_depth`")
    picture = open_picture(data, name, enough, depth=depth, profiles=source.colour_profiles)
    return framing.crop_with_mask(picture, mask, name, source.crop)
