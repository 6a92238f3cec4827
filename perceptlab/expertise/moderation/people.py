"""Experiment 1's regression on the participants' own CFMT and VET scores."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.expertise import groups, published
from perceptlab.expertise.groups import Comparison
from perceptlab.expertise.subjects import Participant


def analyse(
    participants: list[Participant], edges: list[float], confidence: float
) -> dict[str, pd.DataFrame]:
    rows = [(person.id, person.experience, person.cfmt, person.vet) for person in participants]
    people = pd.DataFrame(rows, columns=["subject", "experience", "cfmt", "vet"])
    people["group"] = groups.group_numbers(people["experience"].to_numpy(), edges)
    comparison = Comparison.of_groups(people, edges, confidence, faces="cfmt", objects="vet")
    card = Scorecard("expertise", "the participants' own scores")
    claim = "People: the CFMT-VET correlation rises with experience"
    comparison.judge_trend(
        card, "people_trend", claim, "R² {:.7f} to {}".format(*published.PEOPLE_R2)
    )
    comparison.judge_interaction(card, "people_interaction", "People: CFMT and experience interact")
    return {
        "people": groups.leading(people, "subject", "group"),
        "people_regression": comparison.table(),
        "people_claims": pd.DataFrame(card.rows),
    }
