"""Rebuild one image under both models and both baselines."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.streams import Identity, key, stream
from perceptlab.models.cost import febam, ica
from perceptlab.models.cost.patches import PSNR_CAP, Floats, Patches, error_of, scores_of, whiten
from perceptlab.models.cost.settings import CostModel, Febam, Ica


class Fit(NamedTuple):
    model: str
    start: int
    patches: Patches
    error: Floats  # the rebuilt image minus the original
    features: Floats  # pixel of a patch x feature: what each feature adds to a rebuilt patch
    converged: bool | None = None

    def row(self) -> dict[str, Any]:
        score, share = scores_of(self.patches, self.error)
        return {
            "model": self.model,
            "start": self.start,
            "psnr": score,
            "capped": score == PSNR_CAP,
            "converged": self.converged,
            "features": self.features.shape[1],
            "variance_rebuilt": share,
        }


def prepare(image: NDArray[Any], settings: CostModel) -> Patches:
    most = settings.features if settings.whitening == "features_only" else None
    return whiten(image, settings.patch, settings.centre, most)


def _linear(patches: Patches, unmixing: Floats) -> tuple[Patches, Floats, Floats]:
    decode = patches.unwhiten @ unmixing.T
    return patches, error_of(patches, unmixing @ patches.white, decode), decode


def fit_ica(
    patches: Patches, count: int, starts: Sequence[int], who: Identity, settings: Ica
) -> Iterator[Fit]:
    dimensions, choosing = len(patches.white), settings.keep == "most_non_gaussian"
    shape = dimensions if choosing else count, dimensions
    # With no dimension to spare, every start is a rotation that rebuilds the same.
    fitted = [0] if count == dimensions else starts
    initial = np.array([stream(*who, "ica", start).normal(size=shape) for start in fitted])
    found, converged = ica.fit(patches.white, initial, settings.iterations, settings.tolerance)
    single = patches.white.astype(np.float32)
    for start, unmixing, settled in zip(fitted, found, converged, strict=True):
        kept = ica.most_non_gaussian(single, unmixing, count) if choosing else unmixing
        fit = Fit("ica", start, *_linear(patches, kept), settled)
        yield from (fit._replace(start=n) for n in (starts if count == dimensions else [start]))


def fit_febam(
    patches: Patches, count: int, starts: Sequence[int], who: Identity, settings: Febam
) -> Iterator[Fit]:
    shape = 2, count, len(patches.white)
    drawn = np.array([stream(*who, "febam", start).uniform(-1, 1, shape) for start in starts])
    states = np.array([key(*who, "patches", start) for start in starts], np.uint64)
    rule = settings.trials, settings.eta, settings.delta
    learnt = febam.fit(patches.white, drawn[:, 0], drawn[:, 1].swapaxes(1, 2), states, *rule)
    recall = febam.Recaller(patches.white, count, settings.delta)
    for start, w, v in zip(starts, *learnt, strict=True):
        error = error_of(patches, recall(w, v), patches.unwhiten)
        yield Fit("febam", start, patches, error, patches.unwhiten @ v)


def fit_all(
    image: NDArray[Any], starts: int | Sequence[int], who: Identity, settings: CostModel
) -> Iterator[Fit]:
    """ICA and FEBAM from so many starts, or from the listed ones. Then the two baselines."""
    patches, numbers = (
        prepare(image, settings),
        range(starts) if isinstance(starts, int) else starts,
    )
    count = min(settings.features, len(patches.white))
    leading = np.eye(count, len(patches.white))
    if count:
        yield from fit_ica(patches, count, numbers, who, settings.ica)
        yield from fit_febam(patches, count, numbers, who, settings.febam)
    else:  # A flat image leaves nothing to learn.
        for model, converged in (("ica", True), ("febam", None)):
            yield from (Fit(model, n, *_linear(patches, leading), converged) for n in numbers)
    yield Fit("pca", 0, *_linear(patches, leading))
    yield Fit("mean", 0, *_linear(patches, leading[:0]))


def under_readings(
    image: NDArray[Any], starts: int, who: Identity, readings: Sequence[CostModel]
) -> Iterator[list[dict[str, Any]]]:
    """Each reading's rows. Those that differ only in ICA share all the other fits."""
    known: dict[CostModel, tuple[Patches, list[dict[str, Any]]]] = {}
    for reading in readings:
        if shared := known.get(alike := reading.model_copy(update={"ica": None})):
            patches, rows = shared
            if count := min(reading.features, len(patches.white)):
                again = fit_ica(patches, count, range(starts), who, reading.ica)
                rows = [fit.row() for fit in again] + rows[starts:]
        else:
            rows = [(last := fit).row() for fit in fit_all(image, starts, who, reading)]
            known[alike] = last.patches, rows
        yield rows


def typical(
    image: NDArray[Any], rows: list[dict[str, Any]], who: Identity, settings: CostModel
) -> list[Fit]:
    """Each model's start with the median PSNR among `rows`, fitted again for a figure."""
    middle = {}
    for model in dict.fromkeys(row["model"] for row in rows):
        own = sorted((row["psnr"], row["start"]) for row in rows if row["model"] == model)
        middle[model] = own[(len(own) - 1) // 2][1]
    fits = fit_all(image, sorted(set(middle.values())), who, settings)
    return [fit for fit in fits if fit.start == middle[fit.model]]
