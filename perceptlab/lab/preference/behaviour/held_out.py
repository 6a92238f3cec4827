"""Predict each picture's appeal from fits to the other pictures, and say how sure that is."""

import copy
import math
from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.estimates import UNKNOWN, Estimate, Floats, Integers, t_interval
from perceptlab.evidence.ridge import Training
from perceptlab.lab.preference.behaviour.appeal import appeal

FEWEST_PICTURES = 10
_FOLDS = 10
_MOST_ROUNDS = 3
_PICTURES_FOR_ONE_ROUND = 300  # With fewer, the luck of the folds is worth averaging out.
_LARGEST_WHOLE_GROUP = 1 / 5  # as a share of the pictures
_FARTHEST_Z = 3  # A far-out picture must not be predicted by stretching a line or a curve to it.
_WIDEST_BAND = 256
_TINY = 1e-9

# A band's name, such as ("colour", "curve"), and its picture x column values.
Bands = Mapping[tuple[str, str], Floats]
Names = frozenset[str]  # of the bands in one fit
_Penalties = dict[tuple[Names, int], Floats]  # by fit and fold


def standardise(values: Floats) -> Floats:
    """Each column's z-scores, within bounds. A missing value gets the mean."""
    table = pd.DataFrame(values)
    sds = table.std(ddof=0)
    z_scores = (table - table.mean()) / sds.where(sds > _TINY * table.abs().max())
    return np.asarray(z_scores.fillna(0).clip(-_FARTHEST_Z, _FARTHEST_Z))


def line_and_curve(name: str, values: Floats) -> Bands:
    """The bands of some measures: themselves, and their squares, which allow an inverted U."""
    z_scores = standardise(values)
    has_bend = pd.DataFrame(values).nunique().to_numpy() > 2
    bands = {(name, "line"): z_scores}
    if has_bend.any():
        bands[name, "curve"] = standardise(z_scores[:, has_bend] ** 2)
    return bands


def features(name: str, values: Floats) -> Bands:
    """The band of a network's features. Their leading components stand for them, to save time."""
    z_scores = standardise(values)
    _, directions = np.linalg.eigh(z_scores.T @ z_scores)
    count = min(_WIDEST_BAND, len(z_scores))
    return {(name, "line"): z_scores @ directions[:, -count:]}


class HeldOut:
    """Ridge regressions of the pictures' appeal on bands of predictors, in shared folds.

    Each of `reruns` holds other values for some bands, as other random starts might have given.
    """

    def __init__(
        self, responses: Responses, bands: Bands, random: Generator, reruns: Iterable[Bands] = ()
    ) -> None:
        self._groups = _compared_groups(responses)
        self.appeal = self.centre(appeal(responses, responses.y)[:, None])[:, 0]
        self._is_testable = len(self.appeal) >= FEWEST_PICTURES and self.appeal.std() > _TINY
        self._y = self.appeal / max(self.appeal.std(), _TINY)
        self._bands = bands
        self._reruns = list(reruns)
        rounds = min(math.ceil(_PICTURES_FOR_ONE_ROUND / len(self._y)), _MOST_ROUNDS)
        self._rounds = [_draw_folds(self._groups, random) for _ in range(rounds)]

    def centre(self, values: Floats) -> Floats:
        """Pictures that were never compared, even through others, share no scale."""
        table = pd.DataFrame(values)
        return np.asarray(table - table.groupby(self._groups).transform("mean"))

    def with_bands(self, bands: Bands) -> Self:
        """The same pictures and folds, with other predictors and no reruns."""
        other = copy.copy(self)
        other._bands = bands
        other._reruns = []
        return other

    def errors(self, choices: Iterable[Names]) -> dict[Names, Floats]:
        """For each choice of names, the squared errors as run x picture, in the appeal's variance.

        The first run is the real one. The reruns keep its penalties.
        """
        wanted = set(choices)
        if not self._is_testable or not self._bands:
            return {names: np.full((1, len(self._y)), math.nan) for names in wanted}
        penalties: _Penalties = {}
        real = self._errors_in_run({}, wanted, penalties)
        runs = [real]
        for changes in self._reruns:
            changed = {name for name, _ in changes}
            touched = {names for names in wanted if names & changed}
            runs.append(real | self._errors_in_run(changes, touched, penalties))
        return {names: np.array([run[names] for run in runs]) for names in wanted}

    def _errors_in_run(
        self, changes: Bands, wanted: set[Names], penalties: _Penalties
    ) -> dict[Names, Floats]:
        """Any `penalties` that are not yet there are chosen, and added."""
        x = self.centre(np.hstack(list({**self._bands, **changes}.values())))
        errors: dict[Names, Floats] = {names: np.zeros(len(x)) for names in wanted}
        for fold, is_tested in enumerate(self._tested()):
            training = Training(x[~is_tested], self._y[~is_tested])
            for names in wanted:
                misses = self._y[is_tested]
                if bands := self._columns_of(names):
                    if (names, fold) not in penalties:
                        penalties[names, fold] = training.choose_penalties(bands)
                    columns = np.concatenate(bands)
                    misses -= training.predict(x[is_tested], columns, penalties[names, fold])
                errors[names][is_tested] += misses**2 / len(self._rounds)
        return errors

    def _tested(self) -> list[NDArray[np.bool_]]:
        """Which pictures each fold holds out, round after round."""
        return [folds == fold for folds in self._rounds for fold in np.unique(folds)]

    def _columns_of(self, names: Names) -> list[Integers]:
        """The columns of each band that has one of these names."""
        columns = []
        start = 0
        for (name, _), values in self._bands.items():
            stop = start + values.shape[1]
            if name in names:
                columns.append(np.arange(start, stop))
            start = stop
        return columns

    def gain(self, before: Floats, after: Floats, confidence: float) -> Estimate:
        """The rise in R² between two sets of errors, over the pictures and the reruns."""
        if np.isnan(after).any():
            return UNKNOWN
        savings = before - after
        gains = savings.mean(axis=1)
        influences = pd.Series(savings[0] - gains[0] * self._y**2)
        units = _fold_units(self._groups)
        sums = influences.groupby(units).sum()
        from_pictures = len(sums) * sums.var() / len(units) ** 2
        # A useless predictor moves R² by this much, however alike the pictures' savings are.
        from_fitting = 2 * (after[0].mean() / len(sums)) ** 2
        from_starts = gains[1:].var(ddof=1) if len(gains) > 2 else 0
        error = math.sqrt(from_pictures + from_fitting + from_starts)
        interval = t_interval(gains[0], error, len(sums) - 1, confidence)
        return interval._replace(high=min(interval.high, before[0].mean()))


def _compared_groups(responses: Responses) -> Integers:
    """For each picture, a number that it shares with all that it was compared with."""
    meetings = responses.by_picture @ responses.by_set.T  # picture x set
    _, first_rows = np.unique(responses.sets, return_index=True)
    # To link each picture with just the first of its sets keeps this matrix sparse.
    links = meetings @ responses.by_picture[:, first_rows].T
    return np.asarray(connected_components(links, directed=False)[1])


def _fold_units(groups: Integers) -> Integers:
    """Number what is held out as one. In a fixed pair, one picture's appeal tells the other's."""
    is_small = np.bincount(groups)[groups] <= max(_LARGEST_WHOLE_GROUP * len(groups), 2)
    labels = np.where(is_small, groups, len(groups) + np.arange(len(groups)))
    return np.asarray(np.unique(labels, return_inverse=True)[1])


def _draw_folds(groups: Integers, random: Generator) -> Integers:
    units = _fold_units(groups)
    return np.asarray(random.permutation(units.max() + 1)[units] % _FOLDS)
