"""Each condition is drawn against its own baseline."""

import pandas as pd

from perceptlab.lab.recognition.conditions.figure import draw


def heights_by_style(axes):
    """The heights of a panel's lines, which are all level here."""
    heights = {}
    for line in axes.lines:
        if list(line.get_xdata()) == [20, 70]:
            heights.setdefault(line.get_linestyle(), set()).update(line.get_ydata())
    return heights


def test_new_identities_share_no_panel_with_naming_and_other_baselines_are_dashed():
    rows = [
        ("original", "naming", 0.9, 0.9),
        ("inverted", "naming", 0.2, 0.9),
        ("some classes", "naming", 0.6, 0.7),
        ("strangers", "memory, against untrained classes", 0.5, 0.55),
    ]
    scores = pd.DataFrame(rows, columns=["condition", "test", "accuracy", "original"])
    scores = scores.merge(pd.DataFrame({"epochs": [20, 70], "hidden": [4, 8]}), how="cross")
    scores = scores.assign(category="faces", low=scores["accuracy"], high=scores["accuracy"])
    scores[["drop", "drop_low", "drop_high", "lost", "lost_low", "lost_high"]] = 0.1

    naming, memory, *_ = draw(scores, scores)["conditions"].axes

    assert heights_by_style(naming) == {"-": {0.9, 0.2, 0.6}, "--": {0.7}}
    assert heights_by_style(memory) == {"-": {0.5}, "--": {0.55}}
    assert "memory" in memory.get_title()
