"""What the responses say of the user's conditions and of the sides. Each may have nothing to say.

`kind` is choices or ratings.
"""

import pandas as pd

from perceptlab.evidence.crossed import FOLLOWS_SIDE
from perceptlab.report.findings import Findings


def by_condition(findings: Findings, kind: str) -> str:
    """The largest of the differences whose interval excludes 0."""
    place = f"cost/{kind}/contrasts.csv"
    if not findings.has(place):
        return ""
    contrasts = findings.table(place)
    if contrasts.empty:
        return ""
    tested = contrasts.dropna(subset="low")
    if tested.empty:
        return f"No difference between your conditions can be tested. {contrasts['reason'][0]}"
    clear = tested[(tested["low"] > 0) | (tested["high"] < 0)]
    if clear.empty:
        return f"The {kind} are not shown to differ between your conditions."

    largest = clear.loc[clear["difference"].abs().idxmax()]
    higher, lower = largest[["first", "second"]]
    if largest["difference"] < 0:
        higher, lower = lower, higher
    low, size, high = sorted(largest[["low", "difference", "high"]].abs())
    if kind == "choices":
        lead = f"are chosen over those in {lower}, by {size:.0%} of the choices between them"
        interval = f"{low:.0%} to {high:.0%}"
    else:
        lead = f"are rated higher than those in {lower}, by {size:.2f}"
        interval = f"{low:.2f} to {high:.2f}"
    text = f"Pictures in the condition {higher} {lead} ({interval})."
    if len(tested) > 1:
        text += (
            f" Of {len(tested)} differences, that is the largest whose interval excludes 0, with "
            "no correction for their number."
        )
    return text


def side_bias(findings: Findings) -> str:
    """The share of choices for the side that is furthest above chance."""
    if not findings.has("cost/choices/sides.csv"):
        return ""
    sides = findings.table("cost/choices/sides.csv")
    if sides.empty:
        return ""
    side = sides.loc[(sides["share"] - sides["chance"]).idxmax()]
    share = f"Side {side['side']} got {side['share']:.0%} of the choices"
    if pd.isna(side["low"]):
        return f"{share}. {side['reason']}"
    place = "cost/choices/contrasts.csv"
    if findings.has(place) and FOLLOWS_SIDE in set(findings.table(place)["reason"]):
        return f"{share}, but a side bias cannot be told from a taste for a condition."
    is_shown = "is shown" if side["low"] > side["chance"] else "is not shown"
    interval = f"{side['low']:.0%} to {side['high']:.0%}"
    return f"{share} ({interval}), so a side bias {is_shown}. Chance gives {side['chance']:.0%}."
