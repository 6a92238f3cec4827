"""Scoring the user's own pictures: masks, exposure, and the ways to hand pictures over."""

import shutil

import numpy as np
import pandas as pd
import pytest
import skimage
from PIL import Image
from simulated_pictures import WHITE_NOISE, X, Y, power_law_noise
from support import TINY, configure, snakemake

from perceptlab import api

PHOTO = skimage.data.coffee()[::2, ::2]
OVAL = np.hypot(*np.mgrid[-1:1:200j, -1:1:300j]) < 0.8
EYE = {"acuity": 1.5, "distance_mm": 300, "width_mm": 50}
BASELINE_ROWS = slice(2, None)  # With one start, they follow a row each for ICA and FEBAM.


@pytest.mark.parametrize("viewer", [None, EYE])
def test_pixels_outside_a_mask_change_no_score(viewer):
    def scores_and_measures(image, mask=None):
        scores = api.score_image(image, 2, mask=mask, viewer=viewer, febam={"trials": 99})
        return scores.to_csv(), api.measure_image(image, mask=mask, viewer=viewer)

    mask = OVAL.astype(float)
    other_background = np.where(OVAL[..., None], PHOTO, 255 - PHOTO[::-1])
    transparent_background = np.dstack([other_background, OVAL.astype(np.uint8) * 255])
    masked = scores_and_measures(PHOTO, mask)
    assert scores_and_measures(other_background, mask) == masked
    assert scores_and_measures(transparent_background) == masked
    assert scores_and_measures(PHOTO) != masked


def test_a_square_mask_scores_as_that_square_alone_does():
    square = (X >= 30) & (X < 90) & (Y < 60)
    masked = api.score_image(WHITE_NOISE, 1, mask=square.astype(float))[BASELINE_ROWS]
    alone = api.score_image(WHITE_NOISE[:60, 30:90], 1, size=60)[BASELINE_ROWS]
    columns = ["psnr", "variance_rebuilt"]
    np.testing.assert_allclose(masked[columns], alone[columns])


def test_the_share_of_variance_does_not_move_with_exposure():
    green = PHOTO[..., 1] / 255
    bright = api.score_image(green * 0.9, 1)[BASELINE_ROWS]
    dark = api.score_image(green * 0.45, 1)[BASELINE_ROWS]
    np.testing.assert_allclose(dark["psnr"] - bright["psnr"], 6.02, atol=0.01)
    np.testing.assert_allclose(dark["variance_rebuilt"], bright["variance_rebuilt"], atol=1e-4)


def save_picture(file, pixels):
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray((pixels * 255).astype(np.uint8)).save(file)


def write_archive_and_manifest(folder):
    """Write five masked pictures, of which the last is blank, as set.tar.gz and set/list.csv."""
    rows = []
    for number in range(5):
        condition, exponent = ("smooth", -4) if number % 2 else ("rough", -1)
        brightness = 1 - number / 9 if number < 4 else 0
        picture = power_law_noise(exponent) * brightness
        save_picture(folder / f"set/{condition}/{number}.png", picture)
        save_picture(folder / f"set/masks/{number}.png", X > 20)
        rows.append(f"{condition}/{number}.png;masks/{number}.png;{condition}")
    shutil.make_archive(str(folder / "set"), "gztar", folder / "set")
    (folder / "set/list.csv").write_text("\n".join(["Path;Mask;Condition", *sorted(rows)]))


@pytest.mark.slow
def test_an_archive_and_a_manifest_give_the_same_tables(tmp_path):
    ranking = "results/cost/images/ranking.csv"
    contrasts = "results/cost/images/contrasts.csv"

    def build_tables(images, mask):
        configure(tmp_path, TINY, {"cost": {"images": images, "mask": mask}})
        shutil.rmtree(tmp_path / "work", ignore_errors=True)
        output = snakemake(tmp_path, ranking, contrasts, "results/cost/read.csv")
        assert "1 picture (nothing to encode): rough/4.png" in output
        return [(tmp_path / table).read_bytes() for table in (ranking, contrasts)]

    write_archive_and_manifest(tmp_path)
    from_archive = build_tables("set.tar.gz", mask="masks/{name}.png")
    from_manifest = build_tables("set/list.csv", mask=None)
    assert from_archive == from_manifest
    assert set(pd.read_csv(tmp_path / ranking)["rank"]) == {1, 2, 3, 4}
    contrast = pd.read_csv(tmp_path / contrasts).set_index("model").loc["ica"]
    assert contrast["first"] == "rough"
    assert contrast["difference"] < -10
