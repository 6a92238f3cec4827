"""What each network answers to each picture."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.models.expertise.subjects import Subject, with_category
from perceptlab.models.expertise.training import Snapshot


class Answers(NamedTuple):
    subjects: list[Subject]
    table: pd.DataFrame  # a row for each subject, and within that for each picture
    outputs: NDArray[Any]  # those rows x output, as net inputs
    hidden: list[NDArray[Any]]  # for each subject, picture x unit


def outputs_of(learnt: str, classes: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """The category and label of each output. `classes` has the faces first."""
    known = dict.fromkeys([next(iter(classes)), learnt])
    return pd.DataFrame(
        [(name, label) for name in known for label in classes[name]], columns=["category", "label"]
    )


def answers(
    snapshot: Snapshot,
    category: str,
    inputs: NDArray[Any],
    names: Sequence[Any],
    classes: Mapping[str, Sequence[str]],
) -> Answers:
    """Without the subjects whose experience of what was learnt is not known."""
    subjects, _, learnt, _, networks = snapshot
    known = {n: own for n, one in enumerate(subjects) if (own := with_category(one, learnt))}
    response, meanings = networks.respond(inputs), outputs_of(learnt, classes)
    outputs = response.outputs[:, list(known)].swapaxes(0, 1).reshape(-1, len(meanings))
    chosen, own = meanings.iloc[outputs.argmax(axis=1)], (meanings["category"] == category)
    within = meanings["label"].to_numpy()[np.where(own, outputs, -np.inf).argmax(axis=1)]
    table = pd.DataFrame(
        {
            "subject": np.repeat([one["subject"] for one in known.values()], len(inputs)),
            "learnt": learnt,
            "category": category,
            "image": list(names) * len(known),
            "response": chosen["label"].to_numpy(),
            "response_category": chosen["category"].to_numpy(),
            "response_within_category": within if own.any() else None,
        }
    )
    hidden = [np.array(response.hidden[:, networks.units(n)]) for n in known]
    return Answers(list(known.values()), table, outputs, hidden)
