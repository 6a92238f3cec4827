"""Rank the user's own pictures from cheapest to dearest."""

import pandas as pd

from perceptlab.cost.models import per_image
from perceptlab.evidence.estimates import around


def analyse(
    by_checksum: pd.DataFrame, pictures: dict[str, str], confidence: float
) -> dict[str, pd.DataFrame]:
    """`pictures` maps each picture's name to the checksum that it was scored under."""
    names = pd.DataFrame({"image": list(pictures), "sha256": list(pictures.values())})
    scores = names.merge(by_checksum.rename(columns={"image": "sha256"}), on="sha256")
    ranking = per_image(scores, "sha256")
    # The interval is for the mean over random starts. A baseline has one fit, and no spread.
    spread = around(
        ranking["psnr"],
        ranking["sd"] / ranking["starts"] ** 0.5,
        (ranking["starts"] - 1).clip(1),
        confidence,
    )
    ranking = ranking.assign(low=spread.low, high=spread.high)
    ranking["rank"] = (
        ranking.groupby("model")["psnr"].rank(method="min", ascending=False).astype(int)
    )
    ranking = ranking[[*ranking.columns.drop("sha256"), "sha256"]]
    return {
        "scores": scores.drop(columns="sha256"),
        "ranking": ranking.sort_values(["model", "rank", "image"]),
    }
