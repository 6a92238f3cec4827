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

from perceptlab import limits
from perceptlab.errors import InputError
from perceptlab.images import copies, files
from perceptlab.images.decode import Depth, open_picture
from perceptlab.images.formats import is_picture
from perceptlab.images.framing import OVERSAMPLE, grey_and_object, padded
from perceptlab.images.labelling import Listing, label_files
from perceptlab.images.masks import open_mask
from perceptlab.images.members import list_folder
from perceptlab.images.settings import Source
from perceptlab.tables.labelled import read_manifest

WHITE = 65535
Images = NDArray[np.uint16]


def _in_memory(read: Callable[[], bytes]) -> io.BytesIO:
    return io.BytesIO(read())


@contextmanager
def _listed(source: Source, path: Path) -> Iterator[tuple[Listing, files.Files]]:
    if source.kind == "manifest":
        entries, notes = read_manifest(source)
        names = [entry[column] for entry in entries for column in ("file", "mask")]
        yield (
            Listing(entries, {}, notes),
            {name: partial(files.read_file, Path(name)) for name in names},
        )
    elif path.is_dir():
        listing, found = list_folder(source, path)
        # A folder's notes come from the plan, so that a stray file reruns nothing.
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


def read_dataset(
    source: Source, path: Path, size: int, copy_tolerance: float
) -> tuple[Images, dict[str, Any]]:
    """The images, and an index with their entries, the pictures left unused, and notes.

    `path` is where the source lies on disk, after any download.
    """
    where, (left, top, right, bottom) = source.place, source.crop or (0, 0, 1, 1)
    enough = round(size * OVERSAMPLE / min(right - left, bottom - top))
    depth = Depth(source.bit_depth, "the data set's `bit_depth`")
    with _listed(source, path) as ((entries, unused, notes), found):
        # This order is the same for a folder, an archive and a manifest of the same pictures.
        entries.sort(
            key=lambda e: (e["label"], PurePosixPath(e["name"]).stem.casefold(), e["name"])
        )
        if len(entries) * size**2 > limits.SET_PIXELS:
            raise InputError(
                f"{where} is over the limit of {limits.SET_PIXELS:,} pixels at the model's size. "
                "Use fewer images, or lower expertise.image_size."
            )
        images = np.empty((len(entries), size, size), np.uint16)
        likenesses = []
        for i, entry in enumerate(entries):
            name, mask = f"{where}: {entry['name']}", None
            if entry["mask"]:
                mask = open_mask(found[entry["mask"]](), f"{where}: {entry['mask']}")
            picture = open_picture(
                data := found[entry["file"]](), name, None if mask else enough, depth=depth
            )
            plane, inside = grey_and_object(picture, mask, name, source.crop)
            likenesses.append(copies.likeness(plane, inside))
            images[i] = (padded(plane, inside, size) * WHITE).round()
            entry["sha256"] = hashlib.sha256(data).hexdigest()
    copies.mark_copies(entries, images, where, copies.near_copies(likenesses, copy_tolerance / 255))
    return images, {"entries": entries, "unused": unused, "notes": notes}
