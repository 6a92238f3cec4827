"""How far the ranking of the user's pictures moves under each reading and variant."""

import pandas as pd

from perceptlab.models.cost.scores import MODELS


def analyse(rankings: list[pd.DataFrame], names: list[str]) -> dict[str, pd.DataFrame]:
    """Each picture's ranks, and how they move under each named variant.

    The first ranking is the configured one. A variant that changes no score is left out.
    """
    ranks = _ranks_beside_configured(rankings, names)
    return {"ranks": ranks, "ranking": _summarise_moves(ranks)}


def _ranks_beside_configured(rankings: list[pd.DataFrame], names: list[str]) -> pd.DataFrame:
    configured = rankings[0]
    configured_ranks = configured.set_index(["model", "image"])["rank"].rename("configured_rank")
    tables = []
    for position, (name, ranking) in enumerate(zip(names, rankings, strict=True)):
        if position > 0 and ranking.equals(configured):
            continue
        ranks = ranking.loc[ranking["model"].isin(MODELS), ["model", "image", "psnr", "rank"]]
        ranks = ranks.join(configured_ranks, on=["model", "image"], how="inner")
        tables.append(ranks.assign(variant=name))
    return pd.concat(tables)[["variant", "model", "image", "psnr", "rank", "configured_rank"]]


def _summarise_moves(ranks: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (variant, model), pictures in ranks.groupby(["variant", "model"], sort=False):
        correlations = pictures[["rank", "configured_rank"]].corr("spearman")
        moves = (pictures["rank"] - pictures["configured_rank"]).abs()
        rows.append(
            {
                "variant": variant,
                "model": model,
                "pictures": len(pictures),
                "correlation": correlations.loc["rank", "configured_rank"],
                "median_move": moves.median(),
                "largest_move": moves.max(),
            }
        )
    return pd.DataFrame(rows)
