"""One start with reconstruction and PSNR. All starts share the whitening, which is not timed."""

import warnings
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numba
import numpy as np
import skimage
from PIL import Image
from sklearn.decomposition import FastICA

from benchmarks.timing import best_of, compare
from perceptlab.base.compiled.functions import random_below
from perceptlab.base.streams import key, stream
from perceptlab.config.resolving import resolve
from perceptlab.io.images import framing
from perceptlab.models.cost import scoring
from perceptlab.models.cost.patches import Patches, whiten
from perceptlab.papers.cost import stimuli

COST = resolve().cost
ICA, FEBAM = COST.model.ica, COST.model.febam
ETA, DELTA, ONE = np.float32(FEBAM.eta), np.float32(FEBAM.delta), np.float32(1)
fast: Any = numba.njit(fastmath=True, error_model="numpy")


def _psnr(cut: Patches, white: Any) -> float:
    side = int(white.shape[1] ** 0.5)
    rebuilt, total = (cut.unwhiten @ white).reshape(-1, side, side), np.zeros_like(cut.missing)
    for pixel, plane in enumerate(rebuilt):
        down, right = divmod(pixel, len(total) - side + 1)
        total[down : down + side, right : right + side] += plane
    return float(-10 * np.log10(np.mean((total * cut.weight - cut.missing) ** 2)))


def race_ica(work: str, cut: Patches, starts: int) -> None:
    rows = np.ascontiguousarray(cut.white.T)

    def with_scikit_learn(start: int) -> float:
        initial = stream("ica", start).normal(size=(len(cut.white),) * 2)
        model = FastICA(
            algorithm="deflation",
            whiten=False,
            w_init=initial,
            max_iter=ICA.iterations,
            tol=ICA.tolerance,
        )
        with warnings.catch_warnings(action="ignore"):
            w = model.fit(rows).components_[:3]
        return _psnr(cut, w.T @ (w @ cut.white))

    ours = best_of(
        lambda: [fit.row()["psnr"] for fit in scoring.fit_ica(cut, 3, range(starts), (), ICA)]
    )
    peer = best_of(lambda: [with_scikit_learn(start) for start in range(starts)], 1)
    compare(f"ICA, {work}", starts, "starts", ours, {"scikit-learn": peer}, 0.01)


def _numba_layer(w: Any, x: Any, y: Any) -> None:
    for i in range(w.shape[0]):
        net = np.float32(0)
        for j in range(w.shape[1]):
            net += w[i, j] * x[j]
        net = min(max(net, -ONE), ONE)
        y[i] = (DELTA + ONE) * net - DELTA * net * net * net


def _numba_febam(rows: Any, drawn: Any, w: Any, v: Any, y0: Any, x1: Any, y1: Any) -> None:
    for index in drawn:
        x0 = rows[index]
        numba_layer(w, x0, y0)
        numba_layer(v, y0, x1)
        numba_layer(w, x1, y1)
        for i in range(len(y0)):
            for j in range(len(x0)):
                w[i, j] += ETA * (y0[i] - y1[i]) * (x0[j] + x1[j])
                v[j, i] += ETA * (x0[j] - x1[j]) * (y0[i] + y1[i])


def _draw(states: Any, count: int, drawn: Any) -> None:
    for start, trial in np.ndindex(drawn.shape):
        drawn[start, trial] = random_below(states, start, count)


numba_layer = numba.njit(inline="always")(_numba_layer)
numba_febam, draw = fast(_numba_febam), fast(_draw)


def _transmit(a: Any) -> Any:
    a = a.clip(-1, 1)
    return a * (DELTA + 1 - DELTA * a * a)


def _jax_febam(rows: Any, drawn: Any, w: Any, v: Any) -> Any:
    def step(weights: Any, index: Any) -> Any:
        (w, v), x0 = weights, rows[index]
        y0 = _transmit(w @ x0)
        x1 = _transmit(v @ y0)
        y1 = _transmit(w @ x1)
        return (w + ETA * jnp.outer(y0 - y1, x0 + x1), v + ETA * jnp.outer(x0 - x1, y0 + y1)), None

    return jax.lax.scan(step, (w, v), drawn)[0]


jax_febam = jax.jit(jax.vmap(_jax_febam, in_axes=(None, 0, 0, 0)))


def race_febam(work: str, cut: Patches, starts: int) -> None:
    white = cut.white.astype(np.float32)
    rows, drawn = white.T.copy(), np.zeros((starts, FEBAM.trials), np.int32)
    draw(np.array([key("patches", start) for start in range(starts)], np.uint64), len(rows), drawn)
    initial = np.array(
        [stream("febam", n).uniform(-1, 1, (2, 3, len(white))) for n in range(starts)], np.float32
    )
    ws, vs = initial[:, 0], initial[:, 1].swapaxes(1, 2)

    def score(ws: Any, vs: Any) -> list[float]:
        pairs = zip(np.asarray(ws), np.asarray(vs), strict=True)
        return [_psnr(cut, _transmit(v @ _transmit(w @ white))) for w, v in pairs]

    def with_numba() -> list[float]:
        trained, scratch = (
            (ws.copy(), vs.copy()),
            [np.zeros(n, np.float32) for n in (3, len(white), 3)],
        )
        for start in zip(drawn, *trained, strict=True):
            numba_febam(rows, *start, *scratch)
        return score(*trained)

    ours = best_of(
        lambda: [fit.row()["psnr"] for fit in scoring.fit_febam(cut, 3, range(starts), (), FEBAM)]
    )
    peers = {
        "JAX": best_of(lambda: score(*jax_febam(rows, drawn, ws, vs)), 2),
        "plain numba": best_of(with_numba, 2),
    }
    compare(f"FEBAM, {work}", starts, "starts", ours, peers, 0.01)


def run() -> None:
    drawn = stimuli.symmetry("1axis", "high", 400, COST.stimuli.symmetry, stream(0))
    pattern, photograph = (
        framing.whole(p, None, "", "green", 100)
        for p in (drawn, Image.fromarray(skimage.data.coffee()[:, 100:500]))
    )
    cut = partial(whiten, centre="mean_patch")
    race_ica("a pattern", cut(pattern, 3), 30)
    race_ica("a photograph", cut(photograph, 3), 30)
    race_ica("8 x 8 patches", cut(photograph, 8), 3)
    race_febam("a pattern, 300 starts", cut(pattern, 3), 300)
    race_febam("a pattern, 10 starts", cut(pattern, 3), 10)
    race_febam("a photograph, 300 starts", cut(photograph, 3), 300)
    race_febam("8 x 8 patches, 64 starts", cut(photograph, 8), 64)
