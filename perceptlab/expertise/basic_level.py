"""The basic-level control: the same subjects learn only "a car", never which car."""

import pandas as pd

from perceptlab.common import Settings
from perceptlab.evidence.claims import POSITIVE, UNDETECTED, Scorecard
from perceptlab.expertise import groups


def analyse(arms: dict[str, pd.DataFrame], settings: Settings) -> dict[str, pd.DataFrame]:
    card, people, tables = Scorecard("expertise", settings["data"]), [], []
    for arm, claim, published, rule in (
        (
            "subordinate",
            "Subordinate level: the correlation rises with experience",
            "rises",
            POSITIVE,
        ),
        ("basic", "Basic level: no rise shows at this sample size", "no rise", UNDETECTED),
    ):
        subjects = groups.per_subject(groups.with_scoring(arms[arm], settings["scoring"]), settings)
        comparison = groups.Comparison.of_groups(subjects, settings)
        comparison.judge_trend(card, f"{arm}_trend", claim, published, rule)
        shows = "an" if rule is POSITIVE else "no"
        claim = f"{arm.capitalize()} level: {shows} interaction of face score and experience shows"
        comparison.judge_interaction(card, f"{arm}_interaction", claim, published, rule)
        table = comparison.table()
        people.append(subjects.assign(arm=arm))
        tables.append(
            table.assign(arm=arm, object_variance=table["object_sd"] ** 2, data=card.data)
        )
    return {
        "subjects": groups.leading(pd.concat(people), "arm"),
        "regression": groups.leading(pd.concat(tables), "arm"),
        "claims": pd.DataFrame(card.rows),
    }
