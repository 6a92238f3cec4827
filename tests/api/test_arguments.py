"""What the API accepts, and what it refuses."""

import numpy as np
import pytest
from PIL import Image
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from support import ROOT

from perceptlab import api


def test_the_api_takes_arrays_and_refuses_bad_ones():
    pixels = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
    forms = pixels, pixels[..., 1], pixels / 255, Image.fromarray(pixels)
    assert len({api.score_image(form, starts=1)["psnr"].sum() for form in forms}) == 1
    assert clone(api.GaborBank(scales=3)).transform(np.ones((2, 16, 16))).shape == (2, 3 * 8 * 64)
    with pytest.raises(api.InputError, match="outside 0 to 1"):
        api.score_image(pixels * 1.0)
    with pytest.raises(api.InputError, match="Pad them to squares"):
        api.GaborBank().transform(pixels[None, ..., 0])


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.load_image(None),
        lambda: api.load_image(ROOT / "docs/figures/readings.png", size=100_000),
        lambda: api.score_image([[1, 2], [3]]),
        lambda: api.score_image(np.zeros((9, 9)), seed="x"),
        lambda: api.score_image(np.zeros((9, 9)), patch=np.arange(3)),
        lambda: api.GaborBank(scales=0).fit(np.zeros((2, 16, 16))),
        lambda: api.BandpassPCA().fit([["a"]]),
        lambda: api.train_cohort(None, {"a": None}, [1], [1]),
        lambda: api.train_cohort((np.eye(2), [0, 0], np.eye(2), [0, 0]), {"a": ()}, [1], [1]),
        lambda: api.train_cohort(None, {"a": None}, ["x"], [np.nan]),
    ],
)
def test_all_bad_input_to_the_api_is_an_input_error(call):
    with pytest.raises(api.InputError):
        call()


def test_the_pca_follows_the_bank_s_scales():
    images = np.random.default_rng(0).random((12, 32, 32))
    pipeline = make_pipeline(api.GaborBank(scales=4, grid=5), api.BandpassPCA()).set_output(
        transform="pandas"
    )
    assert pipeline.fit_transform(images).shape == (12, 4 * 8)
    with pytest.raises(api.InputError, match="not of 5 scales"):
        pipeline.set_params(bandpasspca__scales=5).fit(images)


def test_the_pca_passes_scikit_learn_s_checks():
    checks = check_estimator(api.BandpassPCA(components=1, scales=1), on_fail=None, on_skip=None)
    failed = {check["check_name"] for check in checks if check["status"] == "failed"}
    assert failed == {"check_dtype_object"}  # It wants a TypeError, where we raise an InputError.
