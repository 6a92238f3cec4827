"""Rebuild one image under both models and both baselines.

An `identity`, such as the seed and the image's fingerprint, keys the random stream of each start.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

import numpy as np

from perceptlab.base.streams import Identity, key, stream
from perceptlab.models.cost import febam, ica
from perceptlab.models.cost.patches import (
    PSNR_CAP,
    Floats,
    Patches,
    Reals,
    rebuild_error,
    score_error,
    whiten,
)
from perceptlab.models.cost.settings import CostModel, Febam, Ica


class ScoreRow(TypedDict):
    """What a table of scores holds about one fit."""

    model: str
    start: int
    psnr: float
    capped: bool
    converged: bool | None
    features: int
    variance_rebuilt: float


class Fit(NamedTuple):
    """An image as one model rebuilt it from one random start."""

    model: str
    start: int
    patches: Patches
    error: Floats  # the rebuilt image minus the original
    features: Floats  # pixel of a patch x feature: what each feature adds to a rebuilt patch
    converged: bool | None = None  # Only ICA has a test of convergence.

    def row(self) -> ScoreRow:
        score = score_error(self.patches, self.error)
        return {
            "model": self.model,
            "start": self.start,
            "psnr": score.psnr,
            "capped": score.psnr == PSNR_CAP,
            "converged": self.converged,
            "features": self.features.shape[1],
            "variance_rebuilt": score.variance_rebuilt,
        }


def fit_all(
    image: Reals, starts: int | Sequence[int], identity: Identity, settings: CostModel
) -> Iterator[Fit]:
    """Fit ICA and FEBAM from so many starts, or from the listed ones, and then both baselines."""
    if isinstance(starts, int):
        starts = range(starts)
    yield from _fit_patches(_whiten(image, settings), starts, identity, settings)


def fit_ica(
    patches: Patches, features: int, starts: Sequence[int], identity: Identity, settings: Ica
) -> Iterator[Fit]:
    if features < len(patches.white):
        yield from _run_ica(patches, features, starts, identity, settings)
        return
    # With no dimension to spare, every start is a rotation that rebuilds the same.
    (fit,) = _run_ica(patches, features, [0], identity, settings)
    for start in starts:
        yield fit._replace(start=start)


def fit_febam(
    patches: Patches, features: int, starts: Sequence[int], identity: Identity, settings: Febam
) -> Iterator[Fit]:
    shape = (2, features, len(patches.white))
    initial = np.array([stream(*identity, "febam", n).uniform(-1, 1, shape) for n in starts])
    patch_streams = np.array([key(*identity, "patches", n) for n in starts], np.uint64)
    learnt_w, learnt_v = febam.fit(
        patches.white,
        w=initial[:, 0],
        v=initial[:, 1].swapaxes(1, 2),
        streams=patch_streams,
        trials=settings.trials,
        eta=settings.eta,
        delta=settings.delta,
    )
    recall = febam.Recaller(patches.white, features, settings.delta)
    for start, w, v in zip(starts, learnt_w, learnt_v, strict=True):
        error = rebuild_error(patches, recall(w, v), patches.unwhiten)
        yield Fit("febam", start, patches, error, features=patches.unwhiten @ v)


def score_readings(
    image: Reals, starts: int, identity: Identity, readings: Sequence[CostModel]
) -> Iterator[list[ScoreRow]]:
    """Yield each reading's rows. Those that differ only in ICA share all the other fits."""
    scored: dict[CostModel, tuple[Patches, list[ScoreRow]]] = {}
    for reading in readings:
        apart_from_ica = reading.model_copy(update={"ica": None})
        if apart_from_ica in scored:
            patches, rows = scored[apart_from_ica]
            features = _feature_count(patches, reading)
            if features:
                ica_fits = fit_ica(patches, features, range(starts), identity, reading.ica)
                other_rows = [row for row in rows if row["model"] != "ica"]
                rows = [fit.row() for fit in ica_fits] + other_rows
        else:
            patches = _whiten(image, reading)
            rows = [fit.row() for fit in _fit_patches(patches, range(starts), identity, reading)]
            scored[apart_from_ica] = (patches, rows)
        yield rows


def typical_fits(
    image: Reals, rows: list[ScoreRow], identity: Identity, settings: CostModel
) -> list[Fit]:
    """Each model's start with the median PSNR among `rows`, fitted again for a figure."""
    rows_by_model = defaultdict(list)
    for row in rows:
        rows_by_model[row["model"]].append(row)

    median_starts = {}
    for model, model_rows in rows_by_model.items():
        ranked = sorted(model_rows, key=lambda row: (row["psnr"], row["start"]))
        median_starts[model] = ranked[(len(ranked) - 1) // 2]["start"]

    fits = fit_all(image, sorted(set(median_starts.values())), identity, settings)
    return [fit for fit in fits if fit.start == median_starts[fit.model]]


def _whiten(image: Reals, settings: CostModel) -> Patches:
    most_dimensions = settings.features if settings.whitening == "features_only" else None
    return whiten(image, settings.patch, settings.centre, most_dimensions)


def _feature_count(patches: Patches, settings: CostModel) -> int:
    """A flat or blocky image can have fewer dimensions than the features that are asked for."""
    return min(settings.features, len(patches.white))


def _fit_patches(
    patches: Patches, starts: Sequence[int], identity: Identity, settings: CostModel
) -> Iterator[Fit]:
    features = _feature_count(patches, settings)
    leading_axes = np.eye(features, len(patches.white))
    no_axes = leading_axes[:0]
    if features:
        yield from fit_ica(patches, features, starts, identity, settings.ica)
        yield from fit_febam(patches, features, starts, identity, settings.febam)
    else:  # A flat image leaves nothing to learn.
        for start in starts:
            yield _linear_fit("ica", start, patches, no_axes, converged=True)
        for start in starts:
            yield _linear_fit("febam", start, patches, no_axes)
    yield _linear_fit("pca", 0, patches, leading_axes)
    yield _linear_fit("mean", 0, patches, no_axes)


def _run_ica(
    patches: Patches, features: int, starts: Sequence[int], identity: Identity, settings: Ica
) -> Iterator[Fit]:
    dimensions = len(patches.white)
    # To keep the most non-Gaussian components, it takes all of them to choose from.
    must_choose = settings.keep == "most_non_gaussian"
    shape = (dimensions if must_choose else features, dimensions)
    initial = np.array([stream(*identity, "ica", n).normal(size=shape) for n in starts])
    unmixings, convergence = ica.fit(
        patches.white, initial, settings.iterations, settings.tolerance
    )

    single_precision = patches.white.astype(np.float32)
    for start, unmixing, converged in zip(starts, unmixings, convergence, strict=True):
        if must_choose:
            unmixing = ica.most_non_gaussian(single_precision, unmixing, features)
        yield _linear_fit("ica", start, patches, unmixing, converged)


def _linear_fit(
    model: str, start: int, patches: Patches, unmixing: Floats, converged: bool | None = None
) -> Fit:
    """Rebuild the patches from their projections on `unmixing` (feature x dimension)."""
    decoder = patches.unwhiten @ unmixing.T
    error = rebuild_error(patches, unmixing @ patches.white, decoder)
    return Fit(model, start, patches, error, features=decoder, converged=converged)
