"""Each name means what it says, judged by measuring what the workflow puts out."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from support import STUDY, TINY, configure, snakemake

from perceptlab import api
from perceptlab.papers.cost.stimuli import nectar_guides
from perceptlab.papers.expertise.population import scores

INK, SIDE = 40, TINY["cost"]["stimuli"]["pixels"]
Y, X = np.mgrid[:SIDE, :SIDE] * 2 / SIDE - 1 + 1 / SIDE
RADIUS = np.hypot(X, Y)


def table(finished, name):
    return pd.read_csv(finished / f"results/{name}.csv")


def stimuli(finished, experiment, level):
    """The saved pictures whose names hold `level`, as RGB arrays."""
    files = sorted(finished.glob(f"results/cost/{experiment}/stimuli/*_{level}_*.png"))
    assert len(files) >= 6
    return [np.asarray(Image.open(file), float) for file in files]


@pytest.mark.parametrize(("kind", "least", "most"), [("radial", 0, 0.3), ("concentric", 0.9, 1)])
def test_spokes_change_around_the_flower_and_rings_along_its_radius(finished, kind, least, most):
    for picture in stimuli(finished, "nectar_guides", kind):
        down, across = np.gradient(picture[..., 1])
        outward, inside = (across * X + down * Y) / RADIUS, RADIUS < 0.85
        assert least < (outward[inside] ** 2).sum() / (across**2 + down**2)[inside].sum() <= most


@pytest.mark.parametrize(
    ("place", "inner", "outer"), [("central", 0, 0.65), ("peripheral", 0.62, 1)]
)
def test_the_ink_lies_in_the_zone_that_is_named(finished, place, inner, outer):
    for picture in stimuli(finished, "nectar_guides", place):
        inked = RADIUS[picture[..., 1] < INK + 20]
        assert inner <= inked.min() < inked.max() < outer


@pytest.mark.parametrize("place", ["central", "peripheral"])
def test_no_concentric_pattern_has_a_hairline_ring(place, config):
    for seed in range(120):
        drawn = config.cost.stimuli.nectar_guides, np.random.default_rng(seed)
        red = np.asarray(nectar_guides("concentric", place, 400, *drawn))[200, 200:380, 0]
        ink = (250 - red) / 210
        runs = np.split(ink, np.flatnonzero(np.diff(ink > 0)) + 1)
        assert min(run.sum() for run in runs[1:] if run[0]) > 2, seed


@pytest.mark.parametrize(("frequency", "cycles"), [("low", 4), ("high", 12)])
def test_the_spectrum_peaks_at_the_frequency_that_is_named(finished, frequency, cycles):
    steps = np.fft.fftfreq(SIDE, 1 / SIDE)
    rings = np.hypot(steps, steps[:, None]).round().astype(int)
    for picture in stimuli(finished, "symmetry", frequency):
        green, inside = picture[..., 1], RADIUS < 0.88
        power = np.abs(np.fft.fft2((green - green[inside].mean()) * inside)) ** 2
        assert np.bincount(rings.ravel(), power.ravel()).argmax() == pytest.approx(cycles, rel=0.3)


@pytest.mark.parametrize(("axes", "mirrors"), [("random", 0), ("1axis", 1), ("4axis", 4)])
def test_patterns_have_the_symmetry_that_is_named(finished, axes, mirrors):
    for green in (picture[..., 1] for picture in stimuli(finished, "symmetry", axes)):
        flips = green[:, ::-1], green[::-1], green.T, green[::-1, ::-1].T
        assert sum(np.abs(green - flip).max() < 3 for flip in flips) == mirrors


def test_flowers_and_backgrounds_are_the_ones_that_are_named(finished):
    for colour, channel in (("red", 0), ("blue", 2)):
        centres = (
            picture[SIDE // 2, SIDE // 2] for picture in stimuli(finished, "foliage", colour)
        )
        assert {centre.argmax() for centre in centres} == {channel}
    for ground, textured in (("plain", False), ("leafy", True)):
        edges = (picture[:8, :, 1] for picture in stimuli(finished, "foliage", ground))
        assert {edge.std() > 5 for edge in edges} == {textured}


@pytest.mark.parametrize("experiment", ["nectar_guides", "foliage", "symmetry"])
def test_a_condition_s_score_comes_from_the_pictures_of_that_name(finished, experiment):
    conditions = table(finished, f"cost/{experiment}/conditions").query("model == 'pca'")
    for condition in conditions.itertuples():
        files = finished.glob(f"results/cost/{experiment}/stimuli/*_{condition.condition}_*.png")
        found = pd.concat(api.score_image(file, 1, febam={"trials": 1}) for file in files)
        assert condition.psnr == pytest.approx(found.query("model == 'pca'")["psnr"].mean())


def test_the_basic_arm_learns_categories_and_the_other_arm_classes(finished):
    arms = table(finished, "follow_ups/basic_level/subjects").groupby("arm")
    # Guessing among 2 categories gives 0.5, which these small networks stay below for 10 classes.
    assert arms["object_within_category"].min()["basic"] > 0.8
    assert arms["object_within_category"].median()["subordinate"] < 0.6


@pytest.mark.parametrize(
    ("experiment", "levels"),
    [
        ("expertise/moderation", ["group"]),
        ("expertise/single_category", ["category", "epochs"]),
        ("follow_ups/basic_level", ["arm", "group"]),
    ],
)
def test_the_tables_use_the_configured_scoring(finished, experiment, levels):
    subjects, regression = (
        table(finished, f"{experiment}/{n}") for n in ("subjects", "regression")
    )
    assert subjects["object_accuracy"].equals(subjects["object_within_category"])
    assert (subjects["object_accuracy"] > subjects["object_all_outputs"]).any()
    means = subjects.groupby(levels)["object_within_category"].mean()
    np.testing.assert_allclose(regression.set_index(levels)["object_mean"][means.index], means)


def test_the_main_claims_use_the_configured_scoring(finished):
    subjects = table(finished, "expertise/moderation/subjects")
    columns = subjects[["object_within_category", "face_accuracy", "experience"]]
    objects, faces, experience = ((columns - columns.mean()) / columns.std(ddof=0)).to_numpy().T
    design = np.c_[np.ones(len(faces)), faces, experience, faces * experience]
    claims = table(finished, "claims").set_index("name")["measured"]
    assert claims["cohort_interaction"] == pytest.approx(np.linalg.lstsq(design, objects)[0][3])

    draws = scores.load(
        list(finished.glob("work/expertise/population/single_category/*/*/scores.npz"))
    )
    pairs = (
        [draw.scores[name][:, 60, 0] for name in ("face_accuracy", "object_within_category")]
        for draw in draws
    )
    r = np.mean([np.corrcoef(pair)[0, 1] for pair in pairs])
    curve = table(finished, "expertise/population/curve").set_index(
        ["experiment", "category", "epochs"]
    )
    assert (claims["single_r2_cars"], curve["r"]["single_category", "cars", 60]) == pytest.approx(
        (r**2, r)
    )


def test_the_population_s_draws_differ_and_its_first_is_the_cohort_s(finished):
    (file,) = finished.glob("work/expertise/population/single_category/*/*/scores.npz")
    first, second = (draw.about.nearest for draw in scores.load([file]))
    assert (
        list(table(finished, "expertise/data/datasets")["nearest_mean_accuracy"]) == first != second
    )


def test_the_population_s_basic_arm_learns_categories(finished):
    (draw, _) = scores.load(
        list(finished.glob("work/follow_ups/basic_level/population/*/*/scores.npz"))
    )
    assert draw.scores["object_within_category"][:, -1].min() > 0.8


def test_each_reading_is_the_one_that_is_named(finished):
    readings = table(finished, "cost/readings").set_index(["reading", "name"])["measured"]
    pictures = [
        sorted(finished.glob(f"results/cost/foliage/stimuli/*_{ground}_*"))
        for ground in ("leafy", "plain")
    ]
    model = {"centre": "mean_patch", "whitening": "features_only", "febam": {"trials": 1}}
    leafy, plain = (
        np.mean([api.score_image(file, 1, **model)["psnr"][0] for file in own]) for own in pictures
    )
    assert readings["features_only", "ica_prefers_foliage"] == pytest.approx(leafy - plain)


def test_noise_costs_the_memory_test_its_last_third(again):
    name, columns = "follow_ups/memory/subjects", ["face_memory", "object_memory"]
    clean = table(again, name)[columns].mean()
    configure(again, STUDY, {"expertise": {"memory": {"noise": 50}}})
    snakemake(again, f"results/{name}.csv")
    # Nothing is left of a noisy probe, so a third of the score above chance goes.
    kept = (table(again, name)[columns].mean() - 1 / 3) / (clean - 1 / 3)
    np.testing.assert_allclose(kept, 2 / 3, atol=0.2)
