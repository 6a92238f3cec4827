"""Read a whole data set into framed grey images and an index of them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray

from perceptlab import limits
from perceptlab.errors import InputError
from perceptlab.images import files
from perceptlab.images.copies import mark_copies
from perceptlab.images.decode import open_picture
from perceptlab.images.framing import OVERSAMPLE, padded_grey
from perceptlab.images.labelling import Entry, label_files
from perceptlab.images.settings import Source
from perceptlab.tables.labelled import read_manifest

WHITE = 65535
Images = NDArray[np.uint16]


@contextmanager
def _listed(source: Source, path: Path) -> Iterator[tuple[list[Entry], list[str], files.Files]]:
    if source.kind == "manifest":
        entries = read_manifest(path)
        names = [entry[column] for entry in entries for column in ("file", "mask")]
        yield entries, [], {name: partial(files.read_file, Path(name)) for name in names}
    else:
        with files.opened(path) as found:
            naming = source.pattern, source.mask, source.place
            yield *label_files(sorted(found), *naming), found


def read_dataset(
    source: Source, path: Path, size: int, copy_tolerance: float
) -> tuple[Images, dict[str, object]]:
    """The images, and an index with their entries and the pictures that were left unused.

    `path` is where the source lies on disk, after any download.
    """
    where, (left, top, right, bottom) = source.place, source.crop or (0, 0, 1, 1)
    enough = round(size * OVERSAMPLE / min(right - left, bottom - top))
    with _listed(source, path) as (entries, unused, found):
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
        for i, entry in enumerate(entries):
            name, data = f"{where}: {entry['name']}", found[entry["file"]]()
            mask = None
            if entry["mask"]:
                mask = open_picture(found[entry["mask"]](), f"{where}: {entry['mask']}")
            picture = open_picture(data, name, None if mask else enough)
            images[i] = (padded_grey(picture, mask, size, name, source.crop) * WHITE).round()
            entry["sha256"] = hashlib.sha256(data).hexdigest()
    mark_copies(entries, images, copy_tolerance / 255 * WHITE, where)
    return images, {"entries": entries, "unused": unused}
