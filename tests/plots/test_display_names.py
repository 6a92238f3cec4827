"""The names by which a reader knows data sets and conditions."""

import pytest

from perceptlab.config.resolving import resolve
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import wording
from perceptlab.plots import marks, names, style
from perceptlab.report.cells import show

AWKWARD = dict.fromkeys(("ica", "1", "A", "mean", "cost", "features_only"), "Renamed")


@pytest.fixture
def renamed():
    names.use(AWKWARD)
    yield
    names.use(None)


def test_a_condition_is_not_taken_for_a_model():
    assert names.label("ica") == "ica"
    assert names.label("uci_leaves") == "UCI leaves"


@pytest.mark.usefixtures("renamed")
def test_a_condition_renames_no_term():
    assert names.label("ica") == "Renamed"
    assert names.term_label("ica") == "ICA"
    assert names.term("features_only") == "features only"


@pytest.mark.usefixtures("renamed")
def test_only_cells_that_hold_a_data_set_or_a_condition_are_renamed():
    assert show("1", "condition") == "Renamed"
    assert show("cost alone", "design") == "Renamed alone"
    assert [show(1, "n"), show("mean", "model"), show("A cost")] == ["1", "mean", "A cost"]


@pytest.mark.usefixtures("renamed")
def test_a_legend_is_renamed_only_on_request_and_keeps_every_entry():
    figure = style.page(1)
    axes = figure.subplots()
    for name in ("mean", "1"):
        axes.plot([0], label=name)
    marks.legend_above(figure, axes)
    marks.legend_above(figure, axes, name_of=names.in_full)
    texts = [[text.get_text() for text in legend.texts] for legend in figure.legends]
    assert texts == [["mean", "1"], ["Renamed", "Renamed"]]


def test_a_footer_renames_just_its_data_sets_and_an_analysis_gets_just_those():
    given = {"cars": "Old cars", "images": "x", "people": "y"}
    case = Case(None, resolve({"expertise": {"objects": ["cars"]}, "figures": {"names": given}}))
    assert wording.cohort(case) == "generated images (faces, Old cars); simulated people"
    assert wording.dataset_names(case) == {"cars": "Old cars"}
