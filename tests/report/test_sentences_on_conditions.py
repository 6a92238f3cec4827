"""The words for what each test condition costs, from made-up tables."""

from math import nan
from pathlib import Path

import pandas as pd
import pytest

from perceptlab.report.findings import Findings
from perceptlab.report.sections import SENTENCES

COLUMNS = ["condition", "category", "test", "accuracy", "original", "drop", "drop_low", "drop_high"]
OPENING = "These scores are from the networks of simulated people. "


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
        ("inverted", "cars", "naming", 0.5, 0.5, -0.0001, nan, nan),
    ) == (
        f"{OPENING}In points of accuracy, 'inverted' costs 60.0 (55.0 to 65.0) of 80.0 for faces "
        "and 0.0 of 50.0 for cars."
    )


def test_every_condition_is_told_in_the_user_s_order(say):
    sentence = say(*[(name, "faces", "naming", 0.2, 0.8, 0.6, 0.5, 0.7) for name in "edcba"])
    assert sentence.split("'")[1::2] == list("edcba")


def test_new_identities_are_set_against_the_memory_test_and_not_against_naming(say):
    assert say(
        ("original", "faces", "naming", 0.9, 0.9, 0, 0, 0),
        ("strangers", "faces", "memory, against untrained classes", 0.5, 0.52, 0.02, 0, 0.04),
    ) == (
        f"{OPENING}'strangers' has new identities, so it takes a memory test, beside the same test "
        "on the set's own classes: 50% against 52% for faces. Sets of identities differ in "
        "difficulty, so one run cannot show an effect of their kind, such as an other-race effect."
    )
