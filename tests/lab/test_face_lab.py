"""One study with a manifest, conditions and participants, and what can be read from it."""

import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import pdist
from support import TINY, configure, pending_rules, picture_folder, snakemake

from perceptlab import api

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("lab")]

LAB = {
    "datasets": {"mine": {"manifest": "faces.csv", "crop": [0.1, 0, 1, 0.9]}},
    "expertise": {
        "faces": "mine",
        "objects": ["cars", "leaves"],
        "sample": {"images": 8, "test_share": 0.5},
        "population": {"draws": 3},
        "participants": "people.csv",
        "conditions": {"ruined": {"noise": 50}, "negative": {"reverse_contrast": True}},
        "export": True,
    },
}
FILES = (
    "conditions/scores.csv",
    "fit/fit.csv",
    "moderation/subjects.csv",
    "moderation/category_scores.csv",
    "moderation/people_category_regression.csv",
    "population/curve.csv",
    "conditions/by_experience.csv",
    "conditions/participants.csv",
    "export/responses.csv",
    "export/confusions.csv",
    "networks.npz",
)
TRAINED_LABELS = list("βδλπ")
STRANGER_LABELS = list("efgh")
PARTICIPANTS = 200


def write_faces(folder):
    """A manifest of faces to train on, a negative of each, and the faces of strangers."""
    pictures = picture_folder(folder / "set", labels=TRAINED_LABELS + STRANGER_LABELS)
    rows = ["path,label,condition"]
    for file in sorted(pictures.glob("*/*")):
        label = file.parent.name
        if label in STRANGER_LABELS:
            rows.append(f"{file.relative_to(folder)},{label},strangers")
        else:
            negative = file.with_stem(f"{file.stem} neg")
            Image.open(file).point(lambda value: 255 - value).save(negative)
            rows.append(f"{file.relative_to(folder)},{label},")
            rows.append(f"{negative.relative_to(folder)},{label},my negatives")
    (folder / "faces.csv").write_text("\n".join(rows), "utf-8")


def write_participants(folder):
    """Their scores on leaves follow from CFMT and experience. Those on cars are noise."""
    random = np.random.default_rng(0)
    cfmt = random.uniform(0.5, 1, PARTICIPANTS)
    experience = random.integers(1, 10, (PARTICIPANTS, 2)).astype(float)
    participants = pd.DataFrame({"id": range(PARTICIPANTS), "cfmt": cfmt, "age": 30})
    participants[["experience_cars", "experience_leaves"]] = experience
    participants["vet_cars"] = random.uniform(0.2, 0.4, PARTICIPANTS)
    participants["vet_leaves"] = cfmt * participants["experience_leaves"] / 10
    participants.loc[0, "experience_cars"] = np.nan
    participants.to_csv(folder / "people.csv", index=False)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_faces(folder)
    write_participants(folder)
    configure(folder, TINY, LAB)
    targets = [f"results/expertise/{name}" for name in FILES]
    snakemake(folder, *targets)
    return folder


def read_table(folder, name):
    return pd.read_csv(folder / f"results/expertise/{name}.csv")


def test_conditions_are_scored_beside_the_population_s_own_scores(lab):
    scores = read_table(lab, "conditions/scores").set_index(["condition", "category"])
    assert scores.loc[("ruined", "mine"), "lost"] > 0.7
    # Gabor magnitudes do not see the sign of contrast, whoever reversed it.
    for condition in ("negative", "my negatives"):
        assert scores.loc[(condition, "mine"), "drop"] == pytest.approx(0, abs=0.005)
    strangers = scores.loc["strangers", "mine"]
    assert strangers["test"].startswith("memory")
    assert strangers["chance"] == pytest.approx(1 / 3)

    originals = read_table(lab, "conditions/by_experience").query("condition == 'original'")
    curve = read_table(lab, "population/curve").query("experiment == 'moderation'")
    joined = originals.merge(curve, on=["category", "epochs"])
    assert len(joined) == 6
    np.testing.assert_allclose(joined["accuracy"], joined["object_accuracy"], atol=1e-6)


def test_each_participant_s_conditions_are_scored_beside_their_own_scores(lab):
    conditions = read_table(lab, "conditions/participants")
    ruined = conditions.query("condition == 'ruined'").set_index(["subject", "category"])
    scores = read_table(lab, "moderation/category_scores").set_index(["subject", "category"])
    np.testing.assert_allclose(ruined["original"][scores.index], scores["object_all_outputs"])

    faces = ruined.xs("mine", level="category")
    subjects = read_table(lab, "moderation/subjects").set_index("subject")
    np.testing.assert_allclose(faces["original"][subjects.index], subjects["face_accuracy"])
    assert faces["drop"].mean() > 0.1


def test_each_network_has_its_participant_s_experience_and_other_columns(lab):
    experience = pd.read_csv(lab / "people.csv")[["experience_cars", "experience_leaves"]]
    scores = read_table(lab, "moderation/category_scores")
    epochs = scores.pivot(index="subject", columns="category", values="epochs")
    np.testing.assert_array_equal(epochs, experience * 10)
    assert set(read_table(lab, "moderation/subjects")["age"]) == {30}


def test_a_planted_effect_shows_in_its_own_category(lab):
    fit = read_table(lab, "fit/fit").set_index(["predictor", "category"])
    assert fit.loc[("model", "leaves"), "r_low"] > 0.5
    assert fit.loc[("model", "cars"), "r_low"] < 0 < fit.loc[("model", "cars"), "r_high"]
    assert list(fit.loc["cfmt", "n"]) == [200, 199, 200]

    regressions = read_table(lab, "moderation/people_category_regression")
    mean_r = regressions.groupby("category")["r"].mean()
    assert mean_r["leaves"] > 0.5 > abs(mean_r["cars"])


def test_the_exported_responses_add_up_to_the_scores_and_the_confusions(lab):
    responses = read_table(lab, "export/responses").query("condition == 'original'")
    to_objects = responses.query("category != 'mine'")
    accuracy = to_objects.groupby(["subject", "category"])["correct"].mean()
    scores = read_table(lab, "moderation/category_scores").set_index(["subject", "category"])
    np.testing.assert_allclose(accuracy, scores["object_all_outputs"][accuracy.index])

    confusions = read_table(lab, "export/confusions").query("condition == 'original'")
    assert confusions["count"].sum() == (responses["learnt"] != "mine").sum()


def test_the_api_gives_the_exported_responses_and_dissimilarities(lab):
    from rsatoolbox.rdm import load_rdm

    responses = read_table(lab, "export/responses")
    to_faces = responses.query("condition == 'original' and learnt == 'mine'")
    images = list(to_faces["image"].unique())
    files = [lab / image for image in images]
    networks = api.load_networks(lab)
    assert list(networks.respond(files, "mine")["response"]) == list(to_faces["response"])

    (archive,) = lab.glob("work/expertise/export/*/dissimilarities.zip")
    with zipfile.ZipFile(archive) as packed:
        rdm_file = packed.extract("rdm_01_mine_original.hdf5", lab / "unpacked")
    rdms = load_rdm(str(rdm_file))
    hidden = networks.hidden(files, "mine")
    distances = [pdist(activations) for activations in hidden.values()]
    assert list(rdms.pattern_descriptors["image"]) == images
    assert list(rdms.rdm_descriptors["subject"]) == list(hidden)
    np.testing.assert_allclose(rdms.dissimilarities, distances, atol=1e-4)

    with pytest.raises(api.InputError, match="Did you mean 'cars'"):
        networks.respond(files, "car")


def test_a_headline_condition_changes_every_test_and_none_of_the_cohort_s_networks(lab, tmp_path):
    ruined = shutil.copytree(lab, tmp_path / "again")
    configure(ruined, TINY, LAB, {"expertise": {"test_condition": "ruined"}})
    tables = ["moderation/subjects", "population/curve"]
    targets = [f"results/expertise/{name}.csv" for name in tables]
    assert "train" not in pending_rules(ruined, *targets)

    snakemake(ruined, *targets)
    for name in tables:
        assert read_table(ruined, name)["face_accuracy"].mean() < 0.35
        assert read_table(lab, name)["face_accuracy"].mean() > 0.35
