"""Tell pictures from other files by their content."""

from collections.abc import Callable
from functools import cache
from typing import IO

from perceptlab.base.errors import InputError

# Files with these endings count as pictures unopened, so that a damaged one is refused.
_PICTURE_ENDINGS = (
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
_RAW_ENDINGS = (".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".pef", ".raf", ".rw2", ".srw")
# Pillow knows these, but they are no still pictures, or it would run another program on them.
_EXCLUDED_FORMATS = {"BUFR", "EPS", "GRIB", "HDF5", "IMT", "IPTC", "MPEG", "WMF"}
TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


@cache
def readable_formats() -> list[str]:
    """Return Pillow's names for the formats that we read."""
    import pillow_heif
    from PIL import Image

    Image.init()
    pillow_heif.register_heif_opener()
    return [name for name in Image.ID if name not in _EXCLUDED_FORMATS]


def is_picture(name: str, opener: Callable[[], IO[bytes]], where: object) -> bool:
    """Tell by the file's ending or, failing that, by the content that `opener` gives.

    `where` names the folder or archive in messages.
    """
    if name.lower().endswith(_RAW_ENDINGS):
        raise InputError(
            f"{where}: {name} is a camera's raw file. Save it as TIFF or PNG, or remove it."
        )
    if name.lower().endswith(_PICTURE_ENDINGS):
        return True
    with opener() as file:
        return _holds_picture(file)


def _holds_picture(file: IO[bytes]) -> bool:
    from PIL import Image

    formats = readable_formats()
    try:
        if file.read(4) in TIFF_SIGNATURES:  # Pillow opens only some TIFFs.
            return True
        Image.open(file, formats=formats)
    except Image.DecompressionBombError:  # It is a picture, which decoding will refuse.
        return True
    except Exception:  # Each plugin has its own way to turn a file down.
        return False
    return True
