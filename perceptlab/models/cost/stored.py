"""Score a picture that an earlier job stored, and keep what the figures show of it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from perceptlab.base.errors import prefix_errors
from perceptlab.io import arrays
from perceptlab.models.cost.scoring import score_readings, typical_fits
from perceptlab.models.cost.settings import CostModel


class ScoredPicture(NamedTuple):
    file: str
    rows: list[dict[str, object]]  # one for each reading, model and start
    example: arrays.Group | None  # None for a picture that no figure shows


def score_picture(
    picture: arrays.Group, readings: Mapping[str, CostModel], starts: int, seed: int
) -> ScoredPicture:
    """Score the picture under each named reading. Its example comes from the first of them.

    The picture's description has its `name`, `file` and `identity`, and whether it is `shown`.
    Its array `seen` is what the models see.
    """
    description, planes = picture
    image = planes["seen"]
    identity = (seed, description["identity"])
    models = list(readings.values())
    with prefix_errors(description["file"]):
        rows_by_reading = list(score_readings(image, starts, identity, models))

    rows: list[dict[str, object]] = []
    for reading, reading_rows in zip(readings, rows_by_reading, strict=True):
        for row in reading_rows:
            rows.append({"image": description["name"], **row, "reading": reading})
    if not description["shown"]:
        return ScoredPicture(description["file"], rows, example=None)

    example_planes = {name: plane for name, plane in planes.items() if name != "colour"}
    for fit in typical_fits(image, rows_by_reading[0], identity, models[0]):
        example_planes[f"{fit.model}_error"] = fit.error.astype(np.float16)
        example_planes[f"{fit.model}_features"] = fit.features
    return ScoredPicture(description["file"], rows, example=(description["name"], example_planes))
