"""One face score against one object score, over all the draws of a population."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from perceptlab.evidence import estimates, instrument
from perceptlab.evidence.correlation import CONSTANT, squared
from perceptlab.evidence.estimates import Array, Estimate
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise.population import endless, quantiles
from perceptlab.papers.expertise.population.scores import Draw
from perceptlab.papers.expertise.population.settings import Experience

_FOLDS = 16


def unit(count: int, own_split: Sequence[bool]) -> str:
    if all(own_split):
        return f"{count} batches of networks, on the sets' own split"
    return f"{count} draws of classes and splits"


class View:
    """With no `category`, each network's scores are the means of its copies."""

    def __init__(
        self,
        draws: Sequence[Draw],
        experience: Experience,
        objects: str,
        category: str | None = None,
        faces: str = "face_accuracy",
    ) -> None:
        self.draws, self.experience, self._names = draws, experience, (objects, faces)
        about = draws[0].about
        self.levels, listed = np.array(about.epochs), about.categories[1:]
        self._chosen = [n for n, name in enumerate(listed) if category in (None, name)]
        self.unit = unit(
            len(draws), [about.own_split[0], *(about.own_split[n + 1] for n in self._chosen)]
        )
        self.endless = endless.Endless(experience, self.levels)

    def scores(self, draw: Draw) -> tuple[Array, Array]:
        """Object and face scores, as network x level."""
        objects, faces = (
            draw.scores[n][..., self._chosen].mean(2, np.float64) for n in self._names
        )
        return objects, faces

    @cached_property
    def means(self) -> tuple[Array, Array]:
        """Mean moments as term x draw x level, and the same without each fold of the networks."""
        whole, without = [], []
        for draw in self.draws:
            own = endless.moments(*self.scores(draw))
            whole.append(own.mean(axis=1))
            # Consecutive networks span the abilities, so each fold does.
            folds = np.array_split(own, _FOLDS, axis=1)
            without.append(
                [(own.sum(axis=1) - f.sum(axis=1)) / (own.shape[1] - f.shape[1]) for f in folds]
            )
        return np.array(whole).swapaxes(0, 1), np.array(without).transpose(1, 2, 0, 3)

    @cached_property
    def effects(self) -> endless.Effects:
        return self.endless.effects(self.means[0])

    def r(self, level: float) -> Estimate:
        """In each group."""
        return _bounded(estimates.mean(self.effects.r.T, level))

    def at_end(self, place: int, level: float) -> Estimate:
        """r in the least (0) or the most (-1) experienced group that has people."""
        return Estimate(*(part[self.endless.filled][place] for part in self.r(level)))

    def order(self, level: float) -> Estimate:
        """The smallest step in r between neighbouring groups."""
        steps = self.effects.steps.T
        return estimates.weakest(lambda at: (estimates.mean(step, at) for step in steps), level)

    def curve(self, level: float) -> pd.DataFrame:
        """r and the mean scores after each number of epochs."""
        means = self.means[0]
        r = _bounded(estimates.mean(endless.correlation(means).T, level))
        scores = {"face_accuracy": means[1].mean(axis=0), "object_accuracy": means[3].mean(axis=0)}
        return pd.DataFrame({"epochs": self.levels, **r.columns("r", "r_"), **scores})

    def groups(self, level: float) -> pd.DataFrame:
        r = self.r(level)
        r2 = Estimate(*np.array([squared(Estimate(*own)) for own in zip(*r, strict=True)]).T)
        where = {
            "group": np.arange(len(r.value)) + 1,
            "epochs": quantiles.group_epochs(self.experience),
        }
        return pd.DataFrame(
            {
                **where,
                "share": self.endless.shares,
                **r.columns("r", "r_"),
                **r2.columns("r2", "r2_"),
            }
        )

    def outcomes(self, level: float) -> dict[str, Estimate]:
        """What a sweep shows. The accuracies are an endless cohort's."""
        _, faces, _, objects, *_ = self.means[0] @ self.endless.level_shares
        return {
            "face accuracy": estimates.mean(faces, level),
            "object accuracy": estimates.mean(objects, level),
            "r, least experienced": self.at_end(0, level),
            "r, most experienced": self.at_end(-1, level),
            "rise in r per level": estimates.mean(self.effects.trend, level),
            "interaction": estimates.mean(self.effects.interaction, level),
        }

    def most_experienced(self) -> tuple[Array, Array]:
        """Object and face scores of all draws' networks, at the top group's epochs."""
        place = quantiles.nearest(self.levels, np.nanmax(quantiles.group_epochs(self.experience)))
        objects, faces = np.concatenate(
            [np.array(self.scores(d))[..., place] for d in self.draws], axis=1
        )
        return objects, faces

    def fault(self, limits: Instrument) -> str:
        """Why these scores support no verdict, or an empty string."""
        chance, nearest = np.mean(
            [(draw.about.chance, draw.about.nearest) for draw in self.draws], axis=0
        )
        found = []
        for what, scores, own in zip(
            ("Object scores", "Face scores"),
            self.most_experienced(),
            (np.add(self._chosen, 1), [0]),
            strict=True,
        ):
            low = instrument.floor(what, scores, limits, chance[own].mean(), nearest[own].mean())
            flat = f"{what} do not vary." * bool(np.ptp(scores) < CONSTANT)
            found.append(instrument.ceiling(what, scores, limits) or low or flat)
        return " ".join(filter(None, found))


def _bounded(r: Estimate) -> Estimate:
    return Estimate(*(np.clip(part, -1, 1) for part in r))
