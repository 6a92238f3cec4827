"""A trial list once it has been read, as planning hands it to the jobs."""

from typing import Literal, NamedTuple

from perceptlab.base.notes import Note

Task = Literal["memory", "odd_one_out", "matching"]
SAME = "same"
DIFFERENT = "different"


class Picture(NamedTuple):
    name: str  # as tables show it
    file: str
    mask: str  # a file, or empty


class Trial(NamedTuple):
    """Pictures go by their places among those of the trial's data set."""

    name: str
    task: Task
    dataset: str
    options: tuple[int, ...]  # with the right one first, unless the task is matching
    studied: tuple[int, ...]
    answer: str  # SAME or DIFFERENT in matching, and otherwise empty

    @property
    def chance(self) -> float:
        return 1 / len(self.options)


class Viewing(NamedTuple):
    """What a data set asks of new pictures."""

    takes_pictures: bool
    needs_masks: bool


class TrialList(NamedTuple):
    trials: list[Trial]
    levels: dict[str, list[str]]  # by factor, for each trial
    pictures: dict[str, list[Picture]]  # by data set
    notes: list[Note]
