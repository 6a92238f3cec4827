"""Give a lab's trials to trained networks, and to their inputs alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.lab.recognition.trials.design import SAME, Task, Trial
from perceptlab.models.expertise import choosing
from perceptlab.models.expertise.choosing import Choices, Codes
from perceptlab.models.expertise.subjects import with_category
from perceptlab.models.expertise.training import Snapshot

_DISTANCES_AT_ONCE = 50_000
_EVIDENCE_DECIMALS = 6  # The codes have no more precision, and the tables are long.


class _Block(NamedTuple):
    """Trials of one task and size, which are answered together."""

    task: Task
    rows: NDArray[np.intp]  # among the trials of the test
    options: NDArray[np.intp]  # trial x picture
    studied: NDArray[np.intp]  # likewise
    is_same: NDArray[np.bool_]

    def answer(self, codes: Codes) -> Choices:
        if self.task == "memory":
            return choosing.remember(codes[self.studied], codes[self.options])
        if self.task == "odd_one_out":
            return choosing.pick_odd_one(codes[self.options])
        return choosing.match(codes[self.options], self.is_same)


def _blocks(trials: Sequence[Trial]) -> Iterator[_Block]:
    rows_by_kind = defaultdict(list)
    for row, trial in enumerate(trials):
        rows_by_kind[trial.task, len(trial.options), len(trial.studied)].append(row)
    for (task, option_count, study_count), rows in rows_by_kind.items():
        distances_each = option_count * (study_count or option_count)
        # All the pairs share one criterion.
        size = len(rows) if task == "matching" else max(_DISTANCES_AT_ONCE // distances_each, 1)
        for start in range(0, len(rows), size):
            part = rows[start : start + size]
            yield _Block(
                task=task,
                rows=np.array(part),
                options=np.array([trials[row].options for row in part], np.intp),
                studied=np.array([trials[row].studied for row in part], np.intp),
                is_same=np.array([trials[row].answer == SAME for row in part]),
            )


class LabTest:
    """The trials of one data set, with their pictures' network `inputs` as picture x input."""

    def __init__(self, trials: Sequence[Trial], inputs: Codes) -> None:
        self.names = [trial.name for trial in trials]
        self.inputs = inputs
        self._blocks = list(_blocks(trials))

    def answer(self, codes: Codes) -> Choices:
        """From a code for each picture."""
        correct = np.empty(len(self.names))
        evidence = np.empty(len(self.names))
        for block in self._blocks:
            correct[block.rows], evidence[block.rows] = block.answer(codes)
        return Choices(correct, evidence)

    def tabulate(self, copies: Sequence[Choices], **who: object) -> pd.DataFrame:
        """A row for each trial, with the mean of the `copies`."""
        correct, evidence = np.mean(copies, axis=0)
        evidence = evidence.round(_EVIDENCE_DECIMALS)
        return pd.DataFrame({**who, "trial": self.names, "correct": correct, "evidence": evidence})


def front_end_answers(tests: Mapping[str, LabTest]) -> Iterator[pd.DataFrame]:
    for test in tests.values():
        choices = test.answer(test.inputs)
        yield test.tabulate([choices], predictor="front_end", subject="", hidden="", epochs="")


def network_answers(
    snapshots: Iterable[Snapshot], tests: Mapping[str, LabTest], faces: str
) -> Iterator[pd.DataFrame]:
    """Objects go to the copy that learnt them, and faces to all of a subject's copies.

    A subject has no copy for a category of which their experience is not known.
    """
    for _, batch in groupby(snapshots, lambda snapshot: snapshot.subjects):
        copies = [snapshot for snapshot in batch if snapshot.phase == "objects"]
        for dataset, test in tests.items():
            takers = [copy for copy in copies if dataset in (faces, copy.category)]
            yield from _answers_of_copies(takers, test, dataset)


def _answers_of_copies(
    copies: Sequence[Snapshot], test: LabTest, dataset: str
) -> Iterator[pd.DataFrame]:
    hidden_layers = [copy.networks.respond(test.inputs).hidden for copy in copies]
    for n, subject in enumerate(copies[0].subjects):
        choices = [
            test.answer(np.ascontiguousarray(hidden[:, copy.networks.units(n)]))
            for copy, hidden in zip(copies, hidden_layers, strict=True)
            if with_category(subject, copy.category)
        ]
        learner = with_category(subject, dataset)
        if learner and choices:
            yield test.tabulate(
                choices,
                predictor="networks",
                subject=learner["subject"],
                hidden=learner["hidden"],
                epochs=learner["epochs"],
            )
