"""The section `expertise.front_end`, and what a job is told of each kind of front end."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from perceptlab.base import limits
from perceptlab.base.digests import files_in
from perceptlab.base.settings import Count, Section, Text
from perceptlab.models.expertise.settings import Gabor

_MODEL_FILE_ENDINGS = ("config.json", ".safetensors", ".pth", ".pth.tar", ".bin", ".pt")


def _lower_unless_folder(name: str) -> str:
    """A plain word, such as Gabor, may be written in any case. A folder's name keeps its case."""
    if name.isalpha() and not Path(name).is_dir():
        return name.lower()
    return name


class FrontEnd(Section):
    model: Annotated[Text, AfterValidator(_lower_unless_folder)]
    layer: Text | None
    most_values: Annotated[Count, Field(le=limits.INPUTS)]


class BuiltIn(Section):
    """A front end that needs no weights. It is given grey squares of `size` pixels."""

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
    files = files_in(folder)
    return {name: file for name, file in files.items() if name.endswith(_MODEL_FILE_ENDINGS)}
