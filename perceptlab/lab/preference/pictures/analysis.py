"""Rank the user's own pictures from cheapest to dearest, and set the measures beside the models."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.evidence.estimates import around
from perceptlab.io.tables import frames
from perceptlab.lab.preference.pictures import scores
from perceptlab.lab.preference.pictures.settings import Stimulus
from perceptlab.models.cost.models import BASELINES, MODELS, is_blank, per_image, predictors


def _ranking(means: pd.DataFrame, confidence: float) -> pd.DataFrame:
    # The interval is for the mean over random starts. A baseline has one fit, and no spread.
    error, freedom = means["sd"] / means["starts"] ** 0.5, (means["starts"] - 1).clip(1)
    _, low, high = around(means["psnr"], error, freedom, confidence)
    rank = means.groupby("model")["psnr"].rank(method="min", ascending=False).astype(int)
    ranking = means.assign(low=low, high=high, rank=rank).sort_values(["model", "rank", "image"])
    last = ["sha256", "variance_rebuilt"]
    return ranking[[*ranking.columns.drop(last), *last]]


def _measures(known: pd.DataFrame, ranking: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """A row for each picture. A PSNR at the cap is no number to regress on, so it is left empty."""
    wide = ranking.assign(psnr=ranking["psnr"].mask(ranking["capped"])).pivot(
        index="image", columns="model"
    )
    shares = wide["variance_rebuilt"][list(MODELS)].add_suffix("_variance_rebuilt")
    table = known.drop(columns="sha256").join(
        wide["psnr"][[*MODELS, *BASELINES]].join(shares), "image"
    )
    return table.join(
        own.rename(columns=lambda n: f"own_{n}" if n in table or n in frames.TEXT else n), "image"
    )


def analyse(
    batches: list[Path],
    measured: pd.DataFrame,
    stimuli: list[tuple[str, Stimulus]],
    blank_below: float,
    confidence: float,
) -> dict[str, pd.DataFrame | Iterator[pd.DataFrame]]:
    """`stimuli` has each picture with the checksum that it was scored under."""
    rows = ((own.name, own.condition, checksum) for checksum, own in stimuli)
    known = pd.DataFrame(rows, columns=["image", "condition", "sha256"]).merge(measured)
    if (known := known[~is_blank(known, blank_below)]).empty:
        raise InputError(
            "No picture of cost.images has anything to encode. Choose another cost.channel, "
            "change cost.viewer, or lower cost.blank_below."
        )
    names = known[["image", "sha256"]].sort_values("image")

    means = (per_image(part, "sha256") for part in scores.named(batches, names))
    ranking = _ranking(pd.concat(means, ignore_index=True), confidence)
    own = pd.DataFrame([s.measures for _, s in stimuli], [s.name for _, s in stimuli], dtype=float)
    measures = _measures(known, ranking, own)
    correlations = predictors(measures).corr("spearman", min_periods=3)
    return {
        "scores": (part.drop(columns="sha256") for part in scores.named(batches, names)),
        "ranking": ranking,
        "measures": measures,
        "correlations": correlations.reset_index(names="measure"),
    }
