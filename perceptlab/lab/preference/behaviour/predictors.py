"""How much of the responses can be predicted on held-out pictures, and by what."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from numpy.random import Generator

from perceptlab.base.streams import stream
from perceptlab.evidence.estimates import Estimate, Floats
from perceptlab.lab.preference.behaviour import families, plain
from perceptlab.lab.preference.behaviour.appeal import noise_ceiling
from perceptlab.lab.preference.behaviour.held_out import (
    FEWEST_PICTURES,
    Bands,
    HeldOut,
    Names,
    features,
    line_and_curve,
    standardise,
)
from perceptlab.lab.preference.behaviour.trials import UsableTrials
from perceptlab.models.cost.scores import MODELS

_RERUNS = 10
_NOTHING: Names = frozenset()
_INNER_PERCENTILES = 10, 90  # A curve has a peak or a dip if it turns between these.
_SINGLE_COLUMNS = ["measure", "predictors", "alone", "alone_low", "alone_high", "r", "shape"]
_ONE_START = "The luck of the starts cannot be told from one start. Raise cost.starts."
_TOO_FEW = f"To hold pictures out takes {FEWEST_PICTURES} or more, whose responses differ."


def start_errors(ranking: pd.DataFrame) -> pd.DataFrame:
    """The standard error of each model's PSNR over starts, by image. One start has none."""
    errors = (ranking["sd"] / np.sqrt(ranking["starts"])).where(ranking["starts"] > 1)
    table = ranking.assign(error=errors).pivot(index="image", columns="model", values="error")
    return table[list(MODELS)]


class Predictions:
    """The held-out predictions of one table of trials, by each family and each single measure.

    `errors` are those of `start_errors`. Without them, the models' scores are taken as exact.
    """

    def __init__(
        self,
        usable: UsableTrials,
        measures: pd.DataFrame,
        embedding: pd.DataFrame | None,
        errors: pd.DataFrame | None,
        seed: int,
    ) -> None:
        self.picture_count = len(usable.images)
        self.ceiling = noise_ceiling(usable.responses, stream(seed, "halves"))
        shown = {
            name: table.loc[usable.images] for name, table in families.by_name(measures).items()
        }
        self._predictors = {name: table for name, table in shown.items() if _varies(table)}

        bands = dict(_family_bands(self._predictors))
        if embedding is not None:
            bands |= features("embedding", embedding.set_index("image").loc[usable.images].values)
        present = {name for name, _ in bands}
        self._families = [family for family in families.FAMILIES if family in present]
        self._has_one_start = errors is not None and errors.isna().any(axis=None)
        reruns = []
        if errors is not None and not self._has_one_start:
            reruns = list(self._reruns(errors.loc[usable.images], stream(seed, "starts")))

        self._held_out = HeldOut(usable.responses, bands, stream(seed, "folds"), reruns)
        self._all = frozenset(self._families)
        fits = [_NOTHING, self._all]
        for family in self._families:
            fits += [frozenset([family]), self._all - {family}]
        self._errors = self._held_out.errors(fits)

    def _reruns(self, errors: pd.DataFrame, random: Generator) -> Iterator[Bands]:
        """The models' bands, with each picture's scores moved as other starts might move them."""
        for _ in range(_RERUNS):
            shifts = errors * random.normal(size=errors.shape)
            moved = {}
            for name, table in self._predictors.items():
                model = families.family_of(name)
                if name in MODELS:
                    moved[name] = table.add(shifts[model], axis=0)
                elif model in MODELS:  # The variance that is not rebuilt is PSNR's squared error.
                    moved[name] = 1 - (1 - table).mul(10 ** (-shifts[model] / 10), axis=0)
            yield _family_bands(moved)

    def _gain(self, before: Names, after: Names, confidence: float) -> Estimate:
        gain = self._held_out.gain(self._errors[before], self._errors[after], confidence)
        return Estimate(gain.value, math.nan, math.nan) if self._has_one_start else gain

    def by_family(self, confidence: float) -> pd.DataFrame:
        """What each family predicts alone, and adds to the rest. The first row is for them all."""
        chosen = {"all": self._all} | {family: frozenset([family]) for family in self._families}
        rows = []
        for name, members in chosen.items():
            alone = self._gain(_NOTHING, members, confidence)
            # Where the rest predicts worse than nothing, that is no credit to this family.
            rest = min(self._all - members, _NOTHING, key=lambda fit: self._errors[fit][0].mean())
            gain = self._gain(rest, self._all, confidence)
            reason = _ONE_START if self._has_one_start else ""
            rows.append(
                {
                    "predictors": name,
                    **alone.columns("alone", "alone_"),
                    **gain.columns("gain", "gain_"),
                    "ceiling": self.ceiling,
                    "pictures": self.picture_count,
                    "reason": _TOO_FEW if math.isnan(gain.value) else reason,
                }
            )
        return pd.DataFrame(rows)

    def beside_rivals(self, model: str) -> dict[str, float]:
        """The R² of a model `alone`, of its `simple` rivals, and of them `together`."""
        together = self._all & {*families.RIVAL_FAMILIES}
        fits = {"alone": together & {model}, "simple": together - {model}, "together": together}
        self._errors |= self._held_out.errors(set(fits.values()) - set(self._errors))
        return {name: 1 - float(self._errors[fit][0].mean()) for name, fit in fits.items()}

    def by_measure(self, confidence: float) -> pd.DataFrame:
        """What each predictor but the models' predicts by itself, best first."""
        rows = []
        for name, table in self._predictors.items():
            family = families.family_of(name)
            if family not in MODELS:
                rows.append({"predictors": family, **self._single(name, table, confidence)})
        singles = pd.DataFrame(rows, columns=_SINGLE_COLUMNS)
        return singles.sort_values("alone", ascending=False, kind="stable", ignore_index=True)

    def _single(self, name: str, table: pd.DataFrame, confidence: float) -> dict[str, object]:
        bands = {(part, part): x for (_, part), x in line_and_curve(name, table.values).items()}
        held_out = self._held_out.with_bands(bands)
        line = frozenset(["line"])
        curve = frozenset(["line", "curve"])
        errors = held_out.errors({_NOTHING, line, curve})
        alone = held_out.gain(errors[_NOTHING], errors[curve], confidence)
        row: dict[str, object] = {"measure": name, **alone.columns("alone", "alone_")}
        if name == plain.CONDITION or math.isnan(alone.value):
            return row | {"r": math.nan, "shape": ""}
        z_scores = held_out.centre(standardise(table.values))[:, 0]
        if not z_scores.any():  # It differs only between pictures that were never compared.
            return row | {"r": math.nan, "shape": ""}
        r = np.corrcoef(z_scores, held_out.appeal)[0, 1]
        is_curved = held_out.gain(errors[line], errors[curve], confidence).low > 0
        turn = _turn(standardise(table.values)[:, 0], held_out) if is_curved else ""
        return row | {"r": r, "shape": turn or ("rises" if r > 0 else "falls")}


def _varies(table: pd.DataFrame) -> bool:
    return bool((table.nunique() > 1).any())


def _family_bands(predictors: Mapping[str, pd.DataFrame]) -> Bands:
    members = defaultdict(list)
    for name, table in predictors.items():
        members[families.family_of(name)].append(table.to_numpy())
    bands: dict[tuple[str, str], Floats] = {}
    for family, columns in members.items():
        bands |= line_and_curve(family, np.hstack(columns))
    return bands


def _turn(z_scores: Floats, held_out: HeldOut) -> str:
    """Whether a parabola "peaks" or "dips" among the pictures. If neither, the text is empty."""
    terms = held_out.centre(np.c_[z_scores**2, z_scores])
    bend, slope = np.linalg.lstsq(terms, held_out.appeal)[0]
    low, high = np.percentile(z_scores, _INNER_PERCENTILES)
    if not low < -slope / (2 * bend) < high:
        return ""
    return "peaks" if bend < 0 else "dips"
