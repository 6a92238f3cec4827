"""How far the networks and their inputs agree with people, trial by trial."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.lab.recognition.trials import rows
from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_MOST_ROWS = 20


def draw(agreement: pd.DataFrame) -> dict[str, Figure]:
    shown = agreement.groupby("predictor").head(_MOST_ROWS)
    shown = shown.assign(row=shown.groupby("predictor").cumcount())
    sets = shown.drop_duplicates("row")
    labels = [
        f"{label(condition)}\n{answer}".strip()
        for condition, answer in zip(sets["condition"], sets["answer"], strict=True)
    ]

    figure = style.page(rows.height(len(sets)) + 0.8)
    axes = figure.subplots()
    rows.draw(axes, shown, "row", "r", "r_", str)
    rows.mark(axes, sets["ceiling"], "ceiling")
    axes.set_yticks(range(len(labels)), labels)
    axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set(xlabel="Correlation with people's accuracy, over trials", xlim=(-1.02, 1.02))
    marks.legend_above(figure, axes)
    return {"agreement": figure}
