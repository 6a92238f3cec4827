"""The section `expertise.front_end`, and what a job is told of each kind of front end."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from perceptlab.base import limits
from perceptlab.base.digests import files_in
from perceptlab.base.settings import Count, Section, Text
from perceptlab.models.expertise.settings import Gabor


class FrontEnd(Section):
    model: Annotated[
        Text,
        AfterValidator(
            lambda name: name.lower() if name.isalpha() and not Path(name).is_dir() else name
        ),
    ]
    layer: Text | None
    most_values: Annotated[Count, Field(le=limits.INPUTS)]


class BuiltIn(Section):
    model: str
    size: int
    gabor: Gabor


class Pretrained(Section):
    """A timm model in a folder. It is given squares of `side` pixels, resized by `method`."""

    folder: Path
    checksum: str
    layer: str | None
    most_values: int
    side: int
    method: str

    def files(self) -> dict[str, Path]:
        return model_files(self.folder)


def model_files(folder: Path) -> dict[str, Path]:
    """The config and the weights, by their names."""
    endings = "config.json", ".safetensors", ".pth", ".pth.tar", ".bin", ".pt"
    return {name: file for name, file in files_in(folder).items() if name.endswith(endings)}
