"""The index of a data set, which is stored as JSON beside its images."""

from typing import TypedDict

from perceptlab.base.notes import Note


class Index(TypedDict):
    """Which item each row of a data set is, and what was left out."""

    entries: list[dict[str, str]]  # for each row: name, label, split, fingerprint, copy_of, ...
    unused: dict[str, str]  # the other pictures, each with its role
    notes: list[Note]
