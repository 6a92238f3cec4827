"""The table of the trials, which says which of them show a picture that was trained on."""

from collections.abc import Mapping, Sequence

import pandas as pd

from perceptlab.base.notes import READ, Note
from perceptlab.lab.recognition.trials.design import Trial

_ONLY_CONDITION = "all"
_BETWEEN_LEVELS = ", "


def tabulate(
    trials: Sequence[Trial],
    levels: Mapping[str, Sequence[str]],
    trained: Mapping[str, Mapping[int, str]],
) -> pd.DataFrame:
    """`trained` has, for each data set, the names of such pictures by their places."""
    rows = []
    for number, trial in enumerate(trials):
        factors = {f"factor_{factor}": column[number] for factor, column in levels.items()}
        names = trained[trial.dataset]
        shown = dict.fromkeys([*trial.studied, *trial.options])
        rows.append(
            {
                "trial": trial.name,
                "task": trial.task,
                "dataset": trial.dataset,
                "condition": _BETWEEN_LEVELS.join(factors.values()) or _ONLY_CONDITION,
                **factors,
                "answer": trial.answer,
                "chance": trial.chance,
                "trained_on": "; ".join(names[place] for place in shown if place in names),
            }
        )
    table = pd.DataFrame(rows)
    is_pair = table["task"] == "matching"
    table.loc[is_pair, "chance"] = _share_of_each_answer(table[is_pair])
    return table


def _share_of_each_answer(pairs: pd.DataFrame) -> pd.Series:
    """Chance for a pair: even on noise, a network gives each answer as often as the list."""
    with_same_answer = pairs.groupby(["dataset", "answer"])["trial"].transform("size")
    return with_same_answer / pairs.groupby("dataset")["trial"].transform("size")


def note_trained(table: pd.DataFrame, source: str) -> Note:
    count = (table["trained_on"] != "").sum()
    if not count:
        return Note(source, READ, "no trial with a picture that the networks train on")
    return Note(
        source,
        READ,
        f"{count:,} of the trials with a picture that the networks train on, or a copy of one "
        "(the column trained_on of trials.csv names them)",
    )
