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
Size = Annotated[Float, Field(ge=0, le=1000)]
Part = Annotated[Float, Field(ge=0, le=1)]
Steps = Sequence[tuple[str, Any]]  # Each change's name and amount, in order.


class Scene(NamedTuple):
    """Lengths are in pixels of `size`, so that a larger front end meets the same change."""

    size: int
    random: Generator


def rotate(
    image: Picture, amount: Annotated[Float, Field(ge=-360, le=360)], scene: Scene
) -> Picture:
    """Degrees anticlockwise. The corners that come into view continue the background."""
    from scipy import ndimage

    rim = np.median(np.r_[image[0], image[-1], image[:, 0], image[:, -1]], axis=0)
    return np.asarray(ndimage.rotate(image - rim, amount, reshape=False, order=1) + rim)


def noise(image: Picture, amount: Size, scene: Scene) -> Picture:
    """The SD of normal noise in brightness."""
    cell = np.arange(len(image)) * scene.size // len(image)
    return image + scene.random.normal(0, amount, (scene.size, scene.size, 1))[cell][:, cell]


def blur(image: Picture, amount: Size, scene: Scene) -> Picture:
    """The SD of a Gaussian, in pixels."""
    from scipy import ndimage

    return np.asarray(ndimage.gaussian_filter(image, amount * len(image) / scene.size, axes=(0, 1)))


def reverse_contrast(image: Picture, amount: bool, scene: Scene) -> Picture:
    return 1 - image if amount else image


def scramble_phase(image: Picture, amount: Part, scene: Scene) -> Picture:
    """Shifts each wave by this share of a random phase, and keeps its amplitude."""
    shift = np.angle(np.fft.rfft2(scene.random.normal(size=image.shape[:2])))[..., None]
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


def checked(change: str, amount: Any) -> Any:
    kind = get_type_hints(CHANGES[change], include_extras=True)["amount"]
    return TypeAdapter(kind, config={"allow_inf_nan": False}).validate_python(amount)


def changed(
    parts: Iterable[NDArray[Any]], steps: Steps, size: int, who: Identity
) -> Iterator[NDArray[Any]]:
    """The parts of a stack of images, grey or in colour, each changed in place."""
    number = 0
    for part in parts:
        white = np.iinfo(part.dtype).max
        for stored in part if steps else ():
            image, number = np.atleast_3d(stored / white), number + 1
            for change, amount in steps:
                image = CHANGES[change](image, amount, Scene(size, stream(*who, change, number)))
            stored[...] = (image.clip(0, 1) * white).round().reshape(stored.shape)
        yield part
