"""What each experiment of the expertise study found, in plain words."""

import pandas as pd

from perceptlab.plots.names import in_full
from perceptlab.report.findings import Claim, Findings, Sentence
from perceptlab.report.sentences.conditions import conditions
from perceptlab.report.sentences.face_scores import face_scores
from perceptlab.report.wording import (
    format_estimate,
    group_by_verdict,
    verdict_phrase,
)


def _rises(claim: Claim) -> str:
    return verdict_phrase(
        claim, holds="rises", fails="does not rise", unsettled="is not shown to rise"
    )


def _moves(claim: Claim) -> str:
    return verdict_phrase(
        claim, holds="moves", fails="does not move", unsettled="is not shown to move"
    )


def moderation(findings: Findings) -> str:
    trend = findings.claim("moderation_trend")
    conclusion = verdict_phrase(
        trend,
        holds="In the model, experience does tie face scores to object scores",
        fails="In the model, experience does not tie face scores to object scores",
        unsettled="This run does not settle whether experience ties face scores to object scores",
    )
    groups = findings.table("expertise/moderation/population.csv")
    is_first_category = groups["category"] == groups["category"][0]
    correlations = groups.loc[is_first_category, "r"].dropna().tolist()
    text = (
        f"{conclusion}: in simulated people, their r is {correlations[0]:.2f} in the least "
        f"experienced group and {correlations[-1]:.2f} in the most."
    )
    if trend["reason"]:
        return f"{text} {trend['reason']}"
    if findings.has_claim("moderation_r2_most"):
        r2 = findings.claim("moderation_r2_most")
        near = verdict_phrase(r2, holds="near", fails="far from", unsettled="against")
        text += f" That is an R² of {r2['measured']:.2f}, {near} the published {r2['published']}."
    return text


def single_category(findings: Findings) -> str:
    trends = findings.claims_starting("single_trend_")
    return f"With a wider range of ability, the rise {group_by_verdict(trends, name_of=in_full)}."


def representation(findings: Findings) -> str:
    objects = findings.claim("representation_between")
    faces = findings.claim("representation_faces")
    return (
        f"Training on objects {_moves(objects)} their classes apart in the hidden layer, and "
        f"training on faces alone {_moves(faces)} them apart."
    )


def fit(findings: Findings) -> str:
    count = findings.table("expertise/fit/fit.csv")["n"][0]
    text = f"The networks are set against the object scores of {count:,} of your participants."
    if findings.has_claim("people_trend"):
        text = (
            "In your participants, the correlation of CFMT and object scores "
            f"{_rises(findings.claim('people_trend'))} with experience. {text}"
        )
    model_fit = findings.claim("fit_all categories")
    if pd.isna(model_fit["measured"]):
        return f"{text} They are too few to test the model on."
    return f"{text} {model_fit['note']}"


def basic_level(findings: Findings) -> str:
    subordinate = findings.claim("subordinate_trend")
    basic = findings.claim("basic_trend")
    return (
        f"At the subordinate level, the correlation {_rises(subordinate)} with experience. "
        f"At the basic level, r changes by {format_estimate(basic, '.3f')} from group to group."
    )


def memory(findings: Findings) -> str:
    trend = findings.claim("memory_trend")
    return f"In the memory test, the correlation {_rises(trend)} with experience."


def power(findings: Findings) -> str:
    needed = findings.table("power/needed.csv").iloc[0]
    size = f"about {needed['n']:,.0f}"
    if needed["reason"]:  # The size lies outside those that were tried.
        tried = findings.table("power/power.csv")["n"]
        size = f"over {tried.max():,}" if pd.isna(needed["n"]) else f"at most {tried.min():,}"
    return (
        f"To detect the {needed['test']} {needed['power']:.0%} of the time takes {size} "
        "participants."
    )


# By the experiment's folder in results/.
SENTENCES: dict[str, Sentence] = {
    "expertise/fit": fit,
    "expertise/fit/faces": face_scores,
    "expertise/conditions": conditions,
    "expertise/moderation": moderation,
    "expertise/single_category": single_category,
    "expertise/representation": representation,
    "follow_ups/basic_level": basic_level,
    "follow_ups/memory": memory,
    "power": power,
}
