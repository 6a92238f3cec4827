"""The settings for decoding and framing a picture."""

from typing import Annotated, Literal

from pydantic import Field

from perceptlab.base.settings import Float, Int

Box = tuple[Float, Float, Float, Float]
Channel = Literal["green", "red", "blue", "grey"]
BitDepth = Annotated[Int, Field(ge=1, le=32)]
