"""Rebuild one image under both models and both baselines."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.cost import febam, ica
from perceptlab.cost.patches import PSNR_CAP, Floats, Patches, error_of, psnr, whiten
from perceptlab.cost.settings import CostModel, Febam, Ica
from perceptlab.streams import Identity, key, stream


class Fit(NamedTuple):
    model: str
    start: int
    error: Floats  # the rebuilt image minus the original
    features: Floats  # pixel of a patch x feature: what each feature adds to a rebuilt patch
    converged: bool | None = None

    def row(self) -> dict[str, Any]:
        score = psnr(self.error)
        return {
            "model": self.model,
            "start": self.start,
            "psnr": score,
            "capped": score == PSNR_CAP,
            "converged": self.converged,
            "features": self.features.shape[1],
        }


def prepare(image: NDArray[Any], settings: CostModel) -> Patches:
    most = settings.features if settings.whitening == "features_only" else None
    return whiten(image, settings.patch, settings.centre, most)


def _linear(patches: Patches, unmixing: Floats) -> tuple[Floats, Floats]:
    decode = patches.unwhiten @ unmixing.T
    return error_of(patches, unmixing @ patches.white, decode), decode


def fit_ica(
    patches: Patches, count: int, starts: int, who: Identity, settings: Ica
) -> Iterator[Fit]:
    shape = count, len(patches.white)
    initial = np.array([stream(*who, "ica", start).normal(size=shape) for start in range(starts)])
    unmixing, converged = ica.fit(patches.white, initial, settings.iterations, settings.tolerance)
    for start in range(starts):
        yield Fit("ica", start, *_linear(patches, unmixing[start]), converged[start])


def fit_febam(
    patches: Patches, count: int, starts: int, who: Identity, settings: Febam
) -> Iterator[Fit]:
    shape = 2, count, len(patches.white)
    drawn = np.array(
        [stream(*who, "febam", start).uniform(-1, 1, shape) for start in range(starts)]
    )
    states = np.array([key(*who, "patches", start) for start in range(starts)], np.uint64)
    w, v = febam.fit(
        patches.white,
        drawn[:, 0],
        drawn[:, 1].swapaxes(1, 2),
        states,
        settings.trials,
        settings.eta,
        settings.delta,
    )
    recall = febam.Recaller(patches.white, count, settings.delta)
    for start in range(starts):
        error = error_of(patches, recall(w[start], v[start]), patches.unwhiten)
        yield Fit("febam", start, error, patches.unwhiten @ v[start])


def fit_all(image: NDArray[Any], starts: int, who: Identity, settings: CostModel) -> Iterator[Fit]:
    """Every start of ICA and FEBAM, then the baselines, which have no random start."""
    patches = prepare(image, settings)
    count = min(settings.features, len(patches.white))
    leading = np.eye(count, len(patches.white))
    if count:
        yield from fit_ica(patches, count, starts, who, settings.ica)
        yield from fit_febam(patches, count, starts, who, settings.febam)
    else:  # A flat image leaves nothing to learn.
        for model, converged in (("ica", True), ("febam", None)):
            yield from (Fit(model, n, *_linear(patches, leading), converged) for n in range(starts))
    yield Fit("pca", 0, *_linear(patches, leading))
    yield Fit("mean", 0, *_linear(patches, leading[:0]))
