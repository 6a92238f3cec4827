"""The settings for decoding and framing a picture."""

from typing import Annotated, Literal

from pydantic import Field

from perceptlab.base.settings import Float, Int

Box = tuple[Float, Float, Float, Float]  # left, top, right and bottom, as shares of a picture
Channel = Literal["green", "red", "blue", "grey"]
BitDepth = Annotated[Int, Field(ge=1, le=32)]
ColourProfiles = Literal["convert", "ignore"]  # what to do about a picture's profile or gamma
_Level = Annotated[Int, Field(ge=0, le=255)]
Rgb = tuple[_Level, _Level, _Level]
