"""The pairs of pictures that would best tell two models apart."""

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError, suggest
from perceptlab.models.cost.models import predictors

_PAIRS, _CANDIDATES = 20, 500


def analyse(measures: pd.DataFrame, compare: list[str]) -> dict[str, pd.DataFrame]:
    """Each model puts another picture of a pair higher. No picture is in two pairs."""
    known = predictors(measures)
    for name in compare:
        if name not in known:
            raise InputError(
                f"cost.compare names '{name}', which is no model or measure. {suggest(name, known)}"
            )
    values = known[compare].dropna()
    scores = np.nan_to_num(((values - values.mean()) / values.std()).to_numpy())
    # A pair's two pictures lie at the opposite ends of this order.
    order = np.argsort(scores[:, 1] - scores[:, 0], kind="stable")
    a, b = order[:_CANDIDATES], order[-_CANDIDATES:]
    gaps = scores[a, None] - scores[b]
    weaker, rows = np.minimum(gaps[..., 0], -gaps[..., 1]), list[list[object]]()
    while len(rows) < _PAIRS and weaker.max(initial=0) > 1e-6:
        i, j = np.unravel_index(weaker.argmax(), weaker.shape)
        differences = values.iloc[a[i]] - values.iloc[b[j]]
        rows.append([values.index[a[i]], values.index[b[j]], *differences, weaker[i, j]])
        weaker[np.isin(a, (a[i], b[j]))] = weaker[:, np.isin(b, (a[i], b[j]))] = 0
    columns = ["image_a", "image_b", *(f"{name}_difference" for name in compare), "disagreement"]
    return {"disagreements": pd.DataFrame(rows, columns=columns)}
