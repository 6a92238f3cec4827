"""What a reader calls the models, measures, data sets and conditions."""

import re
from collections.abc import Mapping

MODEL_NAMES = {"ica": "ICA", "febam": "FEBAM", "pca": "PCA baseline", "mean": "Mean baseline"}
_MEASURE_NAMES = {
    "ica_variance_rebuilt": "ICA, variance rebuilt",
    "febam_variance_rebuilt": "FEBAM, variance rebuilt",
    "fourier_slope": "Fourier slope",
}
# Of data sets, conditions and readings. `use` adds those of the user.
_DISPLAY_NAMES = {
    "cmu_faces": "CMU faces",
    "leeds_butterflies": "Leeds butterflies",
    "eth80_cars": "ETH-80 cars",
    "uci_leaves": "UCI leaves",
    "epfl_cars": "EPFL cars",
    "nimstim": "NimStim faces",
    "1axis": "1 axis",
    "4axis": "4 axes",
    "most_non_gaussian": "most non-Gaussian",
    "features_only": "features only",
    "mean_patch": "mean patch",
}
_LONGEST_LABEL = 36


def use(user_names: Mapping[str, str] | None) -> None:
    """Add the names of `figures.names`."""
    _DISPLAY_NAMES.update(user_names or {})


def shorten(name: str, width: int = 28) -> str:
    """At most `width` characters of a name. The end is kept, since file names differ there."""
    if len(name) <= width:
        return name
    return "…" + name[1 - width :]


def label(name: str) -> str:
    """The display name of a model, measure, data set or condition, short enough for an axis."""
    known_names = MODEL_NAMES | _MEASURE_NAMES | _DISPLAY_NAMES
    display_name = known_names.get(name) or name.replace("_", " ")
    return shorten(display_name, _LONGEST_LABEL)


def prose(text: str) -> str:
    """A sentence with the data sets and conditions in it by their display names."""
    longest_first = sorted(_DISPLAY_NAMES, key=len, reverse=True)
    any_name = "|".join(re.escape(name) for name in longest_first)
    # A name is left as it is within a longer word, a path or a file name.
    pattern = rf"(?<![\w/])({any_name})(?![\w/]|\.\w)"
    return re.sub(pattern, lambda match: _DISPLAY_NAMES[match[0]], text)
