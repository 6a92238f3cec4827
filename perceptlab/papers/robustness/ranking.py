"""How far the ranking of the user's pictures moves under each reading and variant."""

import pandas as pd

from perceptlab.models.cost.models import MODELS


def analyse(rankings: list[pd.DataFrame], names: list[str]) -> dict[str, pd.DataFrame]:
    """The first ranking is the configured one. A variant that changes no score is left out."""
    main, tables = rankings[0].set_index(["model", "image"]), list[pd.DataFrame]()
    for name, table in zip(names, rankings, strict=True):
        if not tables or not table.equals(rankings[0]):
            own = table[table["model"].isin(MODELS)][["model", "image", "psnr", "rank"]]
            own = own.join(main["rank"].rename("configured_rank"), ["model", "image"], how="inner")
            tables.append(own.assign(variant=name))
    ranks = pd.concat(tables)[["variant", "model", "image", "psnr", "rank", "configured_rank"]]
    rows = [
        {
            "variant": variant,
            "model": model,
            "pictures": len(own),
            "correlation": own[["rank", "configured_rank"]].corr("spearman").iloc[0, 1],
            "median_move": (moves := (own["rank"] - own["configured_rank"]).abs()).median(),
            "largest_move": moves.max(),
        }
        for (variant, model), own in ranks.groupby(["variant", "model"], sort=False)
    ]
    return {"ranks": ranks, "ranking": pd.DataFrame(rows)}
