"""The words on the responses by condition, and on the sides."""

from math import nan
from pathlib import Path

import pandas as pd
import pytest

from perceptlab.report.findings import Findings
from perceptlab.report.sentences.by_condition import by_condition, side_bias


def findings_with(folder, place, row):
    pd.DataFrame([row]).to_csv(folder / "table.csv", index=False)
    return Findings({Path(place): folder / "table.csv"})


@pytest.mark.parametrize(
    ("kind", "low", "high", "words"),
    [
        ("ratings", -0.5, -0.1, "red are rated higher than those in 007, by 0.30 (0.10 to 0.50)."),
        ("choices", -0.5, -0.1, "red are chosen over those in 007, by 30% of the choices"),
        ("ratings", -0.7, 0.1, "The ratings are not shown to differ"),
        ("choices", nan, nan, "can be tested. Why not."),
    ],
)
def test_conditions(tmp_path, kind, low, high, words):
    row = {"first": "007", "second": "red", "difference": -0.3, "low": low, "high": high}
    findings = findings_with(tmp_path, f"cost/{kind}/contrasts.csv", row | {"reason": "Why not."})
    assert words in by_condition(findings, kind)


@pytest.mark.parametrize(
    ("low", "words"), [(0.55, "bias is shown"), (0.45, "bias is not shown"), (nan, "Why not.")]
)
def test_sides(tmp_path, low, words):
    row = {"side": "a", "share": 0.6, "low": low, "high": 0.7, "chance": 0.5, "reason": "Why not."}
    assert words in side_bias(findings_with(tmp_path, "cost/choices/sides.csv", row))


def test_without_the_tables_nothing_is_said():
    assert by_condition(Findings({}), "ratings") == side_bias(Findings({})) == ""
