"""What a page says of simulated raters, from the tables that their analysis gives."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from simulated_raters import made_up_measures, rate

from perceptlab.api import InputError, predict_responses
from perceptlab.report.findings import Findings
from perceptlab.report.sections import SENTENCES

MEASURES = made_up_measures(0)


def ratings_of(liked, measures=MEASURES):
    ratings = rate(measures, liked, 0.9, np.random.default_rng(1))
    return ratings[["chooser", "image", "y"]].set_axis(["rater", "image", "rating"], axis=1)


@pytest.fixture
def say(tmp_path):
    def sentence(measures=MEASURES, **arguments):
        folder = "cost/choices" if "choices" in arguments else "cost/ratings"
        sources = {}
        for name, table in predict_responses(measures, **arguments).items():
            table.to_csv(tmp_path / name, index=False)
            sources[Path(folder, f"{name}.csv")] = tmp_path / name
        return SENTENCES[folder](Findings(sources))

    return sentence


def test_the_answer_comes_first_under_the_rating_s_own_name(say):
    ratings = ratings_of(MEASURES["contrast"]).rename(columns={"rating": "complexity"})
    text = say(ratings=ratings, columns={"rating": "complexity"})
    assert text.startswith("Together, the predictors account for")
    assert "in your ratings of 'complexity': R² = " in text
    assert "The best single measure is contrast" in text
    assert "the more, the higher rated" in text
    assert "pictures that are dearer for ICA are rated higher" in text
    assert "cheaper" not in text
    assert "leave out" not in text


def test_a_taste_for_ica_is_said_to_survive(say):
    text = say(ratings=ratings_of(MEASURES["ica"]))
    assert "Pictures that are cheaper for ICA are rated higher" in text
    assert text.count("That survives every rival") == 1


def test_a_partial_slope_is_no_taste(say):
    """Beside the baseline, ICA's slope is above 0."""
    text = say(ratings=ratings_of(MEASURES["ica"] - 2 * MEASURES["mean"]))
    assert "cheaper for ICA" not in text
    assert "survives" not in text


def test_means_alone_are_said_to_leave_out_the_raters(say):
    means = ratings_of(MEASURES["symmetry"]).groupby("image")["rating"].mean().to_frame()
    assert "these intervals leave out the raters" in say(ratings=means)


def test_noise_is_not_said_to_be_predicted(say):
    text = say(ratings=ratings_of(np.random.default_rng(2).normal(size=60)))
    assert text.startswith("Together, the predictors are not shown to predict your ratings")
    assert "best single" not in text


def test_two_pictures_get_no_answer(say):
    choices = pd.DataFrame({"image_a": ["p0000"], "image_b": "p0001", "chose_a": 9, "chose_b": 2})
    text = say(choices=choices)
    assert text.startswith("How well your choices can be predicted is not known.")
    assert "For ICA, there is no verdict." in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ratings": None}, "either choices or ratings"),
        ({"measures": MEASURES.drop(columns="ica")}, "measures has no column ica"),
        ({"measures": MEASURES.assign(kind="rose")}, "numbers in kind"),
        ({"measures": MEASURES[1:]}, "^ratings.*\n?.*p0000"),
        ({"embedding": MEASURES[["image", "ica"]][1:]}, "Mend those of p0000"),
    ],
)
def test_bad_tables_are_refused(arguments, message):
    given = {"measures": MEASURES, "ratings": ratings_of(MEASURES["ica"])} | arguments
    with pytest.raises(InputError, match=message):
        predict_responses(**given)
