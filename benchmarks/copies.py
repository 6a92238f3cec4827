"""Both errors of the search for copies, on the data sets of a config that gives their paths.

python -m benchmarks.copies presets/real.yaml paths.yaml
"""

import io
import sys
from collections.abc import Callable
from pathlib import Path

import yaml
from PIL import Image, ImageOps

from perceptlab.config.resolving import resolve
from perceptlab.io.datasets import copies
from perceptlab.io.datasets.labelling import label_files
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images import files
from perceptlab.io.images.decode import Depth, open_picture
from perceptlab.io.images.planes import channel, flatten

_MORPH_SERIES = 10
_MORPH_STEPS = 50  # Steps of 2% lie far within the tolerance.
_MORPH_SIZE = (128, 128)


def _as_jpeg(picture: Image.Image, quality: int = 75) -> Image.Image:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return Image.open(file)


def _scale(picture: Image.Image, longest_side: int) -> Image.Image:
    factor = longest_side / max(picture.size)
    size = (round(picture.width * factor), round(picture.height * factor))
    return picture.resize(size, Image.Resampling.BICUBIC)


_WAYS_TO_COPY: dict[str, Callable[[Image.Image], Image.Image]] = {
    "128-pixel JPEG": lambda picture: _as_jpeg(_scale(picture, 128)),
    "64-pixel PNG": lambda picture: _scale(picture, 64),
    "JPEG of quality 50": lambda picture: _as_jpeg(picture, quality=50),
    "mirrored JPEG": lambda picture: _as_jpeg(ImageOps.mirror(picture)),
}


def _load_pictures(source: Source) -> list[Image.Image]:
    pictures = []
    with files.open_archive(source.path) as readers:
        labelling = label_files(sorted(readers), [], source.pattern, source.mask, source.place)
        for entry in labelling.entries:
            name = entry["file"]
            content = readers[name]()
            pictures.append(flatten(open_picture(content, name, depth=Depth(16, ""))))
    return pictures


def _likenesses(pictures: list[Image.Image]) -> list[copies.Likeness]:
    return [copies.likeness(channel(picture, "grey")) for picture in pictures]


def _morph(first: Image.Image, last: Image.Image) -> list[Image.Image]:
    first = first.convert("L").resize(_MORPH_SIZE)
    last = last.convert("L").resize(_MORPH_SIZE)
    return [Image.blend(first, last, step / _MORPH_STEPS) for step in range(_MORPH_STEPS + 1)]


def _count_joined_morphs(pictures: list[Image.Image], tolerance: float) -> int:
    """How many steps of morphs between the pictures are taken for copies of an earlier step."""
    joined = 0
    for i in range(_MORPH_SERIES):
        series = _likenesses(_morph(pictures[i], pictures[-1 - i]))
        joined += len({later for later, _ in copies.near_copies(series, tolerance)})
    return joined


def _count_missed(
    originals: list[copies.Likeness], copied: list[copies.Likeness], tolerance: float
) -> int:
    """How many of the copies are not joined to their originals."""
    joined_pairs = set(copies.near_copies(originals + copied, tolerance))
    true_pairs = {(len(originals) + i, i) for i in range(len(originals))}
    return len(true_pairs - joined_pairs)


def _print_errors(name: str, pictures: list[Image.Image], tolerance: float) -> None:
    originals = _likenesses(pictures)
    wrongly_joined = len(copies.near_copies(originals, tolerance))
    cells = [name, len(pictures), wrongly_joined, _count_joined_morphs(pictures, tolerance)]
    for make_copy in _WAYS_TO_COPY.values():
        copied = _likenesses([make_copy(picture) for picture in pictures])
        cells.append(_count_missed(originals, copied, tolerance))
    print(f"| {' | '.join(str(cell) for cell in cells)} |")


def main() -> None:
    layers = [yaml.safe_load(Path(name).read_text()) for name in sys.argv[1:]]
    config = resolve(*layers)
    tolerance = config.expertise.copy_tolerance / 255

    steps = _MORPH_SERIES * _MORPH_STEPS
    ways = " | ".join(_WAYS_TO_COPY)
    print(f"| set | pictures | wrongly joined | of {steps} morph steps | missed: {ways} |")
    for name in (config.expertise.faces, *config.expertise.objects):
        source = config.datasets[name].source
        assert source
        _print_errors(name, _load_pictures(source), tolerance)


if __name__ == "__main__":
    main()
