"""A few pictures as they are, and as the viewer's eye has them."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.models.cost import rebuilds
from perceptlab.plots.names import shorten


def draw(ranking: pd.DataFrame, examples: list[Path]) -> dict[str, Figure]:
    own = ranking[ranking["model"] == "ica"]
    own = own[:: -(-len(own) // 6)]
    shown = rebuilds.Examples(examples, zip(own["image"], own["sha256"], strict=True))
    titles = [shorten(name, 16) for name in shown.titles]
    rows = [shown["sharp"], shown["seen"]]
    return {"viewer": rebuilds.side_by_side(rows, titles, ["As given", "As seen"])}
