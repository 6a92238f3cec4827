"""One start with reconstruction and PSNR. All starts share the whitening, which is not timed."""

import math
import warnings
from typing import Any

import jax
import jax.numpy as jnp
import numba
import numpy as np
import skimage
from numpy.typing import NDArray
from PIL import Image
from sklearn.decomposition import FastICA

from benchmarks.timing import best_of, compare
from perceptlab.base.compiled.functions import random_below
from perceptlab.base.streams import key, stream
from perceptlab.config.resolving import resolve
from perceptlab.io.images import framing
from perceptlab.models.cost import scoring
from perceptlab.models.cost.patches import Patches, Reals, whiten
from perceptlab.papers.cost import stimuli

Singles = NDArray[np.float32]

COST = resolve().cost
ICA = COST.model.ica
FEBAM = COST.model.febam
FEATURES = 3
PSNR_TOLERANCE = 0.01

# As plain numbers, these would make the peers compute in double precision.
ETA = np.float32(FEBAM.eta)
DELTA = np.float32(FEBAM.delta)
ONE = np.float32(1)

compile_fast: Any = numba.njit(fastmath=True, error_model="numpy")


def _psnr(patches: Patches, rebuilt_white: Reals) -> float:
    """The PSNR of a square image, from its rebuilt whitened patches (dimension x patch)."""
    side = math.isqrt(rebuilt_white.shape[1])
    planes = (patches.unwhiten @ rebuilt_white).reshape(-1, side, side)
    total = np.zeros_like(patches.centred_image)
    patch_side = len(total) - side + 1
    for pixel, plane in enumerate(planes):
        down, right = divmod(pixel, patch_side)
        total[down : down + side, right : right + side] += plane
    squared_error = np.mean((total * patches.weight - patches.centred_image) ** 2)
    return float(-10 * np.log10(squared_error))


def race_ica(work: str, patches: Patches, starts: int) -> None:
    rows = np.ascontiguousarray(patches.white.T)
    dimensions = len(patches.white)

    def with_perceptlab() -> list[float]:
        fits = scoring.fit_ica(patches, FEATURES, range(starts), (), ICA)
        return [fit.row()["psnr"] for fit in fits]

    def with_scikit_learn() -> list[float]:
        psnrs = []
        for start in range(starts):
            model = FastICA(
                algorithm="deflation",
                whiten=False,
                w_init=stream("ica", start).normal(size=(dimensions, dimensions)),
                max_iter=ICA.iterations,
                tol=ICA.tolerance,
            )
            with warnings.catch_warnings(action="ignore"):
                unmixing = model.fit(rows).components_[:FEATURES]
            psnrs.append(_psnr(patches, unmixing.T @ (unmixing @ patches.white)))
        return psnrs

    ours = best_of(with_perceptlab)
    peers = {"scikit-learn": best_of(with_scikit_learn, 1)}
    compare(f"ICA, {work}", starts, "starts", ours, peers, PSNR_TOLERANCE)


# The peers of FEBAM use the symbols of perceptlab.models.cost.febam.
def _numba_layer(w: Singles, x: Singles, y: Singles) -> None:
    for i in range(w.shape[0]):
        net = np.float32(0)
        for j in range(w.shape[1]):
            net += w[i, j] * x[j]
        net = min(max(net, -ONE), ONE)
        y[i] = (DELTA + ONE) * net - DELTA * net * net * net


def _numba_febam(
    rows: Singles,
    order: NDArray[np.int32],
    w: Singles,
    v: Singles,
    y0: Singles,
    x1: Singles,
    y1: Singles,
) -> None:
    for index in order:
        x0 = rows[index]
        numba_layer(w, x0, y0)
        numba_layer(v, y0, x1)
        numba_layer(w, x1, y1)
        for i in range(len(y0)):
            for j in range(len(x0)):
                w[i, j] += ETA * (y0[i] - y1[i]) * (x0[j] + x1[j])
                v[j, i] += ETA * (x0[j] - x1[j]) * (y0[i] + y1[i])


def _draw_orders(streams: NDArray[np.uint64], patch_count: int, orders: NDArray[np.int32]) -> None:
    """Fill `orders` (start x trial) with the patches that perceptlab's kernel draws."""
    for start, trial in np.ndindex(orders.shape):
        orders[start, trial] = random_below(streams, start, patch_count)


numba_layer = numba.njit(inline="always")(_numba_layer)
numba_febam = compile_fast(_numba_febam)
draw_orders = compile_fast(_draw_orders)


def _transmit(net: Any) -> Any:
    """FEBAM's transmission function, for NumPy's arrays or JAX's."""
    clipped = net.clip(-1, 1)
    return clipped * (DELTA + 1 - DELTA * clipped * clipped)


def _jax_febam(rows: Any, order: Any, w: Any, v: Any) -> Any:
    def trial(weights: Any, index: Any) -> Any:
        w, v = weights
        x0 = rows[index]
        y0 = _transmit(w @ x0)
        x1 = _transmit(v @ y0)
        y1 = _transmit(w @ x1)
        w = w + ETA * jnp.outer(y0 - y1, x0 + x1)
        v = v + ETA * jnp.outer(x0 - x1, y0 + y1)
        return (w, v), None

    learnt, _ = jax.lax.scan(trial, (w, v), order)
    return learnt


jax_febam = jax.jit(jax.vmap(_jax_febam, in_axes=(None, 0, 0, 0)))


def race_febam(work: str, patches: Patches, starts: int) -> None:
    white = patches.white.astype(np.float32)
    rows = white.T.copy()
    dimensions = len(white)

    # The peers get the same patches and initial weights as perceptlab draws for itself.
    streams = np.array([key("patches", start) for start in range(starts)], np.uint64)
    orders = np.zeros((starts, FEBAM.trials), np.int32)
    draw_orders(streams, len(rows), orders)
    shape = (2, FEATURES, dimensions)
    initial = np.array(
        [stream("febam", start).uniform(-1, 1, shape) for start in range(starts)], np.float32
    )
    initial_w = initial[:, 0]
    initial_v = initial[:, 1].swapaxes(1, 2)

    def score(learnt_w: Singles, learnt_v: Singles) -> list[float]:
        psnrs = []
        for w, v in zip(learnt_w, learnt_v, strict=True):
            recalled = _transmit(v @ _transmit(w @ white))
            psnrs.append(_psnr(patches, recalled))
        return psnrs

    def with_perceptlab() -> list[float]:
        fits = scoring.fit_febam(patches, FEATURES, range(starts), (), FEBAM)
        return [fit.row()["psnr"] for fit in fits]

    def with_jax() -> list[float]:
        learnt_w, learnt_v = jax_febam(rows, orders, initial_w, initial_v)
        return score(np.asarray(learnt_w), np.asarray(learnt_v))

    def with_numba() -> list[float]:
        learnt_w = initial_w.copy()
        learnt_v = initial_v.copy()
        y0 = np.zeros(FEATURES, np.float32)
        x1 = np.zeros(dimensions, np.float32)
        y1 = np.zeros(FEATURES, np.float32)
        for order, w, v in zip(orders, learnt_w, learnt_v, strict=True):
            numba_febam(rows, order, w, v, y0, x1, y1)
        return score(learnt_w, learnt_v)

    ours = best_of(with_perceptlab)
    peers = {"JAX": best_of(with_jax, 2), "plain numba": best_of(with_numba, 2)}
    compare(f"FEBAM, {work}", starts, "starts", ours, peers, PSNR_TOLERANCE)


def _whiten(picture: Image.Image, patch: int) -> Patches:
    seen = framing.resize_to_area(picture, None, "", "green", 100)
    return whiten(seen, patch, "mean_patch")


def run() -> None:
    flower = stimuli.symmetry("1axis", "high", 400, COST.stimuli.symmetry, stream(0))
    coffee = Image.fromarray(skimage.data.coffee()[:, 100:500])
    pattern = _whiten(flower, patch=3)
    photograph = _whiten(coffee, patch=3)
    large_patches = _whiten(coffee, patch=8)

    race_ica("a pattern", pattern, starts=30)
    race_ica("a photograph", photograph, starts=30)
    race_ica("8 x 8 patches", large_patches, starts=3)
    race_febam("a pattern, 300 starts", pattern, starts=300)
    race_febam("a pattern, 10 starts", pattern, starts=10)
    race_febam("a photograph, 300 starts", photograph, starts=300)
    race_febam("8 x 8 patches, 64 starts", large_patches, starts=64)
