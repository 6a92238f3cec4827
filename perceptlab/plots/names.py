"""What a reader calls the models, measures, data sets and conditions."""

import re
from collections.abc import Mapping

MODEL_NAMES = {"ica": "ICA", "febam": "FEBAM", "pca": "PCA baseline", "mean": "Mean baseline"}
_MEASURES = {
    "ica_variance_rebuilt": "ICA, variance rebuilt",
    "febam_variance_rebuilt": "FEBAM, variance rebuilt",
    "fourier_slope": "Fourier slope",
}
_NAMES = {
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


def use(own: Mapping[str, str] | None) -> None:
    """Add the names of `figures.names`."""
    _NAMES.update(own or {})


def shorten(name: str, width: int = 28) -> str:
    return name if len(name) <= width else "…" + name[1 - width :]


def label(name: str) -> str:
    return shorten((MODEL_NAMES | _MEASURES | _NAMES).get(name) or name.replace("_", " "), 36)


def prose(text: str) -> str:
    """A sentence with the data sets and conditions in it by their display names."""
    known = "|".join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/])({known})(?![\w/]|\.\w)", lambda found: _NAMES[found[0]], text)
