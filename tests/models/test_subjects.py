"""Subjects get their hidden units and epochs from a person's scores, or from lists of levels."""

import numpy as np
import pandas as pd
from scipy.stats import chisquare

from perceptlab.models.expertise.cohort_designs import Levels, Person
from perceptlab.models.expertise.subjects import from_people, simulated_levels


def test_scores_map_to_hidden_units_and_epochs(config):
    people = [
        Person(id="a", cfmt=54 / 72, experience=2.25),
        Person(id="b", cfmt=0.4722, experience=9),
    ]
    subjects = from_people(people, config.expertise.mapping)
    assert [subject["hidden"] for subject in subjects] == [6, 3]
    assert [subject["epochs"] for subject in subjects] == [23, 90]


def test_levels_follow_gaussian_odds(config):
    count = 5000
    levels = config.expertise.single_category.model_dump(exclude={"subjects", "experience_as"})
    design = Levels(numbers=(0, count), category="cars", **levels)

    subjects = pd.DataFrame(simulated_levels(0, design))

    odds = np.exp(-(((np.arange(6) - 2.5) / 1.5) ** 2) / 2)
    observed = subjects["epochs"].value_counts().sort_index()
    assert chisquare(observed, odds / odds.sum() * count).pvalue > 0.001
    assert abs(subjects["hidden"].corr(subjects["epochs"])) < 0.05
