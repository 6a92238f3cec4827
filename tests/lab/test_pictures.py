"""The user's own pictures: framing, masks, the viewer, the measures and what follows from them."""

import shutil

import numpy as np
import pandas as pd
import pytest
import skimage
from PIL import Image
from support import TINY, configure, snakemake

from perceptlab import api
from perceptlab.io.images import framing
from perceptlab.lab.preference.pictures import disagreement
from perceptlab.lab.preference.pictures.measures import measure
from perceptlab.lab.preference.pictures.settings import Viewer
from perceptlab.lab.preference.pictures.viewer import blurred

PHOTO = skimage.data.coffee()[::2, ::2]
Y, X = np.mgrid[:100, :100]
NOISE = np.random.default_rng(0).random((100, 100))
OVAL = np.hypot(*(np.mgrid[-1:1:200j, -1:1:300j])) < 0.8
EYE = {"acuity": 1.5, "distance_mm": 300, "width_mm": 50}


def pink(exponent, seed=0):
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(100)] * 2)).clip(0.01)
    phases = np.exp(1j * np.angle(np.fft.fft2(np.random.default_rng(seed).random((100, 100)))))
    field = np.fft.ifft2(phases * frequency ** (exponent / 2)).real
    return (field - field.min()) / np.ptp(field)


@pytest.mark.parametrize(
    ("name", "picture", "value", "within"),
    [
        ("contrast", 0.5 + 0.2 * np.sin(X * np.pi / 10), 0.2 / 2**0.5, 1e-9),
        ("edge_density", np.clip(X - 49.2, 0, 1), 0.01, 0.001),
        ("edge_density", 0.3 + 0.01 * np.clip(X - 49.2, 0, 1), 0.01, 0.001),
        ("entropy", X % 4 / 4, 2, 1e-9),
        ("compression", NOISE, 1, 0.01),
        ("compression", X % 4 / 4, 0, 0.01),
        ("symmetry", (NOISE + NOISE[:, ::-1]) / 2, 1, 1e-9),
        ("symmetry", (1 + NOISE - NOISE[:, ::-1]) / 2, -1, 1e-9),
        ("symmetry", (NOISE + NOISE[::-1]) / 2, 0, 0.05),
        ("sparseness", (X + Y) / 200, 0, 1e-9),
        ("sparseness", (X + Y == 198) * 1.0, 1, 1e-9),
    ],
)
def test_measures_of_pictures_whose_value_is_known(name, picture, value, within):
    assert measure(picture)[name] == pytest.approx(value, abs=within)


@pytest.mark.parametrize("exponent", [0, -2, -3])
def test_the_fourier_slope_is_the_one_that_was_built_in(exponent):
    slopes = [measure(pink(exponent, seed))["fourier_slope"] for seed in range(20)]
    assert np.mean(slopes) == pytest.approx(exponent, abs=0.1)


@pytest.mark.parametrize("viewer", [None, EYE])
def test_pixels_outside_a_mask_change_no_score(viewer):
    other = np.where(OVAL[..., None], PHOTO, 255 - PHOTO[::-1])
    forms = (
        (PHOTO, OVAL * 1.0),
        (other, OVAL * 1.0),
        (np.dstack([other, OVAL * np.uint8(255)]), None),
    )
    found = [
        (
            api.score_image(image, 2, mask=mask, viewer=viewer, febam={"trials": 99}).to_csv(),
            api.measure_image(image, mask=mask, viewer=viewer),
        )
        for image, mask in (*forms, (PHOTO, None))
    ]
    assert found[0] == found[1] == found[2] != found[3]


def test_a_square_mask_scores_as_that_square_alone_does():
    masked = api.score_image(NOISE, 1, mask=((X >= 30) & (X < 90) & (Y < 60)) * 1.0)
    alone = api.score_image(NOISE[:60, 30:90], 1, size=60)
    columns = ["psnr", "variance_rebuilt"]
    np.testing.assert_allclose(masked[columns][2:], alone[columns][2:])


def test_the_whole_picture_is_seen_in_its_own_shape_and_chosen_channel():
    wide = np.zeros((100, 400, 3), np.uint8)
    wide[:, :40, 0] = 255
    red, green = (framing.whole(Image.fromarray(wide), None, "", c, 100) for c in ("red", "green"))
    assert (red.shape, red.mean(), green.max()) == ((50, 200), pytest.approx(0.1, abs=0.002), 0)


def test_the_share_of_variance_does_not_move_with_exposure():
    bright, dark = (api.score_image(PHOTO[..., 1] / 255 * gain, 1) for gain in (0.9, 0.45))
    np.testing.assert_allclose((dark["psnr"] - bright["psnr"])[2:], 6.02, atol=0.01)
    np.testing.assert_allclose(
        dark["variance_rebuilt"][2:], bright["variance_rebuilt"][2:], atol=1e-4
    )


@pytest.mark.parametrize("upright", [True, False])
def test_the_viewer_scales_a_grating_as_the_formula_says(upright):
    y, x = np.mgrid[:50, :200] + 0.5
    wave = 0.4 * np.cos(2 * np.pi * 8 / 200 * (x if upright else y))
    per_degree = 8 / np.degrees(2 * np.arctan(25 / 300))
    seen = blurred(np.float32(0.5 + wave), Viewer(**EYE))
    np.testing.assert_allclose(
        seen - 0.5, wave * np.exp(-3.56 * (per_degree / 1.5) ** 2), atol=1e-6
    )


def test_the_first_pair_is_the_one_with_the_widest_disagreement():
    scores = np.random.default_rng(0).normal(size=(30, 4))
    scores = (scores - scores.mean(axis=0)) / scores.std(axis=0, ddof=1)
    table = pd.DataFrame(scores, columns=["ica", "febam", "pca", "mean"]).assign(
        image=range(30), condition=""
    )
    pairs = disagreement.analyse(table, ["ica", "pca"])["disagreements"]
    widest = max(min(a[0] - b[0], b[2] - a[2]) for a in scores for b in scores)
    assert pairs["disagreement"][0] == pytest.approx(widest)
    assert ((pairs["ica_difference"] > 0) & (pairs["pca_difference"] < 0)).all()
    assert pairs[["image_a", "image_b"]].stack().is_unique


@pytest.mark.slow
def test_an_archive_and_a_manifest_give_the_same_tables(tmp_path):
    rows = ["Path;Mask;Condition"]
    for number in range(5):
        kind = "smooth" if number % 2 else "rough"
        picture = pink(-4 if number % 2 else -1) * (number < 4) * (1 - number / 9)
        for name, pixels in ((f"{kind}/{number}.png", picture), (f"masks/{number}.png", X > 20)):
            (file := tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray((pixels * 255).astype(np.uint8)).save(file)
        rows.append(f"{kind}/{number}.png;masks/{number}.png;{kind}")
    shutil.make_archive(str(tmp_path / "set"), "gztar", tmp_path / "set")
    (tmp_path / "set/list.csv").write_text("\n".join([rows[0], *sorted(rows[1:])]))
    names, found = [f"results/cost/images/{n}.csv" for n in ("ranking", "contrasts")], []
    for images in ("set.tar.gz", "set/list.csv"):
        mask = None if images.endswith("csv") else "masks/{name}.png"
        configure(tmp_path, TINY, {"cost": {"images": images, "mask": mask}})
        shutil.rmtree(tmp_path / "work", ignore_errors=True)
        output = snakemake(tmp_path, *names, "results/cost/read.csv")
        found.append([(tmp_path / name).read_bytes() for name in names])
        assert "1 picture (nothing to encode): rough/4.png" in output
    assert found[0] == found[1]
    assert set(pd.read_csv(tmp_path / names[0])["rank"]) == {1, 2, 3, 4}
    contrast = pd.read_csv(tmp_path / names[1]).set_index("model").loc["ica"]
    assert (contrast["first"], contrast["difference"] < -10) == ("rough", True)
