"""From the files of the user's pictures to the arrays that the models and the measures read."""

from collections.abc import Callable, Iterator, Mapping

from perceptlab.io import arrays
from perceptlab.io.images import framing
from perceptlab.io.images.decode import Depth, open_picture, was_converted
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.masks import open_mask
from perceptlab.io.images.planes import has_transparent_parts
from perceptlab.lab.preference.pictures.settings import Seeing
from perceptlab.lab.preference.pictures.viewer import as_seen


def decode_batch(
    batch: Mapping[str, tuple[str, str]], read_file: Callable[[str], bytes], seeing: Seeing
) -> Iterator[arrays.Group]:
    """Yield each picture's description and planes, one picture at a time.

    `batch` has each picture's file and its mask's, which may be empty, by the picture's checksum.
    """
    depth = Depth(seeing.bit_depth, "cost.bit_depth")
    for checksum, (file, mask_file) in batch.items():
        # A mask may leave only a small part, so a picture with one is decoded at its full size.
        enough_pixels = None if mask_file else framing.pixels_needed(seeing.image_size)
        picture = open_picture(
            read_file(file), file, enough_pixels, depth=depth, profiles=seeing.colour_profiles
        )
        mask = open_mask(read_file(mask_file), mask_file) if mask_file else None
        picture_planes = as_seen(picture, mask, file, seeing)
        description = {
            "name": checksum,
            "file": file,
            "identity": fingerprint(picture_planes["seen"]),
            "shown": True,
            "converted": was_converted(picture),
            "transparency_masked": seeing.background is None and has_transparent_parts(picture),
        }
        yield description, picture_planes
