"""Each name in the cost study means what it says, judged by measuring what the workflow makes."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from support import TINY

from perceptlab import api
from perceptlab.papers.cost.stimuli import nectar_guides

RED, GREEN, BLUE = range(3)
INK = 40  # The ink's value, in red and green alike.
PETAL_RED = 250
SIDE = TINY["cost"]["stimuli"]["pixels"]
# The place of each pixel's centre, from -1 to 1.
Y, X = np.mgrid[:SIDE, :SIDE] * 2 / SIDE - 1 + 1 / SIDE
RADIUS = np.hypot(X, Y)


def stimulus_files(run, experiment, level):
    """The saved pictures whose names hold a level of a factor, or a whole condition."""
    return sorted(run.glob(f"results/cost/{experiment}/stimuli/*_{level}_*.png"))


def load_stimuli(run, experiment, level):
    """Those pictures as RGB arrays."""
    files = stimulus_files(run, experiment, level)
    assert len(files) >= 6
    return [np.asarray(Image.open(file), float) for file in files]


@pytest.mark.parametrize(("kind", "least", "most"), [("radial", 0, 0.3), ("concentric", 0.9, 1)])
def test_spokes_change_around_the_flower_and_rings_along_its_radius(finished, kind, least, most):
    inside = RADIUS < 0.85
    for picture in load_stimuli(finished, "nectar_guides", kind):
        down, across = np.gradient(picture[..., GREEN])
        outward = (across * X + down * Y) / RADIUS
        outward_share = (outward**2)[inside].sum() / (across**2 + down**2)[inside].sum()
        assert least < outward_share <= most


@pytest.mark.parametrize(
    ("place", "inner", "outer"), [("central", 0, 0.65), ("peripheral", 0.62, 1)]
)
def test_the_ink_lies_in_the_zone_that_is_named(finished, place, inner, outer):
    for picture in load_stimuli(finished, "nectar_guides", place):
        inked_radii = RADIUS[picture[..., GREEN] < INK + 20]
        assert inner <= inked_radii.min() < inked_radii.max() < outer


@pytest.mark.parametrize("place", ["central", "peripheral"])
def test_no_concentric_pattern_has_a_hairline_ring(place, config):
    geometry = config.cost.stimuli.nectar_guides
    for seed in range(120):
        picture = nectar_guides("concentric", place, 400, geometry, np.random.default_rng(seed))
        from_centre_to_rim = np.asarray(picture)[200, 200:380, RED]
        ink = (PETAL_RED - from_centre_to_rim) / (PETAL_RED - INK)
        runs = np.split(ink, np.flatnonzero(np.diff(ink > 0)) + 1)
        # The first run is the centre, which is no ring.
        ring_widths = [run.sum() for run in runs[1:] if run[0]]
        assert min(ring_widths) > 2, seed


@pytest.mark.parametrize(("frequency", "cycles"), [("low", 4), ("high", 12)])
def test_the_spectrum_peaks_at_the_frequency_that_is_named(finished, frequency, cycles):
    frequencies = np.fft.fftfreq(SIDE, 1 / SIDE)
    radial_frequencies = np.hypot(frequencies, frequencies[:, None]).round().astype(int)
    inside = RADIUS < 0.88
    for picture in load_stimuli(finished, "symmetry", frequency):
        green = picture[..., GREEN]
        pattern = np.where(inside, green - green[inside].mean(), 0)
        power = np.abs(np.fft.fft2(pattern)) ** 2
        spectrum = np.bincount(radial_frequencies.ravel(), weights=power.ravel())
        assert spectrum.argmax() == pytest.approx(cycles, rel=0.3)


@pytest.mark.parametrize(("axes", "mirrors"), [("random", 0), ("1axis", 1), ("4axis", 4)])
def test_patterns_have_the_symmetry_that_is_named(finished, axes, mirrors):
    for picture in load_stimuli(finished, "symmetry", axes):
        green = picture[..., GREEN]
        reflections = [green[:, ::-1], green[::-1], green.T, green[::-1, ::-1].T]
        matches = [np.abs(green - reflection).max() < 3 for reflection in reflections]
        assert sum(matches) == mirrors


@pytest.mark.parametrize(("colour", "channel"), [("red", RED), ("blue", BLUE)])
def test_flowers_have_the_colour_that_is_named(finished, colour, channel):
    for picture in load_stimuli(finished, "foliage", colour):
        centre = picture[SIDE // 2, SIDE // 2]
        assert centre.argmax() == channel


@pytest.mark.parametrize(("ground", "textured"), [("plain", False), ("leafy", True)])
def test_backgrounds_have_the_texture_that_is_named(finished, ground, textured):
    for picture in load_stimuli(finished, "foliage", ground):
        top_edge = picture[:8, :, GREEN]
        assert (top_edge.std() > 5) == textured


@pytest.mark.parametrize("experiment", ["nectar_guides", "foliage", "symmetry"])
def test_a_condition_s_score_comes_from_the_pictures_of_that_name(finished, experiment):
    conditions = pd.read_csv(finished / f"results/cost/{experiment}/conditions.csv")
    for row in conditions.query("model == 'pca'").itertuples():
        files = stimulus_files(finished, experiment, row.condition)
        scores = pd.concat(api.score_image(file, 1, febam={"trials": 1}) for file in files)
        assert row.psnr == pytest.approx(scores.query("model == 'pca'")["psnr"].mean())


def test_each_reading_is_the_one_that_is_named(finished):
    features_only = {"centre": "mean_patch", "whitening": "features_only", "febam": {"trials": 1}}

    def mean_ica_psnr(ground):
        files = stimulus_files(finished, "foliage", ground)
        return np.mean([api.score_image(file, 1, **features_only)["psnr"][0] for file in files])

    readings = pd.read_csv(finished / "results/cost/readings.csv")
    measured = readings.set_index(["reading", "name"])["measured"]
    expected = mean_ica_psnr("leafy") - mean_ica_psnr("plain")
    assert measured["features_only", "ica_prefers_foliage"] == pytest.approx(expected)
