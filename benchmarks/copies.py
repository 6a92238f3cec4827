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
from perceptlab.io.images.decode import Depth, channel, flatten, open_picture


def _jpeg(picture: Image.Image, quality: int = 75) -> Image.Image:
    picture.save(saved := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(saved)


def _scaled(picture: Image.Image, factor: float) -> Image.Image:
    size = round(picture.width * factor), round(picture.height * factor)
    return picture.resize(size, Image.Resampling.BICUBIC)


COPIES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "128-pixel JPEG": lambda own: _jpeg(_scaled(own, 128 / max(own.size))),
    "64-pixel PNG": lambda own: _scaled(own, 64 / max(own.size)),
    "JPEG of quality 50": lambda own: _jpeg(own, 50),
    "mirrored JPEG": lambda own: _jpeg(ImageOps.mirror(own)),
}


def pictures(source: Source) -> list[Image.Image]:
    with files.opened(source.path) as packed:
        entries = label_files(sorted(packed), [], source.pattern, source.mask, source.place).entries
        whole = (open_picture(packed[e["file"]](), e["file"], depth=Depth(16, "")) for e in entries)
        return list(map(flatten, whole))


def likenesses(some: list[Image.Image]) -> list[copies.Likeness]:
    return [copies.likeness(channel(own, "grey")) for own in some]


def morphs(a: Image.Image, b: Image.Image) -> list[Image.Image]:
    """In steps of 2%, which lie far within the tolerance."""
    ends = [own.convert("L").resize((128, 128)) for own in (a, b)]
    return [Image.blend(ends[0], ends[1], step / 50) for step in range(51)]


def main() -> None:
    config = resolve(*(yaml.safe_load(Path(name).read_text()) for name in sys.argv[1:]))
    tolerance = config.expertise.copy_tolerance / 255
    print(
        f"| set | pictures | wrongly joined | of 500 morph steps | missed: {' | '.join(COPIES)} |"
    )
    for name in (config.expertise.faces, *config.expertise.objects):
        source = config.datasets[name].source
        assert source
        originals = likenesses(own := pictures(source))
        count, missed = len(own), []
        for make in COPIES.values():
            found = set(copies.near_copies(originals + likenesses(list(map(make, own))), tolerance))
            missed.append(sum((count + n, n) not in found for n in range(count)))
        series = (likenesses(morphs(own[n], own[-1 - n])) for n in range(10))
        steps = sum(
            len({later for later, _ in copies.near_copies(each, tolerance)}) for each in series
        )
        joined = len(copies.near_copies(originals, tolerance))
        print(f"| {name} | {count} | {joined} | {steps} | {' | '.join(map(str, missed))} |")


if __name__ == "__main__":
    main()
