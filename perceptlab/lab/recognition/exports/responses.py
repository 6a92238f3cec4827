"""Each network's response to each picture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.models.expertise.subjects import Subject, with_category
from perceptlab.models.expertise.training import Snapshot


class Responses(NamedTuple):
    """The responses of a batch of subjects to the same pictures."""

    subjects: list[Subject]
    table: pd.DataFrame  # a row for each subject, and within that for each picture
    outputs: NDArray[np.float32]  # those rows x output, as net inputs
    hidden: list[NDArray[np.float32]]  # for each subject, picture x unit


def describe_outputs(learnt: str, classes: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """The category and label of each output. `classes` has the faces first."""
    faces = next(iter(classes))
    categories = [faces] if learnt == faces else [faces, learnt]
    rows = [(category, label) for category in categories for label in classes[category]]
    return pd.DataFrame(rows, columns=["category", "label"])


def collect_responses(
    snapshot: Snapshot,
    category: str,
    inputs: NDArray[np.floating],
    names: Sequence[str | int],
    classes: Mapping[str, Sequence[str]],
) -> Responses:
    """The snapshot's responses to pictures of `category`, whose `inputs` are picture x feature.

    Subjects are left out if their experience of what the snapshot has learnt is not known.
    """
    learnt = snapshot.category
    networks = snapshot.networks
    positions = []
    subjects = []
    for position, subject in enumerate(snapshot.subjects):
        if with_experience := with_category(subject, learnt):
            positions.append(position)
            subjects.append(with_experience)

    output_classes = describe_outputs(learnt, classes)
    response = networks.respond(inputs)
    by_subject = response.outputs[:, positions].swapaxes(0, 1)
    outputs = by_subject.reshape(-1, len(output_classes))
    winners = output_classes.iloc[outputs.argmax(axis=1)]
    table = pd.DataFrame(
        {
            "subject": np.repeat([subject["subject"] for subject in subjects], len(inputs)),
            "learnt": learnt,
            "category": category,
            "image": list(names) * len(subjects),
            "response": winners["label"].to_numpy(),
            "response_category": winners["category"].to_numpy(),
            "response_within_category": _winners_within(category, outputs, output_classes),
        }
    )
    hidden = [np.array(response.hidden[:, networks.units(position)]) for position in positions]
    return Responses(subjects, table, outputs, hidden)


def _winners_within(
    category: str, outputs: NDArray[np.float32], output_classes: pd.DataFrame
) -> NDArray[np.object_] | None:
    """Each row's best label among those of `category`, or None if that was never learnt."""
    in_category = output_classes["category"] == category
    if not in_category.any():
        return None
    labels: NDArray[np.object_] = output_classes["label"].to_numpy()
    winners: NDArray[np.intp] = np.where(in_category, outputs, -np.inf).argmax(axis=1)
    return labels[winners]
