"""Verdicts on a population: planted effects, null controls and broken instruments."""

import pandas as pd
import pytest
from simulated_populations import (
    CATEGORIES,
    CONFIG,
    RATED,
    planted_population,
    split_anew,
    trained_population,
)
from support import changed, clusters

from perceptlab.config.resolving import resolve
from perceptlab.evidence.claims import Scorecard
from perceptlab.models.expertise.training import Schedule
from perceptlab.papers.expertise.moderation import claims as moderation
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Listed
from perceptlab.papers.expertise.population.view import ScoreRelation
from perceptlab.papers.expertise.representation import claims as representation
from perceptlab.papers.expertise.representation.separation import separations
from perceptlab.papers.expertise.single_category import claims as single_category

LIMITS = CONFIG.evidence.instrument
UNCHECKED = changed(LIMITS, check=False)
LISTED = Listed(levels=[1, 5, 10, 20, 40, 60], sd=1.5)
PAPER_SETS = {name: name for name in CATEGORIES}


@pytest.fixture(autouse=True)
def _fewer_cohorts(monkeypatch):
    monkeypatch.setattr("perceptlab.papers.expertise.population.claims._COHORTS", 48)


def experiment_claims(draws, folder, limits=LIMITS, stand_ins=PAPER_SETS):
    """Both experiments' claims, by name."""
    file = folder / "scores.npz"
    scores.save(file, draws)
    tables = []
    for experiment, experience in ((moderation, RATED), (single_category, LISTED)):
        results = experiment.analyse(
            population=[file],
            experience=experience,
            scoring="all_outputs",
            cohort_size=64,
            stand_ins=stand_ins,
            confidence=0.95,
            r2_margin=0.15,
            limits=limits,
            seed=0,
            data="made up",
        )
        tables.append(results["claims"])
    return pd.concat(tables).set_index("name")


def representation_claims(categories, control):
    """The claims of the paper's Figure 4, by name."""
    subjects = [{"subject": 0, "hidden": 20, "epochs": 100}]
    settings = changed(CONFIG.expertise.network, face_epochs=50, stop_error=0)
    schedule = Schedule(face_epochs=(1, 50), object_epochs=(5, 100))
    rows = []
    for draw in range(12):
        faces, objects = split_anew(categories[:2], draw, control)
        rows.extend(separations(draw, faces, objects, subjects, settings, schedule, 0))
    networks = pd.DataFrame(rows).assign(own_split=False)
    results = representation.analyse(networks, "cars", 0.95, UNCHECKED, "")
    return results["claims"].set_index("name")


@pytest.mark.parametrize(("effect", "verdict"), [(0.1, "holds"), (-0.1, "fails")])
def test_planted_and_reversed_moderation(tmp_path, effect, verdict):
    claims = experiment_claims(planted_population(seed=0, effect=effect), tmp_path)
    rises = ["moderation_trend", "moderation_interaction", "moderation_order", "single_trend_cars"]
    assert set(claims.loc[rises, "verdict"]) == {verdict}
    assert claims.loc["moderation_interaction", "measured"] == pytest.approx(effect, abs=0.015)
    cars_alone = claims.loc["moderation_alone_cars"]
    assert cars_alone["verdict"] == ""
    assert (cars_alone["measured"] > 0.1) == (effect > 0)


@pytest.mark.parametrize("control", [None, "noise", "shuffled_labels"])
def test_noise_and_shuffled_labels_support_no_claim_even_unchecked(tmp_path, control):
    categories = [clusters(name, seed, noise=1.5) for seed, name in enumerate(CATEGORIES)]
    draws = trained_population(categories, draws=10, networks=32, epochs=60, control=control)
    claims = pd.concat(
        [experiment_claims(draws, tmp_path, UNCHECKED), representation_claims(categories, control)]
    )
    held = set(claims.query("verdict == 'holds'").index)
    if control is None:
        assert {"single_trend_cars", "representation_between"} < held
    else:
        assert not held


def interaction_claim(draws, limits):
    card = Scorecard("", "", "")
    view = ScoreRelation(draws, RATED, "object_all_outputs")
    Judge(card, view, confidence=0.95, limits=limits, published_size=64, seed=0).interaction("", "")
    (row,) = card.rows
    return row


@pytest.mark.parametrize(
    ("ceiling", "object_scale", "reason"),
    [
        (True, 1, "Face scores are at the ceiling"),
        (False, 0.25, "at the floor"),
        (False, 0.4, "far below a nearest-mean"),
    ],
)
def test_a_broken_instrument_gives_no_verdict(ceiling, object_scale, reason):
    draws = planted_population(seed=0, effect=0.1, ceiling=ceiling)
    for draw in draws:
        draw.scores["object_all_outputs"] *= object_scale
    checked = interaction_claim(draws, LIMITS)
    assert checked["verdict"] == "inconclusive"
    assert reason in checked["note"]
    assert interaction_claim(draws, UNCHECKED)["verdict"] == "holds"


def test_scores_that_do_not_vary_fail_no_claim(tmp_path):
    draws = planted_population(seed=0, effect=0, draws=3)
    for draw in draws:
        draw.scores["face_accuracy"][:] = 0.9
    assert set(experiment_claims(draws, tmp_path)["verdict"]) == {"", "inconclusive"}


def test_published_values_go_only_with_the_sets_that_stand_for_the_paper_s(tmp_path):
    draws = planted_population(seed=0, effect=0, draws=3)
    with_paper_sets = experiment_claims(draws, tmp_path)
    with_other_cars = experiment_claims(draws, tmp_path, stand_ins=PAPER_SETS | {"cars": None})
    lost = set(with_paper_sets.index) - set(with_other_cars.index)
    lost_in_either_scoring = {name.removesuffix("_within_category") for name in lost}
    assert lost_in_either_scoring == {"moderation_r2_least", "moderation_r2_most", "single_r2_cars"}


def test_a_user_s_own_set_stands_for_none_of_the_paper_s():
    paths = {name: {"path": "x"} for name in ("cars", "lab_cars", "eth80_cars")}
    datasets = resolve({"datasets": paths}).datasets
    assert datasets["cars"].stand_in is None
    assert datasets["lab_cars"].stand_in is None
    assert datasets["eth80_cars"].stand_in == "cars"
    assert datasets["leaves"].stand_in == "leaves"
