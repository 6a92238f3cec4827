"""results/expertise/networks.npz: a header, each data set's PCA, and then the saved networks."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from perceptlab.base.settings import Section
from perceptlab.io import arrays
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images.settings import Box
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling


class Trained(Section):
    """One data set, as the networks know it."""

    classes: list[str]
    pictured: bool
    inputs: int
    crop: Box | None
    bit_depth: int | None


class Header(Section):
    format: int = 1
    front_end: BuiltIn | Pretrained
    scaling: Scaling
    datasets: dict[str, Trained]  # with the faces first


def described(category: Category, source: Source) -> Trained:
    return Trained(
        classes=category.classes.tolist(),
        pictured=source.kind != "features",
        inputs=category.inputs.shape[1],
        crop=source.crop,
        bit_depth=source.bit_depth,
    )


def save(
    path: Path, header: Header, projections: Sequence[Projection | None], batches: Sequence[Path]
) -> None:
    fitted: Iterator[Any] = ((None, own._asdict() if own else {}) for own in projections)
    first: arrays.Group = header.model_dump(mode="json"), {}
    arrays.save(path, chain([first], fitted, chain.from_iterable(map(arrays.load, batches))))


def load(path: Path) -> tuple[Header, dict[str, Projection | None], Iterator[arrays.Group]]:
    groups = arrays.load(path)
    header = Header.model_validate(next(groups)[0])
    fitted = [Projection(**own) if own else None for _, own in islice(groups, len(header.datasets))]
    return header, dict(zip(header.datasets, fitted, strict=True)), groups
