"""Changes to a test image. To add one, write a function and enter it in CHANGES.

An image is row x column x channel, from 0 to 1. The type of `amount` is what the config may hold.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple, get_type_hints

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter

from perceptlab.base.settings import Float
from perceptlab.base.streams import Identity, stream

Picture = NDArray[np.float64]
Sd = Annotated[Float, Field(ge=0, le=1000)]
Fraction = Annotated[Float, Field(ge=0, le=1)]
Degrees = Annotated[Float, Field(ge=-360, le=360)]
Steps = Sequence[tuple[str, Any]]  # Each change's name and amount, in order.


class Scene(NamedTuple):
    """Lengths are in pixels of `size`, so that a larger front end meets the same change."""

    size: int
    random: Generator


def rotate(image: Picture, amount: Degrees, scene: Scene) -> Picture:
    """Degrees anticlockwise. The corners that come into view continue the background."""
    from scipy import ndimage

    rim = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    background = np.median(rim, axis=0)
    rotated = ndimage.rotate(image - background, amount, reshape=False, order=1)
    return np.asarray(rotated + background)


def noise(image: Picture, amount: Sd, scene: Scene) -> Picture:
    """The SD of normal noise in brightness."""
    grain = scene.random.normal(0, amount, (scene.size, scene.size, 1))
    cell_of_pixel = np.arange(len(image)) * scene.size // len(image)
    return image + grain[cell_of_pixel][:, cell_of_pixel]


def blur(image: Picture, amount: Sd, scene: Scene) -> Picture:
    """The SD of a Gaussian, in pixels."""
    from scipy import ndimage

    sd = amount * len(image) / scene.size
    return np.asarray(ndimage.gaussian_filter(image, sd, axes=(0, 1)))


def reverse_contrast(image: Picture, amount: bool, scene: Scene) -> Picture:
    return 1 - image if amount else image


def scramble_phase(image: Picture, amount: Fraction, scene: Scene) -> Picture:
    """Shifts each wave by this share of a random phase, and keeps its amplitude."""
    white_noise = scene.random.normal(size=image.shape[:2])
    shift = np.angle(np.fft.rfft2(white_noise))[..., None]
    # Waves that are their own mirror image can only change sign, and the mean must not.
    shift[np.isclose(np.abs(shift), np.pi)] = 0
    spectrum = np.fft.rfft2(image, axes=(0, 1)) * np.exp(1j * amount * shift)
    return np.fft.irfft2(spectrum, image.shape[:2], axes=(0, 1))


def mirror(image: Picture, amount: bool, scene: Scene) -> Picture:
    return image[:, ::-1] if amount else image


CHANGES: dict[str, Callable[[Picture, Any, Scene], Picture]] = {
    "rotate": rotate,
    "noise": noise,
    "blur": blur,
    "reverse_contrast": reverse_contrast,
    "scramble_phase": scramble_phase,
    "mirror": mirror,
}


def validate_amount(change: str, amount: object) -> Any:
    """The amount as the type that this change declares. Raises pydantic's ValidationError."""
    amount_type = get_type_hints(CHANGES[change], include_extras=True)["amount"]
    return TypeAdapter(amount_type, config={"allow_inf_nan": False}).validate_python(amount)


def _change_in_place(
    pixels: NDArray[np.unsignedinteger], steps: Steps, size: int, identity: Identity, number: int
) -> None:
    """Apply the steps to the image with this `number`, each with a random stream of its own."""
    white = np.iinfo(pixels.dtype).max
    image = np.atleast_3d(pixels / white)
    for change, amount in steps:
        scene = Scene(size, stream(*identity, change, number))
        image = CHANGES[change](image, amount, scene)
    pixels[...] = (image.clip(0, 1) * white).round().reshape(pixels.shape)


def apply_changes(
    parts: Iterable[NDArray[np.unsignedinteger]], steps: Steps, size: int, identity: Identity
) -> Iterator[NDArray[np.unsignedinteger]]:
    """The parts of a stack of images, grey or in colour, each changed in place."""
    first_number = 1
    for part in parts:
        if steps:
            for number, pixels in enumerate(part, start=first_number):
                _change_in_place(pixels, steps, size, identity, number)
        first_number += len(part)
        yield part
