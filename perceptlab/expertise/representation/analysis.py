"""Figure 4's mean distances, and the claims on them."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import mean
from perceptlab.expertise import published


def analyse(
    points: pd.DataFrame, distances: pd.DataFrame, confidence: float, data: str
) -> dict[str, pd.DataFrame]:
    level, rows = confidence, []
    keys = ["layer", "side", "category", "phase", "epoch"]
    for _, part in distances.groupby(keys, sort=False):
        row = {**part.iloc[0][keys].to_dict(), "n": len(part)}
        for kind in ("between", "within"):
            row |= mean(part[kind].to_numpy(), level).columns(kind, f"{kind}_")
        rows.append(row)

    card = Scorecard("expertise", data)
    objects = distances[distances["side"] == "objects"]
    name = objects["category"].iloc[0]
    for layer, suffix, how in (
        ("net_input", "", ""),
        ("activation", "_activation", " (in activations)"),
    ):
        wide = objects[objects["layer"] == layer].pivot(index="network", columns=["phase", "epoch"])
        for tag, claim, kind, phase, early, sign, values in (
            (
                "between",
                f"training on {name} moves their classes apart",
                "between",
                "objects",
                -2,
                1,
                published.BETWEEN_CLASSES,
            ),
            (
                "within",
                f"training on {name} draws each class together",
                "within",
                "objects",
                -2,
                -1,
                published.WITHIN_CLASSES,
            ),
            (
                "faces",
                f"training on faces alone already spreads {name}",
                "between",
                "faces",
                0,
                1,
                None,
            ),
        ):
            stages = wide[kind][phase].astype(float)
            change = "growth" if sign > 0 else "fall"
            first, last = stages.columns[early], stages.columns[-1]
            card.add(
                f"representation_{tag}{suffix}",
                f"Fig. 4: {claim}{how}",
                f"{change} in {kind}-class distance, epoch {first} to {last}",
                mean(sign * (stages[last] - stages[first]).to_numpy(), level),
                "{} to {}".format(*values) if values else "spreads",
                primary=not suffix,
            )
    return {"points": points, "distances": pd.DataFrame(rows), "claims": pd.DataFrame(card.rows)}
