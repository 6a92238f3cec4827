"""The tables of what each condition costs, against a plain calculation."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from perceptlab.lab.recognition.conditions.analysis import analyse
from perceptlab.models.expertise.settings import Normal
from perceptlab.papers.expertise.population.settings import RatedExperience

CONFIDENCE = 0.9
DRAWS = 5
OPTIONS = 10
EXPERIENCE = Normal(mean=4, sd=1.2)
# At 10 epochs for each point of experience, the nearest of these changes at 3.05 and at 5.55.
EPOCHS = [20, 41, 70]
CUTS = stats.norm.cdf([-np.inf, 3.05, 5.55, np.inf], EXPERIENCE.mean, EXPERIENCE.sd)
SHARES = dict(zip(EPOCHS, np.diff(CUTS), strict=True))
SUFFIXES = {"all_outputs": "", "within_category": "_within_category"}
# The analysis takes its shares from a finite number of quantiles.
TOLERANCE = 2e-4


@pytest.fixture(scope="module")
def tallies():
    """One row for each batch of networks. Batches differ widely in size and in every score."""
    random = np.random.default_rng(0)
    learnt_and_tested = [
        ("cars", "cars"),
        ("cars", "faces"),
        ("leaves", "leaves"),
        ("leaves", "faces"),
    ]
    cells = product(range(DRAWS), EPOCHS, learnt_and_tested, [4, 12], SUFFIXES)
    rows = []
    for draw, epochs, (learnt, category), hidden, scoring in cells:
        for _ in range(random.integers(1, 3)):
            networks = random.integers(1, 20)
            asked = networks * 60 * (draw + 1)
            original_asked = networks * 600
            rows.append(
                {
                    "draw": draw,
                    "epochs": epochs,
                    "learnt": learnt,
                    "category": category,
                    "condition": "inverted",
                    "test": "naming",
                    "scoring": scoring,
                    "hidden": hidden,
                    "options": OPTIONS,
                    "right": round(asked * random.uniform(0.1, 0.5)),
                    "possible": round(asked * random.uniform(0.5, 1)),
                    "asked": asked,
                    "original_right": round(original_asked * random.uniform(0.5, 0.9)),
                    "original_possible": round(original_asked * random.uniform(0.9, 1)),
                    "original_asked": original_asked,
                }
            )
    return pd.DataFrame(rows)


def analyse_tallies(config, tallies):
    mapping = config.expertise.mapping.model_copy(update={"epochs_per_experience": 10})
    pairs = tallies[["category", "condition"]].drop_duplicates()
    return analyse(
        tallies,
        pairs=list(pairs.itertuples(index=False, name=None)),
        names=["faces", "cars", "leaves"],
        experience=RatedExperience(experience=EXPERIENCE, mapping=mapping, edges=[0]),
        scoring="all_outputs",
        confidence=CONFIDENCE,
        data="",
    )


@pytest.fixture
def tables(config, tallies):
    return analyse_tallies(config, tallies)


def select(tallies, **values):
    for column, value in values.items():
        tallies = tallies[tallies[column] == value]
    return tallies


def scores_by_draw(tallies):
    """Each draw's pooled trials, where a trial counts for the share of people at its epochs."""
    rows = []
    for _, batches in tallies.groupby("draw"):
        shares = batches["epochs"].map(SHARES)
        asked = shares @ batches["asked"]
        original_asked = shares @ batches["original_asked"]
        rows.append(
            {
                "accuracy": shares @ batches["right"] / asked,
                "chance": shares @ batches["possible"] / asked / OPTIONS,
                "original": shares @ batches["original_right"] / original_asked,
                "original_chance": shares @ batches["original_possible"] / original_asked / OPTIONS,
            }
        )
    scores = pd.DataFrame(rows)
    return scores.assign(drop=scores["original"] - scores["accuracy"])


def t_interval(values):
    low, high = stats.ttest_1samp(values, 0).confidence_interval(CONFIDENCE)
    return [values.mean(), low, high]


def share_lost(scores):
    means = scores.mean()
    kept = (means["accuracy"] - means["chance"]) / (means["original"] - means["original_chance"])
    return 1 - kept


def lost_pseudovalues(scores):
    """Tukey's jackknife: their standard error is that of the share lost."""
    left_out = np.array([share_lost(scores.drop(index=draw)) for draw in range(DRAWS)])
    return DRAWS * share_lost(scores) - (DRAWS - 1) * left_out


def jackknife_interval(value, pseudovalues):
    low, high = stats.t.interval(CONFIDENCE, DRAWS - 1, value, stats.sem(pseudovalues))
    return [value, low, high]


@pytest.mark.parametrize(
    ("name", "keys", "length"),
    [
        ("scores", ["category"], 3),
        ("by_ability", ["category", "hidden"], 6),
        ("by_experience", ["category", "epochs"], 9),
    ],
)
def test_scores_are_weighted_by_trials_and_by_people(tallies, tables, name, keys, length):
    assert len(tables[name]) == length
    for row in tables[name].to_dict("records"):
        batches = select(tallies, **{key: row[key] for key in keys})
        for scoring, suffix in SUFFIXES.items():
            scores = scores_by_draw(select(batches, scoring=scoring))
            lost = jackknife_interval(share_lost(scores), lost_pseudovalues(scores))
            intervals = {
                ("accuracy", "low", "high"): t_interval(scores["accuracy"]),
                ("drop", "drop_low", "drop_high"): t_interval(scores["drop"]),
                ("lost", "lost_low", "lost_high"): lost,
            }
            for columns, expected in intervals.items():
                actual = [row[column + suffix] for column in columns]
                assert actual == pytest.approx(expected, abs=TOLERANCE)

        scores = scores_by_draw(select(batches, scoring="all_outputs"))
        for column in ("original", "chance", "original_chance"):
            assert row[column] == pytest.approx(scores[column].mean(), abs=TOLERANCE)


def test_the_growth_of_a_cost_is_weighted_by_trials(tallies, tables):
    claims = tables["claims"].set_index("name")
    assert len(claims) == 4
    for category, scoring in product(["cars", "leaves"], SUFFIXES):
        batches = select(tallies, category=category, scoring=scoring)
        novices = scores_by_draw(select(batches, epochs=EPOCHS[0]))
        experts = scores_by_draw(select(batches, epochs=EPOCHS[-1]))
        growth = share_lost(experts) - share_lost(novices)
        pseudovalues = lost_pseudovalues(experts) - lost_pseudovalues(novices)
        expected = jackknife_interval(growth, pseudovalues)
        raw, low, high = t_interval(experts["drop"] - novices["drop"])

        claim = claims.loc[f"condition_inverted_{category}{SUFFIXES[scoring]}"]
        assert list(claim[["measured", "low", "high"]]) == pytest.approx(expected)
        assert claim["note"] == f"The raw drop changes by {raw:.3f} ({low:.3f} to {high:.3f})."


def test_conditions_are_contrasted_within_a_task_on_the_draws_that_test_both(config, tallies):
    inverted = select(tallies, category="faces", scoring="all_outputs")
    random = np.random.default_rng(1)
    blurred = inverted.assign(
        condition="blurred",
        right=(inverted["asked"] * random.uniform(0.4, 0.6, len(inverted))).round(),
        original_right=(inverted["original_right"] * 0.9).round(),
    )
    strangers = inverted.assign(condition="strangers", test="memory, against trained classes")
    one_more_draw = select(inverted, draw=0).assign(draw=-1)
    faces = pd.concat([one_more_draw, inverted, blurred, strangers])
    faces = pd.concat([faces, faces.assign(scoring="within_category")])

    (row,) = analyse_tallies(config, faces)["contrasts"].to_dict("records")

    assert (row["first"], row["second"], row["draws"]) == ("inverted", "blurred", DRAWS)
    first = scores_by_draw(inverted)
    second = scores_by_draw(blurred)
    difference = t_interval(second["drop"] - first["drop"])
    share = jackknife_interval(
        share_lost(second) - share_lost(first), lost_pseudovalues(second) - lost_pseudovalues(first)
    )
    actual = [
        row[name] for name in ("difference", "low", "high", "share", "share_low", "share_high")
    ]
    assert actual == pytest.approx(difference + share, abs=TOLERANCE)


def tallies_with_planted_loss(shares_lost):
    """Accuracy on the originals rises with the epochs. The condition takes these shares of it."""
    random = np.random.default_rng(0)
    trials = 4000
    chance = 1 / OPTIONS
    rows = []
    for draw, scoring in product(range(24), SUFFIXES):
        for epochs, original, share in zip((20, 70), (0.3, 0.8), shares_lost, strict=True):
            changed = original - share * (original - chance)
            original_right, right = random.binomial(trials, [original, changed])
            rows.append(
                {
                    "draw": draw,
                    "epochs": epochs,
                    "learnt": "cars",
                    "category": "cars",
                    "condition": "upside down",
                    "test": "naming",
                    "scoring": scoring,
                    "hidden": 4,
                    "options": OPTIONS,
                    "right": right,
                    "possible": trials,
                    "asked": trials,
                    "original_right": original_right,
                    "original_possible": trials,
                    "original_asked": trials,
                }
            )
    return pd.DataFrame(rows)


@pytest.mark.parametrize("lost", [(0.2, 0.6), (0.4, 0.4)])
def test_a_drop_that_grows_only_with_accuracy_is_no_effect_of_expertise(config, lost):
    settings = config.expertise
    experience = RatedExperience(
        experience=settings.moderation.experience, mapping=settings.mapping, edges=[0]
    )
    tables = analyse(
        tallies_with_planted_loss(lost),
        pairs=[("cars", "upside down")],
        names=["cars"],
        experience=experience,
        scoring="all_outputs",
        confidence=0.95,
        data="",
    )
    by_experience = tables["by_experience"]
    np.testing.assert_allclose(by_experience["lost"], lost, atol=0.02)
    assert by_experience["drop_low"].iloc[1] > by_experience["drop_high"].iloc[0]
    growth = tables["claims"].iloc[0]
    assert growth["low"] < lost[1] - lost[0] < growth["high"]
    assert set(tables["claims"]["verdict"]) == {""}
