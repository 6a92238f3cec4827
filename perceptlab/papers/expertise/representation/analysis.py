"""Figure 4's raw distances. They grow with the weights, so no claim is judged on them."""

import pandas as pd

from perceptlab.evidence.estimates import mean


def analyse(
    points: pd.DataFrame, distances: pd.DataFrame, confidence: float
) -> dict[str, pd.DataFrame]:
    level, rows = confidence, []
    keys = ["layer", "side", "category", "phase", "epoch"]
    for _, part in distances.groupby(keys, sort=False):
        row = {**part.iloc[0][keys].to_dict(), "n": len(part)}
        for kind in ("between", "within"):
            row |= mean(part[kind].to_numpy(), level).columns(kind, f"{kind}_")
        rows.append(row)

    return {"points": points, "distances": pd.DataFrame(rows)}
