"""The figure of outcomes against a varied setting."""

import pytest

from perceptlab.evidence.claims import outcomes
from perceptlab.evidence.estimates import Estimate
from perceptlab.papers.robustness.sweeps import sweep


@pytest.mark.parametrize(("rates", "scale"), [([0.01, 0.1, 1], "log"), ([1, 2, 3], "linear")])
def test_a_key_that_spans_a_factor_of_10_gets_a_logarithmic_axis(rates, scale):
    variants = ["a", "b", "c"]
    estimates = {name: Estimate(i, i - 1, i + 1) for i, name in enumerate(variants)}
    table = outcomes(estimates).assign(
        outcome="Exp. 1: r", title="Shown", variant=variants, rate=rates
    )
    figure = sweep(table, ["rate"], variants[1:])
    figure.draw_without_rendering()
    (axes,) = figure.axes
    assert (axes.get_xscale(), axes.get_title()) == (scale, "Shown")
