"""How many participants a study needs, from cohorts that each come from one draw."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from perceptlab.base.streams import stream
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import Array
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.population import finite, scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Rated
from perceptlab.papers.expertise.population.view import View
from perceptlab.papers.expertise.power.settings import Power

TESTS = ("interaction", "trend", "strict_order")


def power_rows(
    view: View, design: str, settings: Power, level: float, seed: int
) -> Iterator[dict[str, Any]]:
    pool = sum(len(draw.scores["face_accuracy"]) for draw in view.draws)
    for reliability, size in product(settings.rating_reliability, settings.sample_sizes):
        random = stream(seed, "power", design, str(reliability), size)
        found = finite.resample(view, size, settings.cohorts, level, random, reliability)
        for test in TESTS:
            shown = getattr(found, test)
            steadied = (shown.sum() + 0.5) / (shown.size + 1)  # So that 0 of n has an error too.
            # The pool's own luck shifts every cohort's z alike.
            from_pool = math.exp(-(ndtri(steadied) ** 2)) / (2 * math.pi) * found.pool_luck[test]
            over_draws = shown.mean(axis=1).var(ddof=1) / len(shown)
            yield {
                "design": design,
                "rating_reliability": reliability,
                "test": test,
                "n": size,
                "power": shown.mean(),
                "monte_carlo_error": math.sqrt(
                    max(over_draws, steadied * (1 - steadied) / shown.size + from_pool)
                ),
                "cohorts": shown.size,
                "pool": pool,
            }


def size_for(sizes: Array, power: Array, target: float) -> float:
    """Where power first reaches `target`, interpolated in log n. NaN if it never does."""
    if not (power >= target).any():
        return math.nan
    first = int((power >= target).argmax())
    span = slice(max(first - 1, 0), first + 1)
    return round(math.exp(np.interp(target, power[span], np.log(sizes[span]))))


def analyse(
    population: list[Path],
    experience: Rated,
    settings: Power,
    scoring: Scoring,
    confidence: float,
    limits: Instrument,
    seed: int,
    data: str,
    progress: Callable[[str], object],
    top_up: Sequence[Path] = (),
) -> dict[str, pd.DataFrame]:
    draws, card, rows = scores.load([*population, *top_up]), Scorecard("expertise", data, ""), []
    for category in (None, *draws[0].about.categories[1:]):
        view, design = (
            View(draws, experience, f"object_{scoring}", category),
            f"{category} alone" if category else groups.ALL,
        )
        judge = Judge(card, view, confidence, limits, published.SUBJECTS["moderation"], seed)
        judge.interaction(
            f"power_{design}",
            f"With enough subjects, the interaction shows for {design}",
            "expected",
        )
        rows += list(power_rows(view, design, settings, confidence, seed))
        progress(f"Resampled {design}.")

    power, needed = pd.DataFrame(rows), []
    keys, target = ["design", "rating_reliability", "test"], settings.target
    for _, part in power[power["test"] != "strict_order"].groupby(keys, sort=False):
        sizes, shown, error = (
            part[name].to_numpy() for name in ("n", "power", "monte_carlo_error")
        )
        reach = ndtri((1 + confidence) / 2) * error
        curves = {"n": shown, "low": shown + reach, "high": shown - reach}
        found = {name: size_for(sizes, curve, target) for name, curve in curves.items()}
        reason = f"not reached by {sizes[-1]}" if math.isnan(found["n"]) else ""
        reason = f"reached at {sizes[0]}, the smallest size tried" if shown[0] >= target else reason
        needed.append({**part.iloc[0][keys].to_dict(), "power": target, **found, "reason": reason})
    return {"power": power, "needed": pd.DataFrame(needed), "claims": card.table()}
