"""The names of the models, and their scores as means over random starts."""

import pandas as pd

MODELS = ("ica", "febam")
BASELINES = ("pca", "mean")

_WHITE = 255  # in 8-bit grey levels


def in_words(model: str) -> str:
    """What a sentence calls a model or a baseline."""
    return model.upper() if model in MODELS else f"the {model} baseline"


def per_image(scores: pd.DataFrame, *keys: str) -> pd.DataFrame:
    """Each image's mean PSNR under each model. `keys` are further columns to group by."""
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
    """Whether each picture has nothing to encode, as a plain control card has.

    That is so when its contrast is under `below`, in 8-bit grey levels.
    """
    return measures["contrast"] * _WHITE < below


def predictors(measures: pd.DataFrame) -> pd.DataFrame:
    """The numbers of measures.csv by picture, with the models and baselines first."""
    numbers = measures.set_index("image").drop(columns="condition")
    leading = [*MODELS, *BASELINES]
    others = numbers.columns.drop(leading)
    return numbers[[*leading, *others]].astype(float)


def originals(measures: pd.DataFrame) -> pd.Series:
    """For each picture, the position of the first that the models see as just the same."""
    signature = [measures[name] for name in ("contrast", "edge_density", *MODELS, *BASELINES)]
    positions = pd.Series(range(len(measures)), index=measures.index)
    return positions.groupby(signature, dropna=False).transform("first")
