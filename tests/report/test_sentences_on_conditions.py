"""The words for what each test condition costs, from made-up tables."""

from math import nan
from pathlib import Path

import pandas as pd
import pytest

from perceptlab.report.findings import Findings
from perceptlab.report.sections import SENTENCES

COLUMNS = ["condition", "category", "test", "accuracy", "original", "drop", "drop_low", "drop_high"]
OPENING = "The networks of simulated people were tested under your conditions. "


@pytest.fixture
def say(tmp_path):
    def sentence(*rows):
        file = tmp_path / "scores.csv"
        pd.DataFrame(rows, columns=COLUMNS).to_csv(file, index=False)
        findings = Findings({Path("expertise/conditions/scores.csv"): file})
        return SENTENCES["expertise/conditions"](findings)

    return sentence


def test_a_cost_is_told_for_each_category_with_no_verdict(say):
    assert say(
        ("original", "faces", "naming", 0.8, 0.8, 0, 0, 0),
        ("inverted", "faces", "naming", 0.2, 0.8, 0.6, 0.55, 0.65),
        ("inverted", "cars", "naming", 0.5, 0.5, 0, nan, nan),
    ) == (
        f"{OPENING}Under 'inverted', accuracy goes from 80% to 20% for faces "
        "(a drop of 55.0 to 65.0 points) and from 50% to 50% for cars."
    )


def test_every_condition_is_told_in_the_user_s_order(say):
    sentence = say(*[(name, "faces", "naming", 0.2, 0.8, 0.6, 0.5, 0.7) for name in "edcba"])
    assert sentence.split("'")[1::2] == list("edcba")


def test_new_identities_are_set_against_the_memory_test_and_not_against_naming(say):
    assert say(
        ("original", "faces", "naming", 0.9, 0.9, 0, 0, 0),
        ("strangers", "faces", "memory, against untrained classes", 0.5, 0.52, 0.02, 0, 0.04),
    ) == (
        f"{OPENING}'strangers' has new identities, so it takes a memory test. Between the set's "
        "own classes and these, that score goes from 52% to 50% for faces (a drop of 0.0 to 4.0 "
        "points). Sets of identities differ in difficulty, so one run cannot show an effect of "
        "their kind, such as an other-race effect."
    )


def test_a_baseline_that_was_trained_on_is_said_to_be_favoured(say):
    row = ("strangers", "faces", "memory, against trained classes", 0.5, 0.9, 0.4, 0.3, 0.5)
    assert "which favours it" in say(row)
