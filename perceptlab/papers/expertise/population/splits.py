"""The file that holds each draw's split of every data set, with the PCA fitted to it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from perceptlab.io import arrays
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Sample
from perceptlab.models.expertise.sources import Split


def samples(sample: Sample, count: int) -> list[Sample]:
    """The settings that pick each of the first `count` draws."""
    return [sample.model_copy(update={"draw": draw}) for draw in range(count)]


def save(path: Path, draws: Iterable[Sequence[Split]]) -> None:
    """Write one draw at a time. Each has a split for every data set."""
    arrays.save(path, _as_groups(draws))


def _as_groups(draws: Iterable[Sequence[Split]]) -> Iterator[arrays.Group]:
    for draw, splits in enumerate(draws):
        for roles, projection in splits:
            projection_arrays = projection._asdict() if projection else {}
            yield draw, {"roles": roles, **projection_arrays}


def load(path: Path, wanted: Collection[int]) -> Iterator[tuple[int, list[Split]]]:
    """Each wanted draw, with its split of each data set."""
    groups = arrays.load(path, lambda draw: draw in wanted)
    for draw, groups_of_draw in groupby(groups, key=lambda group: group[0]):
        splits = []
        for _, stored in groups_of_draw:
            roles = stored.pop("roles")
            projection = Projection(**stored) if stored else None
            splits.append(Split(roles, projection))
        yield draw, splits
