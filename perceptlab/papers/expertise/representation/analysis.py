"""Figure 4's raw distances. They grow with the weights, so no claim is judged on them."""

import pandas as pd

from perceptlab.evidence.estimates import mean

_KEYS = ["layer", "side", "category", "phase", "epoch"]


def analyse(
    points: pd.DataFrame, distances: pd.DataFrame, confidence: float
) -> dict[str, pd.DataFrame]:
    """The points as they are, and each distance's mean over the networks, with its interval."""
    rows = []
    for values, networks in distances.groupby(_KEYS, sort=False):
        between = mean(networks["between"].to_numpy(), confidence)
        within = mean(networks["within"].to_numpy(), confidence)
        rows.append(
            {
                **dict(zip(_KEYS, values, strict=True)),
                "n": len(networks),
                **between.columns("between", "between_"),
                **within.columns("within", "within_"),
            }
        )
    return {"points": points, "distances": pd.DataFrame(rows)}
