"""The paper's Figure 3."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.papers.expertise import panels, published
from perceptlab.plots import marks, style


def draw(
    regression: pd.DataFrame, population: pd.DataFrame, stand_ins: published.StandIns
) -> dict[str, Figure]:
    """R² and r over the epochs for each category, with the published R² where we have it."""
    figure, r2_axes = panels.category_columns(regression, population)
    most_epochs = regression["epochs"].max()
    last_position = regression["epochs"].nunique() - 1

    # The legend comes from a panel with a published value, if there is one.
    legend_source = next(iter(r2_axes.values()))
    for category, axes in r2_axes.items():
        published_r2 = published.single_category_r2(stand_ins[category], most_epochs)
        if published_r2 is not None:
            style.published(axes, last_position, published_r2)
            legend_source = axes
    marks.legend_above(figure, legend_source)
    return {"single_category": figure}
