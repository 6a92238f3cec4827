"""Each experiment's answer in plain words, by its folder in results/."""

import pandas as pd

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.report.findings import Answer, Findings, by_verdict, interval, listed, worded


def moderation(found: Findings) -> str:
    rise, groups = (
        found.claim("moderation_trend"),
        found.table("expertise/moderation/population.csv"),
    )
    first, *_, last = groups[groups["category"] == groups["category"][0]]["r"].dropna().tolist() * 2
    text = worded(
        rise,
        "In the model, experience does tie face scores to object scores",
        "In the model, experience does not tie face scores to object scores",
        "This run does not settle whether experience ties face scores to object scores",
    )
    text += f": their r is {first:.2f} in the least experienced group and {last:.2f} in the most."
    if rise["reason"]:
        return f"{text} {rise['reason']}"
    if top := found.claim("moderation_r2_most"):
        how = worded(top, "near", "far from", "against")
        text += f" That is an R² of {top['measured']:.2f}, {how} the published {top['published']}."
    return text


def single_category(found: Findings) -> str:
    return f"With a wider range of ability, the rise {by_verdict(found.starting('single_trend_'))}."


def representation(found: Findings) -> str:
    objects, faces = (
        worded(
            found.claim(f"representation_{name}"), "moves", "does not move", "is not shown to move"
        )
        for name in ("between", "faces")
    )
    return (
        f"Training on objects {objects} their classes apart in the hidden layer, and training on "
        f"faces alone {faces} them apart."
    )


def fit(found: Findings) -> str:
    rise, added = found.claim("people_trend"), found.claim("fit_all categories")
    count = found.table("expertise/fit/fit.csv")["n"][0]
    how = worded(rise, "rises", "does not rise", "is not shown to rise")
    return f"In your {count:,} participants, the CFMT-VET correlation {how} with experience. " + (
        added["note"] if pd.notna(added["measured"]) else "They are too few to test the model on."
    )


def conditions(found: Findings) -> str:
    scores, parts = found.table("expertise/conditions/scores.csv"), []
    for name, own in list(scores[scores["condition"] != ORIGINAL].groupby("condition", sort=False))[
        :3
    ]:
        shares = [
            f"{row.lost:.0%} for {row.category}" for row in own.itertuples() if row.lost == row.lost
        ]
        grows = {
            k: v
            for k, v in found.starting(f"condition_{name}_").items()
            if k in set(own["category"])
        }
        if shares:
            parts.append(f"Of the accuracy above chance, '{name}' takes {listed(shares)}.")
        if grows:
            parts.append(f"The claim that this share grows with experience {by_verdict(grows)}.")
    return " ".join(parts)


def basic_level(found: Findings) -> str:
    which = worded(
        found.claim("subordinate_trend"), "rises", "does not rise", "is not shown to rise"
    )
    return (
        f"At the subordinate level, the correlation {which} with experience. At the basic level, r "
        f"changes by {interval(found.claim('basic_trend'), '.3f')} from group to group."
    )


def memory(found: Findings) -> str:
    how = worded(found.claim("memory_trend"), "rises", "does not rise", "is not shown to rise")
    return f"In the memory test, the correlation {how} with experience."


def power(found: Findings) -> str:
    row = found.table("power/needed.csv").iloc[0]
    size = f"about {row['n']:,.0f}"
    if row["reason"]:
        tried = found.table("power/power.csv")["n"]
        size = f"over {tried.max():,}" if pd.isna(row["n"]) else f"at most {tried.min():,}"
    return f"To detect the {row['test']} {row['power']:.0%} of the time takes {size} participants."


ANSWERS: dict[str, Answer] = {
    "expertise/fit": fit,
    "expertise/conditions": conditions,
    "expertise/moderation": moderation,
    "expertise/single_category": single_category,
    "expertise/representation": representation,
    "follow_ups/basic_level": basic_level,
    "follow_ups/memory": memory,
    "power": power,
}
