"""What a reader calls things.

Data sets and conditions are the user's to name. Models, measures, readings and the flowers' levels
are our *terms*. The two are looked up apart, since a condition may well be called `mean`.
"""

import re
from collections.abc import Mapping

UserNames = Mapping[str, str] | None  # as in `figures.names`

MODEL_NAMES = {"ica": "ICA", "febam": "FEBAM", "pca": "PCA baseline", "mean": "Mean baseline"}
_TERMS = MODEL_NAMES | {
    "ica_variance_rebuilt": "ICA, variance rebuilt",
    "febam_variance_rebuilt": "FEBAM, variance rebuilt",
    "fourier_slope": "Fourier slope",
    "colour_lightness": "mean lightness",
    "colour_lightness_sd": "SD of lightness",
    "colour_a": "mean redness (a*)",
    "colour_a_sd": "SD of redness (a*)",
    "colour_b": "mean yellowness (b*)",
    "colour_b_sd": "SD of yellowness (b*)",
    "colour_chroma": "mean chroma",
    "colour_hue_entropy": "entropy of hue",
    "1axis": "1 axis",
    "4axis": "4 axes",
    "most_non_gaussian": "most non-Gaussian",
    "features_only": "features only",
    "mean_patch": "mean patch",
}
FAMILIES_IN_WORDS = {
    "all": "all together",
    "ica": "ICA",
    "febam": "FEBAM",
    "measures": "the measures and baselines",
    "colour": "colour",
    "sparsity": "the network's sparsity",
    "embedding": "the network's features",
    "manifest": "your columns and conditions",
}
_SHIPPED_DATASETS = {
    "cmu_faces": "CMU faces",
    "leeds_butterflies": "Leeds butterflies",
    "eth80_cars": "ETH-80 cars",
    "uci_leaves": "UCI leaves",
    "epfl_cars": "EPFL cars",
    "nimstim": "NimStim faces",
}
_LAYER_SPARSITY = re.compile(r"sparsity_0*(\d+)")
_LONGEST_LABEL = 36

_names_in_use: dict[str, str] = {}


def display_name(name: str, user_names: UserNames) -> str:
    """What a reader calls a data set or a condition, given the user's names."""
    return (user_names or {}).get(name) or _SHIPPED_DATASETS.get(name, name)


def use(user_names: UserNames) -> None:
    """Give these names to every figure and page that is made from now on."""
    _names_in_use.clear()
    _names_in_use.update(user_names or {})


def in_full(name: str) -> str:
    """A data set or a condition under the names in use, for a sentence, a cell or a legend."""
    return display_name(name, _names_in_use)


def label(name: str) -> str:
    """A data set or a condition under the names in use, short enough for an axis."""
    is_named = name in _names_in_use or name in _SHIPPED_DATASETS
    text = in_full(name) if is_named else name.replace("_", " ")
    return shorten(text, _LONGEST_LABEL)


def term(name: str) -> str:
    """What a reader calls a model, measure, reading or level. Any other text stays as it is."""
    if layer := _LAYER_SPARSITY.fullmatch(name):
        return f"sparsity of layer {layer[1]}"
    return _TERMS.get(name, name)


def predictor_in_words(name: str) -> str:
    """A model, baseline or measure, within a sentence."""
    text = term(name).replace("_", " ")
    return f"the {name} baseline" if text.endswith(" baseline") and name in _TERMS else text


def term_label(name: str) -> str:
    """A model, measure, reading or level, short enough for an axis."""
    return shorten(term(name).replace("_", " "), _LONGEST_LABEL)


def shorten(name: str, width: int = 28) -> str:
    """At most `width` characters of a name. The end is kept, since file names differ there."""
    if len(name) <= width:
        return name
    return "…" + name[1 - width :]
