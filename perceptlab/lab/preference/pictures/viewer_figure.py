"""A few pictures as they are, and as the viewer's eye has them."""

import math
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.models.cost import rebuilds
from perceptlab.plots import sheets
from perceptlab.plots.names import shorten

_MOST_PICTURES = 6


def draw(ranking: pd.DataFrame, examples: list[Path]) -> dict[str, Figure]:
    ica_ranking = ranking[ranking["model"] == "ica"]
    step = math.ceil(len(ica_ranking) / _MOST_PICTURES)
    sample = ica_ranking[::step]
    shown = rebuilds.Examples(examples, zip(sample["image"], sample["sha256"], strict=True))
    titles = [shorten(title, 16) for title in shown.titles]
    rows = [shown["sharp"], shown["seen"]]
    return {"viewer": sheets.side_by_side(rows, titles, ["As given", "As seen"])}
