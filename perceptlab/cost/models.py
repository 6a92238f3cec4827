"""The names of the models, and their scores as means over random starts."""

import pandas as pd

MODELS = ("ica", "febam")
BASELINES = ("pca", "mean")


def per_image(scores: pd.DataFrame, *keys: str) -> pd.DataFrame:
    """Each image's mean PSNR under each model."""
    numeric = scores.astype({"converged": float})
    means = numeric.groupby([*keys, "image", "model"], sort=False).agg(
        psnr=("psnr", "mean"),
        sd=("psnr", "std"),
        starts=("psnr", "size"),
        capped=("capped", "any"),
        converged=("converged", "mean"),
    )
    return means.reset_index().fillna({"sd": 0})
