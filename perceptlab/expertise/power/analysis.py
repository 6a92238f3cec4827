"""How many participants a study needs, from cohorts resampled out of a large simulated pool."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import ndtri

from perceptlab.evidence import correlation
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import Array
from perceptlab.expertise import groups
from perceptlab.expertise.power.interaction import interaction
from perceptlab.expertise.power.settings import Power
from perceptlab.expertise.settings import Scoring
from perceptlab.streams import stream

TESTS = ("interaction", "trend", "strict_order")


def study(
    pool: Array, size: int, reliability: float, edges: list[float], level: float, random: Generator
) -> list[bool]:
    """Whether one cohort shows each of TESTS. The pool's rows are objects, faces and experience."""
    objects, faces, experience = pool[:, random.integers(pool.shape[1], size=size)]
    rating = experience + random.normal(0, experience.std() * math.sqrt(1 / reliability - 1), size)
    group = groups.group_numbers(rating, edges)
    pairs = [(objects[group == k], faces[group == k]) for k in range(1, len(edges) + 2)]
    in_groups = [correlation.correlation(*pair, level).value for pair in pairs]
    return [
        interaction(objects, faces, rating, level).low > 0,
        correlation.trend(pairs, level).low > 0,
        bool((np.diff(in_groups) > 0).all()),
    ]


def _power_rows(
    pool: Array, design: str, settings: Power, edges: list[float], level: float, seed: int
) -> Iterator[dict[str, Any]]:
    cohorts = settings.cohorts
    for reliability, size in product(settings.rating_reliability, settings.sample_sizes):
        random = stream(seed, "power", design, str(reliability), size)
        shown = np.mean(
            [study(pool, size, reliability, edges, level, random) for _ in range(cohorts)], axis=0
        )
        for test, power in zip(TESTS, shown, strict=True):
            steadied = (power * cohorts + 0.5) / (cohorts + 1)  # So that 0 of n has an error too.
            # The pool's own effect is off by sqrt(size / pool) in a cohort's z, which moves power.
            from_pool = math.exp(-(ndtri(steadied) ** 2)) / (2 * math.pi) * size / pool.shape[1]
            error = math.sqrt(steadied * (1 - steadied) / cohorts + from_pool)
            yield {
                "design": design,
                "rating_reliability": reliability,
                "test": test,
                "n": size,
                "power": power,
                "monte_carlo_error": error,
                "cohorts": cohorts,
                "pool": pool.shape[1],
            }


def size_for(sizes: Array, power: Array, target: float) -> float:
    """Where power first reaches `target`, interpolated in log n. NaN if it never does."""
    if not (power >= target).any():
        return math.nan
    first = int((power >= target).argmax())
    span = slice(max(first - 1, 0), first + 1)
    return round(math.exp(np.interp(target, power[span], np.log(sizes[span]))))


def analyse(
    scores: pd.DataFrame,
    settings: Power,
    scoring: Scoring,
    edges: list[float],
    confidence: float,
    seed: int,
    data: str,
    progress: Callable[[str], object],
) -> dict[str, pd.DataFrame]:
    scores = groups.with_scoring(scores, scoring)
    designs = {"all categories": groups.per_subject(scores, edges)}
    designs |= {f"{name} alone": part for name, part in scores.groupby("category", sort=False)}
    card, rows = Scorecard("expertise", data), []
    for design, subjects in designs.items():
        claim = f"With enough subjects, the interaction shows for {design}"
        whole_pool = groups.Comparison(subjects, [], confidence)
        whole_pool.judge_interaction(card, f"power_{design}", claim, "expected")
        pool = subjects[["object_accuracy", "face_accuracy", "experience"]].to_numpy(float).T
        rows += list(_power_rows(pool, design, settings, edges, confidence, seed))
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
    return {"power": power, "needed": pd.DataFrame(needed), "claims": pd.DataFrame(card.rows)}
