"""Experiment 1's regression on the participants' own CFMT and VET scores."""

import pandas as pd

from perceptlab.evidence import instrument
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.settings import Instrument
from perceptlab.expertise import groups, published
from perceptlab.expertise.comparison import Comparison
from perceptlab.expertise.subjects import Participant


def analyse(
    participants: list[Participant], edges: list[float], confidence: float, limits: Instrument
) -> dict[str, pd.DataFrame]:
    rows = [(person.id, person.experience, person.cfmt, person.vet) for person in participants]
    people = pd.DataFrame(rows, columns=["subject", "experience", "cfmt", "vet"])
    people["group"] = groups.group_numbers(people["experience"].to_numpy(), edges)
    people = people.dropna()  # Only now, so that the groups are those of their networks.
    comparison = Comparison.of_groups(people, edges, confidence, faces="cfmt", objects="vet")
    card = Scorecard("expertise", "the participants' own scores", "participants")
    faults = (
        instrument.ceiling(f"{test.upper()} scores", people[test], limits)
        for test in ("cfmt", "vet")
    )
    fault, rise = " ".join(filter(None, faults)), "R² {:.7f} to {}".format(*published.PEOPLE_R2)
    claim = "People: the CFMT-VET correlation rises with experience"
    card.add("people_trend", claim, groups.TREND, comparison.trend(), rise, fault=fault)
    claim = "People: CFMT and experience interact"
    card.add("people_interaction", claim, groups.INTERACTION, comparison.interaction(), fault=fault)
    return {
        "people": groups.leading(people, "subject", "group"),
        "people_regression": comparison.table(),
        "people_claims": pd.DataFrame(card.rows),
    }
