"""Changed test images: each change, which pictures count, and the tables."""

import numpy as np
import pandas as pd
import pytest
from support import changed as with_values

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.generated import generate
from perceptlab.io.datasets.manifests import read_manifest
from perceptlab.io.datasets.settings import Source
from perceptlab.io.datasets.versions import link
from perceptlab.lab.recognition.conditions import analysis
from perceptlab.models.expertise import held_out
from perceptlab.models.expertise.changes import CHANGES, changed
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn
from perceptlab.models.expertise.pca import split
from perceptlab.models.expertise.sources import Vectors
from perceptlab.papers.expertise.population.settings import Rated

IMAGES, INDEX = generate("faces", 0, 64, 5, 16)
SOME = {"rotate": 30, "noise": 0.2, "blur": 2, "scramble_phase": 0.5}


def under(images, size=64, **steps):
    return next(changed([images.copy()], list(steps.items()), size, (0,))) / 65535


def test_exact_changes():
    plain = IMAGES[:2] / 65535
    np.testing.assert_array_equal(under(IMAGES[:2], rotate=180), plain[:, ::-1, ::-1])
    np.testing.assert_array_equal(under(IMAGES[:2], rotate=90), np.rot90(plain, axes=(1, 2)))
    np.testing.assert_array_equal(under(IMAGES[:2], mirror=True), plain[..., ::-1])
    np.testing.assert_allclose(under(IMAGES[:2], reverse_contrast=True), 1 - plain, atol=1e-12)


@pytest.mark.parametrize("side", [64, 256])
def test_blur_and_noise_are_the_same_at_any_front_end_s_size(side):
    wave = np.cos(2 * np.pi * 4 * (np.arange(side) + 0.5) / side) * np.ones((1, side, 1))
    blurred = under((32768 + 20000 * wave).astype(np.uint16), blur=3)
    kept = np.exp(-2 * (np.pi * 3 * 4 / 64) ** 2)
    assert np.abs(blurred - 0.5 - kept * wave * 20000 / 65535).max() < 0.002
    grey = np.full((2, side, side, 3), 32768, np.uint16)
    noisy, step = under(grey, noise=0.1), side // 64
    assert noisy.std() == pytest.approx(0.1, rel=0.05)
    assert (noisy[0] != noisy[1]).any()
    np.testing.assert_array_equal(
        noisy[:, ::step, ::step, 1], under(grey[:, :64, :64, 0], noise=0.1)
    )


def test_scrambling_keeps_the_amplitudes_and_loses_the_picture():
    faint = (IMAGES[:1] // 4 + 24000).astype(np.uint16)  # So that nothing is clipped.
    scrambled, plain = under(faint, scramble_phase=1)[0], faint[0] / 65535
    np.testing.assert_allclose(*(np.abs(np.fft.fft2(own)) for own in (scrambled, plain)), atol=0.01)
    assert abs(np.corrcoef(scrambled.ravel(), plain.ravel())[0, 1]) < 0.4


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("model", FRONT_ENDS)
def test_a_test_image_changes_nothing_fitted(config, model, change):
    chosen = config.expertise
    extract = FRONT_ENDS[model](BuiltIn(model=model, size=64, gabor=chosen.gabor))

    def fitted(images):
        plain = Vectors("set", INDEX["entries"], extract(images))
        (drawn,) = split([plain], chosen.sample, chosen.pca, 40, 0)
        pictures = next(changed([images.copy()], [(change, SOME.get(change, True))], 64, (0,)))
        tested = plain._replace(values=extract(pictures))
        category = held_out.tested_on(plain, drawn, tested, "unit_variance")
        return drawn.roles, category.part("train")[0], category.part("test")[0]

    roles, train, test = fitted(IMAGES)
    edited = np.where((roles == "test")[:, None, None], IMAGES[:, ::-1], IMAGES)
    _, same, other = fitted(edited)
    assert (train.shape, test.shape) == ((60, 40), (20, 40))
    np.testing.assert_array_equal(train, same)
    assert (test != other).any(axis=1).all()


def test_wide_features_are_reduced_on_their_training_rows_unless_as_given(config):
    chosen, random = config.expertise, np.random.default_rng(0)
    sets = [
        Vectors(str(width), INDEX["entries"], random.normal(500, 90, (80, width)))
        for width in (2000, 41, 40)
    ]
    drawn = split(sets, chosen.sample, chosen.pca, 40, 0)
    for own, one in zip(sets[:2], drawn, strict=False):
        inputs = own.category(one, "unit_variance").part("train")[0]
        np.testing.assert_allclose(np.cov(inputs.T), np.eye(40), atol=1e-9)
    assert drawn[2].projection is None
    as_given = with_values(chosen.pca, supplied="as_given")
    assert [own.projection for own in split(sets, chosen.sample, as_given, 40, 0)] == [None] * 3


def manifest(folder, *rows, header="path,label,condition"):
    for row in rows:
        (folder / row.split(",")[0]).touch()
    (folder / "set.csv").write_text("\n".join([header, *rows]))
    return read_manifest(Source(kind="manifest", place=str(folder / "set.csv")))[0]


def test_a_manifest_s_changed_pictures_find_their_originals(tmp_path):
    rows = (
        "a1.png,a,",
        "a11.png,a,Original",
        "A11_flip.png,a,flip",
        "x-a1.jpg,a,Flip",
        "z.png,a,flip",
    )
    found = [(own["condition"], own.get("original")) for own in manifest(tmp_path, *rows)]
    assert found == [*[("original", None)] * 2, *(("flip", n) for n in ("a11.png", "a1.png", ""))]
    rows = "1.png,a,upright,train", "2.png,a,upright,test", "3.png,a,flip,"
    found = manifest(tmp_path, *rows, header="path,label,condition,split")
    assert [own["condition"] for own in found] == ["original", "original", "flip"]
    with pytest.raises(InputError, match="every picture has a condition"):
        manifest(tmp_path, *rows, "4.png,a,flip,train", header="path,label,condition,split")
    for *rows, message in (
        ("1.png,a,", "2.png,a,flip", "3.png,b,flip", "trained labels, and also b"),
        ("1.png,a,", "2.png,a,", "blur1_2.png,a,blur", "could be made from 1.png, 2.png"),
        ("1.png,a,", "2.png,b,new", "3.png,b,new", "needs 3 of them.*b has 2"),
    ):
        with pytest.raises(InputError, match=message):
            manifest(tmp_path, *rows)


@pytest.mark.parametrize("steps", [{"rotate": 180}, {"reverse_contrast": True, "noise": 0.02}])
def test_a_changed_picture_is_known_by_its_looks_and_a_new_one_is_not(steps):
    entries = [entry | {"original": ""} for entry in INDEX["entries"][:16]]
    link(entries, under(IMAGES[:16], **steps) * 65535, INDEX["entries"][:8], IMAGES[:8])
    assert [own["original"] for own in entries[:8]] == [own["name"] for own in entries[:8]]
    assert sum(own["original"] != "" for own in entries[8:]) <= 2


def test_a_draw_is_tested_on_no_version_of_its_training_images(config):
    plain = Vectors("set", INDEX["entries"], np.zeros((80, 3)))
    (drawn,) = split([plain], config.expertise.sample, config.expertise.pca, 40, 0)
    train, test = (plain.entries[list(drawn.roles).index(role)] for role in ("train", "test"))
    entries = [
        train | {"original": train["name"], "fingerprint": "new"},
        train | {"original": ""},
        test | {"original": test["name"], "fingerprint": "new"},
        test | {"original": "", "fingerprint": "new"},
        test | {"original": "", "fingerprint": "new", "label": "not drawn"},
    ]
    assert list(held_out.usable(plain, drawn, plain._replace(entries=entries))) == [2, 3]


@pytest.mark.parametrize(("lost", "verdict"), [((0.2, 0.6), "holds"), ((0.4, 0.4), "inconclusive")])
def test_a_drop_that_grows_only_with_accuracy_is_no_effect_of_expertise(config, lost, verdict):
    random, rows = np.random.default_rng(0), []
    for draw, scoring in np.ndindex(24, 2):
        for epochs, plain, share in zip((20, 70), (0.3, 0.8), lost, strict=True):
            right = random.binomial(4000, [plain, plain - share * (plain - 0.1)])
            rows.append(
                {"draw": draw, "epochs": epochs, "learnt": "cars", "category": "cars"}
                | {"condition": "upside down", "test": "naming", "hidden": 4, "options": 10}
                | {"scoring": ("all_outputs", "within_category")[scoring], "right": right[1]}
                | {"asked": 4000, "original_right": right[0], "original_asked": 4000}
                | {"possible": 4000, "original_possible": 4000}
            )
    chosen = config.expertise
    rated = Rated(experience=chosen.moderation.experience, mapping=chosen.mapping, edges=[0])
    pairs = [("cars", "upside down")]
    found = analysis.analyse(pd.DataFrame(rows), pairs, ["cars"], rated, "all_outputs", 0.95, "")
    table = found["by_experience"]
    np.testing.assert_allclose(table["lost"], lost, atol=0.02)
    assert table["drop_low"].iloc[1] > table["drop_high"].iloc[0]
    assert found["claims"]["verdict"].iloc[0] == verdict
