"""Tell pictures from other files by their content."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import IO

from perceptlab.base.errors import InputError

# Files with these endings count as pictures unopened, so that a damaged one is refused.
_USUAL = (
    ".png",
    ".jpg",
    ".jpeg",
    ".tif",
    ".tiff",
    ".bmp",
    ".gif",
    ".webp",
    ".heic",
    ".pgm",
    ".ppm",
)
# Pillow would open just the small preview inside these.
_RAW = (".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".pef", ".raf", ".rw2", ".srw")
# Pillow knows these, but they are no still pictures, or it would run another program on them.
_NOT_PICTURES = {"BUFR", "EPS", "GRIB", "HDF5", "IMT", "IPTC", "MPEG", "WMF"}
TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


@cache
def readable() -> list[str]:
    """Pillow's names for the formats that we read."""
    import pillow_heif
    from PIL import Image

    Image.init()
    pillow_heif.register_heif_opener()
    return [name for name in Image.ID if name not in _NOT_PICTURES]


def is_picture(name: str, opener: Callable[[], IO[bytes]], where: object) -> bool:
    if name.lower().endswith(_RAW):
        raise InputError(
            f"{where}: {name} is a camera's raw file. Save it as TIFF or PNG, or remove it."
        )
    if name.lower().endswith(_USUAL):
        return True
    from PIL import Image

    known = readable()
    with opener() as file, suppress(Exception):  # Each plugin has its own way to turn a file down.
        if file.read(4) not in TIFF_STARTS:  # Pillow opens only some of those.
            with suppress(Image.DecompressionBombError):
                Image.open(file, formats=known)
        return True
    return False
