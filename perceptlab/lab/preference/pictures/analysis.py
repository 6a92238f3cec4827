"""Rank the user's own pictures from cheapest to dearest, and set the measures beside the models."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.evidence.estimates import t_interval
from perceptlab.io.tables import frames
from perceptlab.lab.preference.pictures.network_tables import sparsities
from perceptlab.lab.preference.pictures.scores import read_scores
from perceptlab.lab.preference.pictures.settings import COLOUR_PREFIX, SPARSITY_PREFIX, Stimulus
from perceptlab.lab.preference.pictures.sizes import SIZE_COLUMNS, refuse_mixed_sizes
from perceptlab.models.cost.scores import BASELINES, MODELS, is_blank, per_image, predictors

_FEWEST_TO_CORRELATE = 3
_ONE_START = "one start gives no interval; raise cost.starts"


def analyse(
    batches: list[Path],
    measured: pd.DataFrame,
    stimuli: list[tuple[str, Stimulus]],
    blank_below: float,
    confidence: float,
    network_batches: Sequence[Path] = (),
) -> dict[str, pd.DataFrame | Iterator[pd.DataFrame]]:
    """Rank the pictures that are not blank, and correlate their scores and measures.

    `stimuli` has each picture after the checksum that it was scored under. The table of every
    start's scores can be large, so it is returned in parts.
    """
    by_name = {stimulus.name: checksum for checksum, stimulus in stimuli}
    refuse_mixed_sizes(measured, by_name, blank_below)
    pictures = _pictures_to_rank(stimuli, measured.drop(columns=SIZE_COLUMNS), blank_below)
    checksums = pictures[["image", "sha256"]].sort_values("image")
    means = [per_image(part, "sha256") for part in read_scores(batches, checksums)]
    ranking = _rank(pd.concat(means, ignore_index=True), confidence)

    measures = pictures.join(_scores_by_picture(ranking), on="image")
    if network_batches:
        measures = measures.join(sparsities(network_batches), on="sha256")
    measures = measures.drop(columns="sha256")
    measures = _join_user_measures(measures, [stimulus for _, stimulus in stimuli])
    correlations = predictors(measures).corr("spearman", min_periods=_FEWEST_TO_CORRELATE)
    return {
        "scores": (part.drop(columns="sha256") for part in read_scores(batches, checksums)),
        "ranking": ranking,
        "measures": measures,
        "correlations": correlations.reset_index(names="measure"),
    }


def _pictures_to_rank(
    stimuli: list[tuple[str, Stimulus]], measured: pd.DataFrame, blank_below: float
) -> pd.DataFrame:
    """The name, condition, checksum and standard measures of each picture that is not blank."""
    rows = [(stimulus.name, stimulus.condition, checksum) for checksum, stimulus in stimuli]
    pictures = pd.DataFrame(rows, columns=["image", "condition", "sha256"]).merge(measured)
    pictures = pictures[~is_blank(pictures, blank_below)]
    if pictures.empty:
        raise InputError(
            "No picture of cost.images has anything to encode. Choose another cost.channel, "
            "change cost.viewer, or lower cost.blank_below. For ink on transparency, set "
            "cost.background."
        )
    return pictures


def _rank(means: pd.DataFrame, confidence: float) -> pd.DataFrame:
    # The interval is for the mean over random starts. A baseline has one fit, and an SD of 0.
    has_one_start = means["model"].isin(MODELS) & (means["starts"] == 1)
    means = means.assign(sd=means["sd"].mask(has_one_start))
    standard_error = means["sd"] / means["starts"] ** 0.5
    freedom = (means["starts"] - 1).clip(1)
    psnr = t_interval(means["psnr"], standard_error, freedom, confidence)
    rank = means.groupby("model")["psnr"].rank(method="min", ascending=False).astype(int)
    ranking = means.assign(low=psnr.low, high=psnr.high, rank=rank)
    ranking["note"] = has_one_start.map({True: _ONE_START, False: ""})
    ranking = ranking.sort_values(["model", "rank", "image"])
    last_columns = ["sha256", "variance_rebuilt", "note"]
    return ranking[[*ranking.columns.drop(last_columns), *last_columns]]


def _scores_by_picture(ranking: pd.DataFrame) -> pd.DataFrame:
    """A row for each picture. A PSNR at the cap is no number to regress on, so it is left empty."""
    uncapped = ranking.assign(psnr=ranking["psnr"].mask(ranking["capped"]))
    wide = uncapped.pivot(index="image", columns="model")
    psnr = wide["psnr"][[*MODELS, *BASELINES]]
    variance_rebuilt = wide["variance_rebuilt"][list(MODELS)].add_suffix("_variance_rebuilt")
    return psnr.join(variance_rebuilt)


def _join_user_measures(measures: pd.DataFrame, stimuli: list[Stimulus]) -> pd.DataFrame:
    """Add the manifest's measures. One that could pass for ours gets the prefix `own_`."""
    user_measures = pd.DataFrame(
        [stimulus.measures for stimulus in stimuli],
        index=[stimulus.name for stimulus in stimuli],
        dtype=float,
    )
    taken = {*measures.columns, *frames.TEXT_COLUMNS}
    families = COLOUR_PREFIX, SPARSITY_PREFIX
    new_names = {
        name: f"own_{name}" for name in user_measures if name in taken or name.startswith(families)
    }
    return measures.join(user_measures.rename(columns=new_names), on="image")
