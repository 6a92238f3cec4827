"""Experiment 1's claims, judged on the population."""

from pathlib import Path

import pandas as pd

from perceptlab.evidence.claims import Scorecard, outcomes
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import RatedExperience
from perceptlab.papers.expertise.population.view import End, ScoreRelation
from perceptlab.plots.names import UserNames, display_name


def _judge_all_categories(judge: Judge, comparable: bool, r2_margin: float) -> None:
    """The published values apply only if our sets and groups are `comparable` to the paper's."""
    r2 = published.MODEL_R2
    judge.trend(
        "moderation_trend",
        "Exp. 1: the face-object correlation rises with experience",
        published=f"R² {r2.least} to {r2.most}" if comparable else "rises",
    )
    judge.interaction(
        "moderation_interaction",
        "Exp. 1: face score and experience interact over all subjects",
        published="implied by the rise",
    )
    judge.order("moderation_order", "Exp. 1: the groups rise in strict order")
    if comparable:
        for end in End:
            which = end.name.lower()
            claim = f"Exp. 1: R² in the {which} experienced group is near the published one"
            judge.r2(f"moderation_r2_{which}", claim, end, r2[end], r2_margin)


def analyse(
    population: list[Path],
    experience: RatedExperience,
    scoring: Scoring,
    cohort_size: int,
    stand_ins: published.StandIns,
    confidence: float,
    r2_margin: float,
    limits: Instrument,
    seed: int,
    data: str,
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """`cohort_size` is that of the cohort which is shown against the population."""
    draws = scores.load(population)
    card = Scorecard("expertise", data, "")
    comparable = published.has_all_sets(stand_ins) and published.has_end_groups(experience.edges)

    group_tables = []
    for scored in groups.scorings(scoring):
        for category in (None, *draws[0].description.object_categories):
            judge = Judge(
                card,
                ScoreRelation(draws, experience, scored.column, category),
                confidence,
                limits,
                published.SUBJECTS["moderation"],
                seed,
                name_suffix=scored.name_suffix,
                claim_suffix=scored.claim_suffix,
                primary=scored.primary,
            )
            if scored.primary:
                table = judge.group_table(cohort_size)
                group_tables.append(table.assign(category=category or groups.ALL))
            if category:
                shown_as = display_name(category, user_names)
                claim = f"Exp. 1: how often the rise shows for {shown_as} alone"
                judge.power(f"moderation_alone_{category}", claim)
            else:
                _judge_all_categories(judge, comparable, r2_margin)

    estimates = ScoreRelation(draws, experience, f"object_{scoring}").outcomes(confidence)
    return {
        "outcomes": outcomes({f"Exp. 1: {name}": value for name, value in estimates.items()}),
        "population": groups.move_to_front(pd.concat(group_tables), "category"),
        "claims": card.table(),
    }
