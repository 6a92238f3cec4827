"""The FEBAM kernels against a plain reference, and against one step worked on paper."""

import numpy as np
import skimage

from perceptlab.models.cost import febam
from perceptlab.models.cost.patches import whiten

PHOTO = skimage.data.camera()[100:300:2, 150:350:2] / 255
TRIALS = 700
ETA = 0.005
DELTA = 0.1


def transmit(a):
    return np.where(np.abs(a) > 1, np.sign(a), (DELTA + 1) * a - DELTA * a**3)


def splitmix(state, count, below):
    """Yield `count` whole numbers under `below` from SplitMix64, as the kernel draws them."""
    for _ in range(count):
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB % 2**64
        yield ((bits >> 32) * below) >> 32


def train_plainly(white, w, v, state):
    for index in splitmix(state, TRIALS, below=white.shape[1]):
        x0 = white[:, index]
        y0 = transmit(w @ x0)
        x1 = transmit(v @ y0)
        y1 = transmit(w @ x1)
        w = w + ETA * np.outer(y0 - y1, x0 + x1)
        v = v + ETA * np.outer(x0 - x1, y0 + y1)
    return w, v


def test_febam_matches_a_plain_reference():
    white = whiten(PHOTO, 3, "mean_patch").white
    assert white.shape[1] == 9604
    assert np.abs(white).max() > 3.32  # Where clipping after the cubic would flip the sign.
    random = np.random.default_rng(0)
    initial_w = random.uniform(-1, 1, (11, 3, 9))
    initial_v = random.uniform(-1, 1, (11, 9, 3))
    streams = np.arange(11, dtype=np.uint64)

    learnt_w, learnt_v = febam.fit(white, initial_w, initial_v, streams, TRIALS, ETA, DELTA)

    for start in (0, 7, 10):
        w, v = train_plainly(white, initial_w[start], initial_v[start], state=start)
        np.testing.assert_allclose(learnt_w[start], w, atol=2e-5)
        np.testing.assert_allclose(learnt_v[start], v, atol=2e-5)
        recall = febam.Recaller(white, 3, DELTA)
        np.testing.assert_allclose(recall(w, v), transmit(v @ transmit(w @ white)), atol=1e-5)


def test_one_febam_step_worked_on_paper():
    # W x0 = 4, so y0 = 1. V y0 = (0.5, -2), so x1 = (0.5375, -1). W x1 = 0.5, so y1 = 0.5375.
    x0 = np.array([[0.5375], [-8.0]])
    initial_w = np.array([[[0, -0.5]]])
    initial_v = np.array([[[0.5], [-2]]])
    streams = np.zeros(1, np.uint64)

    w, v = febam.fit(x0, initial_w, initial_v, streams, trials=1, eta=0.01, delta=0.1)

    expected_w = [0.01 * 0.4625 * 1.075, -0.5 + 0.01 * 0.4625 * -9]
    expected_v = [0.5, -2 + 0.01 * -7 * 1.5375]
    np.testing.assert_allclose(w.ravel(), expected_w, atol=1e-6)
    np.testing.assert_allclose(v.ravel(), expected_v, atol=1e-6)
