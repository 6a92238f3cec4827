"""A setting that is a colour: a name, a hex code, or red, green and blue."""

from typing import Annotated

from pydantic import BeforeValidator

from perceptlab.io.images.settings import Rgb

_ADVICE = "it should be an opaque colour, such as white, '#808080' or [128, 128, 128]"


def _as_rgb(colour: object) -> object:
    if isinstance(colour, str):
        from PIL import ImageColor  # Few configs need it, and every run reads this file.

        try:
            colour = ImageColor.getrgb(colour)
        except ValueError:
            raise ValueError(_ADVICE) from None
    if not isinstance(colour, list | tuple) or len(colour) != 3:
        raise ValueError(_ADVICE)
    return colour


Colour = Annotated[Rgb, BeforeValidator(_as_rgb)]
