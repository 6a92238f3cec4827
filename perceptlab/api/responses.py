"""Find what predicts a lab's choices or ratings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.config.resolving import defaults, resolve
from perceptlab.io.tables import frames
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.lab.preference.behaviour import by_condition, explanation
from perceptlab.lab.preference.behaviour import choices as choice_analysis
from perceptlab.lab.preference.behaviour import ratings as rating_analysis
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.naming import name_ratings
from perceptlab.lab.preference.behaviour.rating_table import read_ratings
from perceptlab.lab.preference.pictures.settings import Columns
from perceptlab.models.cost.scores import BASELINES, MODELS

Table: TypeAlias = pd.DataFrame | str | Path

_NEEDED_MEASURES = [*MODELS, *BASELINES, "contrast", "edge_density"]
_DATA = "your pictures"


def predict_responses(
    measures: Table,
    *,
    choices: Table | None = None,
    ratings: Table | None = None,
    ranking: Table | None = None,
    embedding: Table | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    confidence: float = defaults()["evidence"]["confidence"],
    seed: int = defaults()["seed"],
) -> dict[str, pd.DataFrame]:
    """Find how much of some choices or ratings can be predicted, and by what.

    The tables are those that the target `pictures` writes for the same input.

    Parameters
    ----------
    measures : DataFrame, str or Path
        A row for each picture, as in a run's measures.csv. It needs `image`, the PSNRs `ica`,
        `febam`, `pca` and `mean`, and `contrast` and `edge_density`. It may have a `condition`,
        and an `id` by which the trials know the picture. Any other column is a measure.
    choices : DataFrame, str or Path, optional
        Trials in any layout that `cost.choices` takes. Give either these or `ratings`.
    ratings : DataFrame, str or Path, optional
        Ratings in any layout that `cost.ratings` takes.
    ranking : DataFrame, str or Path, optional
        A run's ranking.csv. Without it, no interval covers the luck of the starts.
    embedding : DataFrame, str or Path, optional
        A network's features, as in a run's embedding.csv: `image`, and a column for each.
    columns : mapping, optional
        The trials' own headers, as in `cost.columns`, such as ``{"rating": "complexity"}``.
    confidence : float, default=0.95
        The level of every interval.
    seed : int, default=0
        It decides the folds and every other random draw.

    Returns
    -------
    tables : dict of DataFrame
        Each under the name of its file, without the ending. Among them are:

        - ``predictors``: each family's R² on held-out pictures, `alone` and as its `gain` over
          the rest. The first row, "all", is the answer.
        - ``single_measures``: the same R² for each measure by itself, best first.
        - ``prediction``: each predictor's plain slope.
        - ``beyond``: each model's slope beside its rivals, and the `rival` that leaves least.
        - ``by_condition``, ``contrasts``: the responses by condition, if there are several.
        - ``claims``: the verdicts.

    Raises
    ------
    InputError
        If a table lacks a column or holds something unclear, if the trials name an unknown
        picture, or if both or neither of `choices` and `ratings` are given.

    See Also
    --------
    score_image : The PSNRs of one picture.
    measure_image : Its measures.

    Examples
    --------
    Made-up pictures, and simulated raters who like symmetry:

    >>> import numpy as np
    >>> import pandas as pd
    >>> from perceptlab.api import predict_responses
    >>> random = np.random.default_rng(0)
    >>> names = ["ica", "febam", "pca", "mean", "contrast", "edge_density", "symmetry"]
    >>> measures = pd.DataFrame(random.random((40, 7)), columns=names)
    >>> measures["image"] = [f"flower{number}" for number in range(40)]
    >>> ratings = measures.merge(pd.DataFrame({"rater": ["ann", "ben", "cy", "di"]}), how="cross")
    >>> ratings["rating"] = 5 * ratings["symmetry"] + random.normal(size=len(ratings))
    >>> tables = predict_responses(measures, ratings=ratings[["rater", "image", "rating"]])
    >>> tables["predictors"].query("gain_low > 0")["predictors"].tolist()
    ['all', 'measures']
    >>> tables["single_measures"].loc[0, ["measure", "shape"]].tolist()
    ['symmetry', 'rises']
    """
    given = choices if ratings is None else ratings
    if given is None or (choices is not None and ratings is not None):
        raise InputError("Give either choices or ratings.")
    kind = "choices" if ratings is None else "ratings"
    config = resolve(
        {"seed": seed, "evidence": {"confidence": confidence}, "cost": {"columns": columns or {}}}
    )
    pictures, names = _read_measures(measures)
    trials = _read_trials(given, kind, names, config.cost.columns)

    if kind == "choices":
        response = kind
        tables = choice_analysis.analyse(trials, pictures, confidence, _DATA)
    else:
        response = name_ratings(config.cost.columns.rating, {})
        tables = rating_analysis.analyse(trials, pictures, confidence, response, _DATA)
    if len(set(pictures["condition"]) - {""}) > 1:
        tables |= by_condition.analyse(trials, pictures, kind, confidence)
    return tables | explanation.analyse(
        trials,
        pictures,
        tables["claims"],
        kind,
        response,
        confidence,
        seed,
        _DATA,
        ranking=None if ranking is None else _read_ranking(ranking, pictures["image"]),
        embedding=None if embedding is None else _read_embedding(embedding, pictures["image"]),
    )


def _read(table: Table, name: str, needed: Sequence[str]) -> pd.DataFrame:
    """One of the workflow's own tables, which has an `image` in each row."""
    if not isinstance(table, pd.DataFrame):
        try:
            table = frames.read(Path(table))
        except (OSError, ValueError) as error:
            raise InputError(f"{name} cannot be read ({error}). Give a CSV file.") from None
    table = table.reset_index(drop="image" not in table.index.names or "image" in table)
    table = table.rename(columns=str)
    if missing := [column for column in ("image", *needed) if column not in table]:
        raise InputError(f"{name} has no column {list_some(missing)}. Add it.")
    if not table.columns.is_unique:
        raise InputError(f"{name} has two columns of one name. Rename one.")
    return table.astype({"image": str})


def _check_one_row_each(table: pd.DataFrame, name: str, images: pd.Series) -> None:
    counts = table["image"].value_counts().reindex(images.unique(), fill_value=0)
    if (counts != 1).any():
        faulty = list_some(counts.index[counts != 1])
        raise InputError(f"{name} needs just one row for each picture. Mend those of {faulty}.")


def _check_numbers(table: pd.DataFrame, name: str) -> None:
    texts = table.select_dtypes(exclude=["number", "bool"]).columns
    if len(texts):
        raise InputError(f"{name} should hold numbers in {list_some(texts)}. Mend it or drop it.")
    if np.isinf(table.astype(float)).any(axis=None):
        raise InputError(f"{name} holds an infinite value. Leave that cell empty.")


def _read_measures(source: Table) -> tuple[pd.DataFrame, PictureNames]:
    measures = _read(source, "measures", _NEEDED_MEASURES)
    _check_one_row_each(measures, "measures", measures["image"])
    ids = {}
    if "id" in measures:
        ids = measures.set_index("image")["id"].dropna().astype(str).to_dict()
        measures = measures.drop(columns="id")
    if "condition" not in measures:
        measures["condition"] = ""
    measures["condition"] = measures["condition"].astype(str).fillna("")
    _check_numbers(measures.drop(columns=["image", "condition"]), "measures")
    return measures, PictureNames(measures["image"], ids=ids, source="measures")


def _read_ranking(source: Table, images: pd.Series) -> pd.DataFrame:
    ranking = _read(source, "ranking", ["model", "sd", "starts"])
    _check_numbers(ranking[["sd", "starts"]], "ranking")
    for model in MODELS:
        _check_one_row_each(ranking[ranking["model"] == model], f"ranking, for {model},", images)
    return ranking[ranking["image"].isin(images) & ranking["model"].isin(MODELS)]


def _read_embedding(source: Table, images: pd.Series) -> pd.DataFrame:
    embedding = _read(source, "embedding", [])
    _check_one_row_each(embedding, "embedding", images)
    _check_numbers(embedding.drop(columns="image"), "embedding")
    return embedding


def _read_trials(source: Table, kind: str, names: PictureNames, columns: Columns) -> pd.DataFrame:
    read = read_choices if kind == "choices" else read_ratings
    if not isinstance(source, pd.DataFrame):
        return read(Path(source), names, columns)[0]
    # By way of a file, it meets every check that the workflow's input does.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{kind}.csv")
        source.convert_dtypes().to_csv(path, index=any(source.index.names))
        try:
            return read(path, names, columns)[0]
        except InputError as error:
            message = str(error).replace(str(path), kind).replace("cost.columns", "columns")
            raise InputError(message) from None
