"""One study with a manifest, conditions and participants, and what can be read from it."""

import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import pdist
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from statsmodels.regression.linear_model import OLS
from support import TINY, configure, pending_rules, picture_folder, snakemake

from perceptlab import api
from perceptlab.evidence.regression import held_out, partial_correlation
from perceptlab.papers.expertise import groups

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
    "export/responses.csv",
    "export/confusions.csv",
    "networks.npz",
)
whole_run = pytest.mark.slow, pytest.mark.xdist_group("lab")


def on_the_run(test):
    return whole_run[0](whole_run[1](test))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder, rows = tmp_path_factory.mktemp("lab"), ["path,label,condition"]
    for file in sorted(picture_folder(folder / "set", labels="βδλπefgh").glob("*/*")):
        name, label = file.relative_to(folder), file.parent.name
        rows.append(f"{name},{label},{'' if label in 'βδλπ' else 'strangers'}")
        if label in "βδλπ":
            Image.open(file).point(lambda v: 255 - v).save(file.with_stem(f"{file.stem} neg"))
            rows.append(f"{name.with_stem(f'{file.stem} neg')},{label},my negatives")
    (folder / "faces.csv").write_text("\n".join(rows), "utf-8")
    random = np.random.default_rng(0)
    people = pd.DataFrame({"id": range(200), "cfmt": random.uniform(0.5, 1, 200), "age": 30})
    people[["experience_cars", "experience_leaves"]] = random.integers(1, 10, (200, 2)) * 1.0
    people["vet_cars"] = random.uniform(0.2, 0.4, 200)
    people["vet_leaves"] = people["cfmt"] * people["experience_leaves"] / 10
    people.loc[0, "experience_cars"] = np.nan
    people.to_csv(folder / "people.csv", index=False)
    configure(folder, TINY, LAB)
    snakemake(folder, *(f"results/expertise/{name}" for name in FILES))
    return folder


def table(lab, name):
    return pd.read_csv(lab / f"results/expertise/{name}.csv")


@on_the_run
def test_conditions_are_scored_beside_the_population_s_own_scores(lab):
    scores = table(lab, "conditions/scores").set_index(["condition", "category"])
    assert scores.loc[("ruined", "mine"), "lost"] > 0.7
    # Gabor magnitudes do not see the sign of contrast, whoever reversed it.
    for name in ("negative", "my negatives"):
        assert scores.loc[(name, "mine"), "drop"] == pytest.approx(0, abs=0.005)
    strangers = scores.loc["strangers", "mine"]
    assert (strangers["test"][:6], strangers["chance"]) == ("memory", pytest.approx(1 / 3))
    ours = table(lab, "conditions/by_experience").query("condition == 'original'")
    curve = table(lab, "population/curve").query("experiment == 'moderation'")
    both = ours.merge(curve, on=["category", "epochs"])
    assert len(both) == 6
    np.testing.assert_allclose(both["accuracy"], both["object_accuracy"], atol=1e-6)


@on_the_run
def test_a_planted_effect_shows_in_its_own_category(lab):
    people, scores = pd.read_csv(lab / "people.csv"), table(lab, "moderation/category_scores")
    epochs = scores.pivot(index="subject", columns="category", values="epochs")
    np.testing.assert_array_equal(epochs, people[["experience_cars", "experience_leaves"]] * 10)
    assert set(table(lab, "moderation/subjects")["age"]) == {30}
    fit = table(lab, "fit/fit").set_index(["predictor", "category"])
    assert fit.loc[("model", "leaves"), "r_low"] > 0.5
    assert fit.loc[("model", "cars"), "r_low"] < 0 < fit.loc[("model", "cars"), "r_high"]
    assert list(fit.loc["cfmt", "n"]) == [200, 199, 200]
    r = table(lab, "moderation/people_category_regression").groupby("category")["r"].mean()
    assert r["leaves"] > 0.5 > abs(r["cars"])


@on_the_run
def test_the_api_and_the_exports_give_the_workflow_s_answers(lab):
    from rsatoolbox.rdm import load_rdm

    responses = table(lab, "export/responses").query("condition == 'original'")
    scored = table(lab, "moderation/category_scores").set_index(["subject", "category"])
    means = responses.query("category != 'mine'").groupby(["subject", "category"])["correct"].mean()
    np.testing.assert_allclose(means, scored["object_all_outputs"][means.index])
    confusions = table(lab, "export/confusions").query("condition == 'original'")
    assert confusions["count"].sum() == (responses["learnt"] != "mine").sum()

    networks, faces = api.load_networks(lab), responses.query("learnt == 'mine'")
    files = [lab / name for name in faces["image"].unique()]
    assert list(networks.respond(files, "mine")["response"]) == list(faces["response"])
    (file,) = lab.glob("work/expertise/export/*/dissimilarities/*mine_original.hdf5")
    rdms, hidden = load_rdm(str(file)), networks.hidden(files, "mine")
    assert list(rdms.pattern_descriptors["image"]) == list(faces["image"].unique())
    assert list(rdms.rdm_descriptors["subject"]) == list(hidden)
    np.testing.assert_allclose(rdms.dissimilarities, list(map(pdist, hidden.values())), atol=1e-4)
    with pytest.raises(api.InputError, match="Did you mean 'cars'"):
        networks.respond(files, "car")


@on_the_run
def test_a_headline_condition_changes_every_test_and_none_of_the_cohort_s_networks(lab, tmp_path):
    again = shutil.copytree(lab, tmp_path / "again")
    configure(again, TINY, LAB, {"expertise": {"test_condition": "ruined"}})
    targets = [f"results/expertise/{name}" for name in (FILES[2], FILES[5])]
    assert "train" not in pending_rules(again, *targets)
    snakemake(again, *targets)
    for name in ("moderation/subjects", "population/curve"):
        assert (
            table(again, name)["face_accuracy"].mean()
            < 0.35
            < table(lab, name)["face_accuracy"].mean()
        )


def test_the_fit_s_statistics_match_the_libraries():
    random = np.random.default_rng(0)
    given, x = random.normal(size=(40, 2)), random.normal(size=40)
    y = given @ [1, 0.5] + 0.4 * x + random.normal(size=40)
    expected = cross_val_predict(LinearRegression(), given, y, cv=LeaveOneOut())
    np.testing.assert_allclose(held_out(y, given), expected)
    t = OLS(y, np.c_[x, given, np.ones(40)]).fit().tvalues[0]
    assert partial_correlation(x, y, given, 0.95).value == pytest.approx(t / np.hypot(t, 6))


def test_a_gap_in_a_hard_category_raises_nobody_s_score():
    rows = [(who, name, score) for who in "abc" for name, score in (("easy", 0.9), ("hard", 0.3))]
    scores = pd.DataFrame(rows[:-1], columns=["subject", "category", "vet"])
    np.testing.assert_allclose(groups.over_categories(scores, ["vet"])["vet"], 0.6)
