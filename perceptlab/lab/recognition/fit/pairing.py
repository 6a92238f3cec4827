"""Each participant's object score beside their network's, with the terms of the baseline."""

import pandas as pd

from perceptlab.papers.expertise import groups

# A network is made from CFMT and experience. Any regression could bend or multiply those.
BASELINE = ["cfmt", "experience", "cfmt_squared", "experience_squared", "cfmt_by_experience"]
_COLUMNS = ["subject", "category", "experience", "cfmt", "object_accuracy"]


def pair(participants: pd.DataFrame, category_scores: pd.DataFrame) -> pd.DataFrame:
    """A row for each participant over all categories, and then for each category that they took.

    Over all categories, a person and their network are averaged over the same ones. If most
    people have only an overall score, that is set against the network's mean over all of its own.
    """
    networks = category_scores[_COLUMNS].rename(columns={"object_accuracy": "network"})
    networks = _with_baseline(networks)
    scores = participants[["subject", "category", "vet"]]
    by_category = scores.merge(networks)
    if by_category["subject"].nunique() > scores["subject"].nunique() / 2:
        overall = _mean_over_categories(by_category)
    else:
        overall = scores[scores["category"] == groups.ALL].merge(_mean_over_categories(networks))
    return pd.concat([overall, by_category], ignore_index=True)[by_category.columns]


def _with_baseline(networks: pd.DataFrame) -> pd.DataFrame:
    cfmt = networks["cfmt"]
    experience = networks["experience"]
    return networks.assign(
        cfmt_squared=cfmt**2, experience_squared=experience**2, cfmt_by_experience=cfmt * experience
    )


def _mean_over_categories(rows: pd.DataFrame) -> pd.DataFrame:
    """Each person's means, with the scores rid of each category's difficulty.

    Otherwise those who took only an easy category would agree with their networks for that alone.
    """
    scores = list(rows.columns.intersection(["vet", "network"]))
    means = groups.mean_over_categories(rows, scores)
    return means.assign(category=groups.ALL)
