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
        variance_rebuilt=("variance_rebuilt", "mean"),
    )
    return means.reset_index().fillna({"sd": 0})


def is_blank(measures: pd.DataFrame, below: float) -> pd.Series:
    """Whether each picture has nothing to encode, as a plain control card has."""
    return measures["contrast"] * 255 < below


def predictors(measures: pd.DataFrame) -> pd.DataFrame:
    """The numbers of measures.csv by picture, with the models and baselines first."""
    numbers, first = measures.set_index("image").drop(columns="condition"), [*MODELS, *BASELINES]
    return numbers[[*first, *numbers.columns.drop(first)]].astype(float)


def in_words(model: str) -> str:
    return model.upper() if model in MODELS else f"the {model} baseline"


def originals(known: pd.DataFrame) -> pd.Series:
    """For each picture, the place of the first that the models see as just the same."""
    alike = [known[name] for name in ("contrast", "edge_density", *MODELS, *BASELINES)]
    return pd.Series(range(len(known)), known.index).groupby(alike, dropna=False).transform("first")
