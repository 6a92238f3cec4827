"""results/expertise/networks.npz: a header, each data set's PCA, and then the saved networks."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perceptlab.base.settings import Section
from perceptlab.io import arrays
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images.settings import Box, ColourProfiles
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling


class TrainedDataset(Section):
    """One data set, as the networks know it."""

    classes: list[str]
    pictured: bool
    inputs: int
    crop: Box | None
    bit_depth: int | None
    masked: bool = False  # The files of release 0.2.0 do not say.


class Header(Section):
    """How a picture becomes the networks' inputs, and what their outputs stand for."""

    format: int = 1
    front_end: BuiltIn | Pretrained
    scaling: Scaling
    colour_profiles: ColourProfiles = "ignore"  # as in release 0.2.0, whose files do not say
    datasets: dict[str, TrainedDataset]  # with the faces first


class Bundle(NamedTuple):
    header: Header
    projections: dict[str, Projection | None]  # None where features are used as given
    networks: Iterator[arrays.Group]  # still packed, and read as they are asked for


def describe_dataset(category: Category, source: Source, masked: bool) -> TrainedDataset:
    return TrainedDataset(
        classes=category.classes.tolist(),
        pictured=source.kind != "features",
        inputs=category.inputs.shape[1],
        crop=source.crop,
        bit_depth=source.bit_depth,
        masked=masked,
    )


def save(
    path: Path, header: Header, projections: Sequence[Projection | None], batches: Sequence[Path]
) -> None:
    """`projections` follow the header's data sets, and `batches` are files of saved networks."""

    def groups() -> Iterator[arrays.Group]:
        yield header.model_dump(mode="json"), {}
        for projection in projections:
            fields = {} if projection is None else projection._asdict()
            yield None, fields
        for batch in batches:
            yield from arrays.load(batch)

    arrays.save(path, groups())


def load(path: Path) -> Bundle:
    groups = arrays.load(path)
    description, _ = next(groups)
    header = Header.model_validate(description)
    projections = []
    for _, fields in islice(groups, len(header.datasets)):
        projections.append(Projection(**fields) if fields else None)
    return Bundle(header, dict(zip(header.datasets, projections, strict=True)), groups)
