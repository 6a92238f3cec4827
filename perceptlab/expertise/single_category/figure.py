"""The paper's Figure 3."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.expertise import panels, published
from perceptlab.report import style


def draw(regression: pd.DataFrame) -> dict[str, Figure]:
    figure, tops = panels.category_columns(regression, "epochs")
    marked = None
    for name, axes in tops.items():
        if value := published.single_category_r2(name):
            style.published(axes, regression["epochs"].nunique() - 1, value)
            marked = axes
    if marked:
        figure.legend(*marked.get_legend_handles_labels(), loc="outside upper center")
    return {"single_category": figure}
