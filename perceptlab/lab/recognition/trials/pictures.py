"""Frame the trials' pictures as their data set's were, and find those that were trained on."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.datasets import copies
from perceptlab.io.datasets.labelling import Entry
from perceptlab.io.datasets.pictures import WHITE, open_source, read_cropped
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images import framing
from perceptlab.io.images.files import Files, read_file
from perceptlab.io.images.planes import channel
from perceptlab.lab.recognition.trials.design import Picture
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.models.expertise.settings import Sample


def files_of(pictures: Sequence[Picture]) -> list[Path]:
    return [Path(file) for picture in pictures for file in (picture.file, picture.mask) if file]


def _decode(picture: Picture, source: Source, size: int) -> tuple[Image.Image, framing.Inside]:
    files: Files = {name: partial(read_file, Path(name)) for name in (picture.file, picture.mask)}
    entry = {"name": picture.file, "file": picture.file, "mask": picture.mask}
    return read_cropped(source, entry, files, size)


def frame(
    pictures: Sequence[Picture], source: Source, size: int, colour_method: str | None
) -> Iterator[NDArray[Any]]:
    """Each picture as a stack of one: grey, or in colour if a way of resizing that is given."""
    for picture in pictures:
        image, inside = _decode(picture, source, size)
        if colour_method:
            yield framing.pad_colour_to_square(image, inside, size, colour_method)[np.newaxis]
        else:
            square = framing.pad_to_square(channel(image, "grey"), inside, size)
            yield (square * WHITE).round().astype(np.uint16)[np.newaxis]


def training_entries(entries: list[Entry], sample: Sample, seed: int, dataset: str) -> list[Entry]:
    """Those that the cohort trains on, and their copies within the data set."""
    roles = assign_roles(entries, sample, seed, dataset)
    trained = {
        entry["fingerprint"] for entry, role in zip(entries, roles, strict=True) if role == "train"
    }
    return [entry for entry in entries if entry["fingerprint"] in trained]


def _likeness(image: Image.Image, inside: framing.Inside) -> copies.Likeness:
    return copies.likeness(channel(image, "grey"), inside)


def find_same_files(pictures: Sequence[Picture], trained: Sequence[Entry]) -> set[int]:
    """The places of the pictures whose files have the very bytes of one that was trained on."""
    checksums = {entry.get("sha256") for entry in trained}
    return {
        place
        for place, picture in enumerate(pictures)
        if hashlib.sha256(read_file(Path(picture.file))).hexdigest() in checksums
    }


def find_copies(
    pictures: Sequence[Picture],
    trained: Collection[Entry],
    source: Source,
    path: Path,
    size: int,
    copy_tolerance: float,
) -> set[int]:
    """The places of the pictures that are another saving of one that was trained on.

    `source` is the data set's, and lies at `path`. A copy may have had its crop already, or not.
    """
    with open_source(source, path) as (_, files):
        likenesses = [_likeness(*read_cropped(source, entry, files, size)) for entry in trained]
    places = {}  # by position among the likenesses
    for crop in {source.crop, None}:
        framed = source.model_copy(update={"crop": crop})
        for place, picture in enumerate(pictures):
            with suppress(InputError):  # What is too small for the crop is no copy under it.
                likenesses.append(_likeness(*_decode(picture, framed, size)))
                places[len(likenesses) - 1] = place
    pairs = copies.near_copies(likenesses, copy_tolerance / 255)
    return {places[later] for later, earlier in pairs if earlier < len(trained) <= later}
