"""The paper's Figure 3."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.papers.expertise import panels, published
from perceptlab.plots import marks, style


def draw(
    regression: pd.DataFrame, population: pd.DataFrame, stand_ins: published.StandIns
) -> dict[str, Figure]:
    figure, tops = panels.category_columns(regression, population)
    fullest = next(iter(tops.values()))
    for name, axes in tops.items():
        if value := published.single_category_r2(stand_ins[name], regression["epochs"].max()):
            style.published(fullest := axes, regression["epochs"].nunique() - 1, value)
    marks.legend_above(figure, fullest)
    return {"single_category": figure}
