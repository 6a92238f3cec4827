"""The numbered patterns of an experiment, as picture files and as the models see them."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from perceptlab.base.streams import stream
from perceptlab.io import arrays
from perceptlab.io.images import framing
from perceptlab.io.images.settings import ColourProfiles
from perceptlab.papers.cost import designs, stimuli
from perceptlab.papers.cost.settings import Geometry

_MM_PER_INCH = 25.4


class Pattern(NamedTuple):
    name: str
    picture: Image.Image
    shown: bool  # whether the figures show how the models rebuild it

    def save(self, folder: Path, width_mm: float) -> None:
        """Write a PNG file that prints at this width."""
        dpi = self.picture.width / width_mm * _MM_PER_INCH
        self.picture.save(folder / f"{self.name}.png", dpi=(dpi, dpi), compress_level=1)

    def as_seen(self, size: int) -> arrays.Group:
        """The green channel at the models' size, described as the scoring job expects."""
        description = {
            "name": self.name,
            "file": self.name,
            "identity": self.name,
            "shown": self.shown,
        }
        return description, {
            "seen": framing.resize_to_area(self.picture, None, self.name, "green", size)
        }


def draw_pattern(
    geometry: Geometry, condition: str, index: int, pixels: int, seed: int, profiles: ColourProfiles
) -> Pattern:
    """Draw one of a condition's patterns from its own random stream."""
    name = designs.pattern_name(condition, index)
    picture = stimuli.draw(geometry, condition, pixels, stream(seed, "stimulus", name), profiles)
    return Pattern(name, picture, shown=index == 0)
