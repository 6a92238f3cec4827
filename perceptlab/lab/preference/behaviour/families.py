"""The families that the predictors of a picture fall into, and which of them rival a model."""

import re

import numpy as np
import pandas as pd

from perceptlab.lab.preference.behaviour.plain import CONDITION
from perceptlab.lab.preference.pictures.colour_measures import COLOUR_MEASURES
from perceptlab.lab.preference.pictures.measures import MEASURES
from perceptlab.models.cost.scores import BASELINES, MODELS, predictors

FAMILIES = (*MODELS, "measures", "colour", "sparsity", "embedding", "manifest")
# A network's measures carry a picture's content, and are no simpler account than a model.
RIVAL_FAMILIES = (*MODELS, "measures", "colour", "manifest")

_LAYER_SPARSITY = re.compile(r"sparsity_\d+")
_LOG_CONTRAST = "log contrast"
_SMALLEST_CONTRAST = 1e-6


def family_of(name: str) -> str:
    """The family of a predictor of `by_name`."""
    model = name.removesuffix("_variance_rebuilt")
    if model in MODELS:
        return model
    if name in (*MEASURES, *BASELINES, _LOG_CONTRAST):
        return "measures"
    if name in COLOUR_MEASURES:
        return "colour"
    if _LAYER_SPARSITY.fullmatch(name):
        return "sparsity"
    return "manifest"


def by_name(measures: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The columns of each predictor that varies, by image. Only the conditions take several."""
    numbers = predictors(measures)
    # PSNR follows the log of contrast, and must not win just by having that shape.
    log_contrast = np.log(numbers["contrast"].clip(_SMALLEST_CONTRAST))
    columns = {name: numbers[[name]] for name in numbers if numbers[name].nunique() > 1}
    if "contrast" in columns:
        columns.setdefault(_LOG_CONTRAST, log_contrast.to_frame(_LOG_CONTRAST))
    conditions = measures.set_index("image")[CONDITION]
    if conditions.nunique() > 1:
        columns[CONDITION] = pd.get_dummies(conditions, CONDITION, prefix_sep="\0", dtype=float)
    return columns


def rivals(measures: pd.DataFrame, model: str) -> dict[str, pd.DataFrame]:
    """The predictors of `by_name` that could account for a model's slope."""
    chosen = {}
    for name, columns in by_name(measures).items():
        family = family_of(name)
        is_other_model = name in MODELS and name != model
        if is_other_model or (family in RIVAL_FAMILIES and family not in MODELS):
            chosen[name] = columns
    return chosen
