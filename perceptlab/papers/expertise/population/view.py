"""One face score against one object score, over all the draws of a population."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.evidence import estimates, instrument
from perceptlab.evidence.correlation import CONSTANT, squared
from perceptlab.evidence.estimates import Estimate
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.endless import (
    Effects,
    Endless,
    Moments,
    network_moments,
)
from perceptlab.papers.expertise.population.scores import ScoredDraw
from perceptlab.papers.expertise.population.settings import Experience

_FOLDS = 16
_FACES = 0  # The faces' index in the lists of a draw's description.


class End(IntEnum):
    """The index of the least or the most experienced group."""

    LEAST = 0
    MOST = -1


class ScorePair(NamedTuple):
    objects: NDArray[np.float64]
    faces: NDArray[np.float64]


class MeanMoments(NamedTuple):
    """The moments' means over each draw's networks, and over all but one fold of them."""

    means: NDArray[np.float64]  # term x draw x level
    means_without_fold: NDArray[np.float64]  # fold x term x draw x level


def interval_unit(count: int, own_split: Sequence[bool]) -> str:
    """What an interval over `count` draws counts. Sets that bring a split have no other."""
    if all(own_split):
        return f"{count} batches of networks, on the sets' own split"
    return f"{count} draws of classes and splits"


class ScoreRelation:
    """The scores called `objects` and `faces`, in an endless cohort with this `experience`.

    With no `category`, each network's scores are the means of its copies, one for each object
    category. Every interval is over the draws.
    """

    def __init__(
        self,
        draws: Sequence[ScoredDraw],
        experience: Experience,
        objects: str,
        category: str | None = None,
        faces: str = "face_accuracy",
    ) -> None:
        description = draws[0].description
        self.draws = draws
        self.experience = experience
        self.levels = np.array(description.epochs)
        self.endless = Endless(experience, self.levels)
        self._object_score = objects
        self._face_score = faces

        # The scores have only the object categories, and the description has the faces too.
        self._score_indices = [
            index
            for index, name in enumerate(description.object_categories)
            if category is None or name == category
        ]
        self._description_indices = [index + 1 for index in self._score_indices]
        own_split = [description.own_split[index] for index in (_FACES, *self._description_indices)]
        self.unit = interval_unit(len(draws), own_split)

    def scores(self, draw: ScoredDraw) -> ScorePair:
        """A draw's object and face scores, each as network x level."""
        objects = draw.scores[self._object_score][..., self._score_indices]
        faces = draw.scores[self._face_score][..., self._score_indices]
        return ScorePair(objects.mean(2, np.float64), faces.mean(2, np.float64))

    @cached_property
    def moments(self) -> MeanMoments:
        means = []
        means_without_fold = []
        for draw in self.draws:
            scores = self.scores(draw)
            moments = network_moments(scores.objects, scores.faces)
            means.append(moments.mean(axis=1))
            means_without_fold.append(_means_without_each_fold(moments))
        return MeanMoments(
            means=np.array(means).swapaxes(0, 1),
            means_without_fold=np.array(means_without_fold).transpose(1, 2, 0, 3),
        )

    @cached_property
    def effects(self) -> Effects:
        return self.endless.effects(self.moments.means)

    def mean_scores(self) -> ScorePair:
        """The endless cohort's mean scores in each draw."""
        overall = Moments(*(self.moments.means @ self.endless.level_shares))
        return ScorePair(overall.objects, overall.faces)

    def r_by_group(self, confidence: float) -> Estimate:
        return _mean_r(self.effects.r, confidence)

    def r_at_end(self, end: End, confidence: float) -> Estimate:
        """r in the least or the most experienced group that has subjects."""
        r = self.r_by_group(confidence)
        group = np.flatnonzero(self.endless.filled)[end]
        return Estimate(r.value[group], r.low[group], r.high[group])

    def trend(self, confidence: float) -> Estimate:
        """The change in r from one group to the next."""
        return estimates.mean(self.effects.trend, confidence)

    def interaction(self, confidence: float) -> Estimate:
        """The standardised face x experience term."""
        return estimates.mean(self.effects.interaction, confidence)

    def smallest_step(self, confidence: float) -> Estimate:
        """The smallest step in r between neighbouring groups."""

        def steps_at(step_confidence: float) -> list[Estimate]:
            return [estimates.mean(step, step_confidence) for step in self.effects.steps.T]

        return estimates.weakest(steps_at, confidence)

    def curve(self, confidence: float) -> pd.DataFrame:
        """r and the mean scores after each number of epochs."""
        moments = Moments(*self.moments.means)
        r = _mean_r(moments.correlation(), confidence)
        return pd.DataFrame(
            {
                "epochs": self.levels,
                **r.columns("r", "r_"),
                "face_accuracy": moments.faces.mean(axis=0),
                "object_accuracy": moments.objects.mean(axis=0),
            }
        )

    def group_table(self, confidence: float) -> pd.DataFrame:
        """Each group's mean epochs, its share of the subjects, and its r and R²."""
        r = self.r_by_group(confidence)
        r2_by_group = [
            squared(Estimate(value, low, high))
            for value, low, high in zip(r.value, r.low, r.high, strict=True)
        ]
        r2 = Estimate(*np.array(r2_by_group).T)
        return pd.DataFrame(
            {
                "group": np.arange(len(r.value)) + 1,
                "epochs": quantiles.group_epochs(self.experience),
                "share": self.endless.group_shares,
                **r.columns("r", "r_"),
                **r2.columns("r2", "r2_"),
            }
        )

    def outcomes(self, confidence: float) -> dict[str, Estimate]:
        """What a sweep shows. The accuracies are an endless cohort's."""
        mean_scores = self.mean_scores()
        return {
            "face accuracy": estimates.mean(mean_scores.faces, confidence),
            "object accuracy": estimates.mean(mean_scores.objects, confidence),
            "r, least experienced": self.r_at_end(End.LEAST, confidence),
            "r, most experienced": self.r_at_end(End.MOST, confidence),
            "rise in r per level": self.trend(confidence),
            "interaction": self.interaction(confidence),
        }

    def fault(self, limits: Instrument) -> str:
        """Why these scores support no verdict, or an empty string."""
        scores = self._most_experienced()
        faults = [
            self._fault_of("Object scores", scores.objects, self._description_indices, limits),
            self._fault_of("Face scores", scores.faces, [_FACES], limits),
        ]
        return " ".join(fault for fault in faults if fault)

    def _most_experienced(self) -> ScorePair:
        """The scores of all draws' networks, at the top group's epochs."""
        top_epochs = np.nanmax(quantiles.group_epochs(self.experience))
        level = quantiles.nearest_level(self.levels, top_epochs)
        by_draw = [self.scores(draw) for draw in self.draws]
        return ScorePair(
            objects=np.concatenate([scores.objects[:, level] for scores in by_draw]),
            faces=np.concatenate([scores.faces[:, level] for scores in by_draw]),
        )

    def _fault_of(
        self, label: str, scores: NDArray[np.float64], categories: list[int], limits: Instrument
    ) -> str:
        """The first fault of one kind of score. `categories` index the draws' descriptions."""
        baselines = [
            (draw.description.chance, draw.description.nearest_mean_accuracy) for draw in self.draws
        ]
        chance_by_category, nearest_by_category = np.mean(baselines, axis=0)
        chance = chance_by_category[categories].mean()
        nearest = nearest_by_category[categories].mean()
        if fault := instrument.ceiling(label, scores, limits):
            return fault
        if fault := instrument.floor(label, scores, limits, chance, nearest):
            return fault
        if np.ptp(scores) < CONSTANT:
            return f"{label} do not vary."
        return ""


def _means_without_each_fold(moments: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    """From term x network x level, each fold's complement's means as term x level."""
    total = moments.sum(axis=1)
    network_count = moments.shape[1]
    # Consecutive networks span the abilities, so each fold does.
    folds = np.array_split(moments, _FOLDS, axis=1)
    return [(total - fold.sum(axis=1)) / (network_count - fold.shape[1]) for fold in folds]


def _mean_r(r: NDArray[np.float64], confidence: float) -> Estimate:
    """The mean over draws, which are the first axis, with an interval that stays within ±1."""
    mean = estimates.mean(r.T, confidence)
    return Estimate(np.clip(mean.value, -1, 1), np.clip(mean.low, -1, 1), np.clip(mean.high, -1, 1))
