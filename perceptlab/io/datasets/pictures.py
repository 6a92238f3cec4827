"""Read a whole data set into framed grey images and an index of them."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.datasets import copies
from perceptlab.io.datasets.labelling import Entry, Listing, label_files
from perceptlab.io.datasets.manifests import read_manifest
from perceptlab.io.datasets.members import list_folder
from perceptlab.io.datasets.settings import ORIGINAL, Source
from perceptlab.io.images import files
from perceptlab.io.images.decode import Depth, open_picture
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.formats import is_picture
from perceptlab.io.images.framing import cropped, enough, grey_and_object, padded, padded_colour
from perceptlab.io.images.masks import open_mask

WHITE = 65535
Images = NDArray[np.uint16]


def _in_memory(read: Callable[[], bytes]) -> io.BytesIO:
    return io.BytesIO(read())


@contextmanager
def _listed(source: Source, path: Path) -> Iterator[tuple[Listing, files.Files]]:
    """The notes on a folder or a manifest come from the plan, so that they rerun nothing."""
    if source.kind == "manifest":
        entries = [row for row in read_manifest(source)[0] if row["condition"] == source.condition]
        names = [entry[column] for entry in entries for column in ("file", "mask")]
        yield (
            Listing(entries, {}, []),
            {name: partial(files.read_file, Path(name)) for name in names},
        )
    elif path.is_dir():
        listing, found = list_folder(source, path)
        yield (
            listing._replace(notes=[]),
            {name: partial(files.read_file, own) for name, own in found.items()},
        )
    else:
        with files.opened(path) as packed:
            pictures = [
                n
                for n in sorted(packed)
                if is_picture(n, partial(_in_memory, packed[n]), source.place)
            ]
            others = sorted(packed.keys() - pictures)
            yield label_files(pictures, others, source.pattern, source.mask, source.place), packed


def _in_order(entries: list[Entry]) -> list[Entry]:
    """This order is the same for a folder, an archive and a manifest of the same pictures."""
    return sorted(
        entries, key=lambda e: (e["label"], PurePosixPath(e["name"]).stem.casefold(), e["name"])
    )


def _opened(
    source: Source, entry: Entry, found: files.Files, size: int
) -> tuple[Image.Image, Image.Image | None, str]:
    """The picture, its mask, and its name for messages. The entry gets the file's checksum."""
    where, least = source.place, enough(size, source.crop)
    name, mask, data = f"{where}: {entry['name']}", None, found[entry["file"]]()
    if entry["mask"]:
        mask = open_mask(found[entry["mask"]](), f"{where}: {entry['mask']}")
    entry["sha256"] = hashlib.sha256(data).hexdigest()
    depth = Depth(source.bit_depth, "the data set's `bit_depth`")
    return open_picture(data, name, None if mask else least, depth=depth), mask, name


def read_dataset(
    source: Source, path: Path, size: int, copy_tolerance: float
) -> tuple[Images, dict[str, Any]]:
    """The images, and an index with their entries, the pictures left unused, and notes.

    `path` is where the source lies on disk, after any download.
    """
    with _listed(source, path) as ((entries, unused, notes), found):
        if len(entries := _in_order(entries)) * size**2 > limits.SET_PIXELS:
            raise InputError(
                f"{source.place} is over the limit of {limits.SET_PIXELS:,} pixels at the model's "
                "size. Use fewer images, or lower expertise.image_size."
            )
        images = np.empty((len(entries), size, size), np.uint16)
        likenesses = []
        for i, entry in enumerate(entries):
            plane, inside = grey_and_object(*_opened(source, entry, found, size), source.crop)
            likenesses.append(copies.likeness(plane, inside))
            images[i] = (padded(plane, inside, size) * WHITE).round()
            entry["fingerprint"] = fingerprint(images[i])
    if source.condition == ORIGINAL:  # One composite may be asked about under two labels.
        near = copies.near_copies(likenesses, copy_tolerance / 255)
        copies.mark_copies(entries, images, source.place, near)
    return images, {"entries": entries, "unused": unused, "notes": notes}


def read_colour(source: Source, path: Path, side: int, method: str) -> Iterator[NDArray[np.uint8]]:
    """The same images in the same order and framing, as row x column x RGB."""
    with _listed(source, path) as (listing, found):
        for entry in _in_order(listing.entries):
            yield padded_colour(
                *cropped(*_opened(source, entry, found, side), source.crop), side, method
            )
