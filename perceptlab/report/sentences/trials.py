"""What the user's own trials say of the networks, their inputs and people.

Each part may have nothing to say.
"""

import pandas as pd

from perceptlab.base.errors import list_some
from perceptlab.plots.names import in_full
from perceptlab.report.findings import Findings, Sentence
from perceptlab.report.wording import format_interval, join_with_and

_FOLDER = "expertise/trials"
_OTHERS = {"front_end": "their inputs alone", "people": "people"}
_AGREEING = {"networks": "Trial by trial, the networks", "front_end": "Their inputs"}


def trials(findings: Findings) -> str:
    parts = [
        part(findings) for part in (accuracy, exceptions, trained_pictures, contrast, agreement)
    ]
    return " ".join(filter(None, parts))


def accuracy(findings: Findings) -> str:
    overall = _overall(findings, "all")
    networks = overall.loc["networks"]
    standing = {
        "above": "are above chance on your trials",
        "below": "are below chance on your trials",
        "at": "are at chance on your trials, as far as those can tell",
        "unknown": "cannot be set against chance on so few trials",
    }[_standing(networks)]
    text = (
        f"The networks {standing}: they score {_estimate(networks, 'accuracy')}, where guessing "
        f"gives {networks['chance']:.2f}. Their inputs alone score "
        f"{_estimate(overall.loc['front_end'], 'accuracy')}."
    )
    if "people" in overall.index:
        people = overall.loc["people"]
        text += f" People score {_estimate(people, 'accuracy')}"
        if people["trials"] < networks["trials"]:
            text += f", on {people['trials']:,} of the {networks['trials']:,} trials"
        text += "."
    return text


def exceptions(findings: Findings) -> str:
    """The conditions in which the networks stand otherwise than they do over all trials."""
    scores = findings.table(f"{_FOLDER}/scores.csv")
    networks = scores[scores["predictor"] == "networks"]
    standings = networks.apply(_standing, axis=1)
    usual = _standing(_overall(findings, "all").loc["networks"])
    parts = []
    for standing in "above", "at", "below":
        conditions = networks["condition"][standings == standing]
        if standing != usual and len(conditions):
            parts.append(f"{standing} chance in {list_some(conditions.map(_quoted))}")
    return f"By condition, the networks are {', and '.join(parts)}." if parts else ""


def trained_pictures(findings: Findings) -> str:
    items = findings.table(f"{_FOLDER}/by_trial.csv")
    names = items["trial"][items["trained_on"] != ""]
    if names.empty:
        return ""
    text = (
        f"The networks trained on pictures in {len(names):,} of the {len(items):,} trials "
        f"({list_some(names)}), so those are no test of new pictures."
    )
    new = _overall(findings, "new")
    if "networks" in new.index:
        networks = new.loc["networks"]
        remark = ", which is at chance" if _standing(networks) == "at" else ""
        text += f" On the rest they score {_estimate(networks, 'accuracy')}{remark}."
    return text


def contrast(findings: Findings) -> str:
    """The networks' largest interaction or, if there is none, their largest difference."""
    contrasts = findings.table(f"{_FOLDER}/contrasts.csv").dropna(subset="low")
    is_interaction = contrasts["kind"] == "interaction"
    noun = "interaction" if is_interaction.any() else "difference"
    if is_interaction.any():
        contrasts = contrasts[is_interaction]
    networks = contrasts[contrasts["predictor"] == "networks"]
    if networks.empty:
        return ""

    largest = networks.loc[networks["difference"].abs().idxmax()]
    alike = contrasts[contrasts["contrast"] == largest["contrast"]].set_index("predictor")
    is_clear = largest["low"] > 0 or largest["high"] < 0
    text = (
        f"The {noun} '{largest['contrast']}' {'is' if is_clear else 'is not'} shown in the "
        f"networks: it is {_estimate(largest, 'difference')}"
    )
    beside = [
        f"{_estimate(alike.loc[predictor], 'difference')} in {words}"
        for predictor, words in _OTHERS.items()
        if predictor in alike.index
    ]
    if beside:
        text += f", beside {join_with_and(beside)}"
    if len(networks) > 1:
        text += f". It is the largest of {len(networks)}, with no correction for their number"
    return f"{text}."


def agreement(findings: Findings) -> str:
    """For each model, how often it agrees with people, and where it does so best."""
    if not findings.has(f"{_FOLDER}/agreement.csv"):
        return ""
    tested = findings.table(f"{_FOLDER}/agreement.csv").dropna(subset="r")
    parts = []
    for predictor, subject in _AGREEING.items():
        sets = tested[tested["predictor"] == predictor]
        if len(sets):
            parts.append(_agreement_of(subject, sets))
    return " ".join(parts)


def _agreement_of(subject: str, sets: pd.DataFrame) -> str:
    best = sets.loc[sets["r"].idxmax()]
    agreeing = (sets["r_low"] > 0).sum()
    verb = "agree" if agreeing else "are not shown to agree"
    r = f"r = {_estimate(best, 'r', 'r_')}"
    if pd.notna(best["ceiling"]):
        r += f", against a ceiling of {best['ceiling']:.2f}"
    if len(sets) == 1:
        return f"{subject} {verb} with people: {r}."
    where = _quoted(best["condition"])
    if best["answer"] in ("same", "different"):
        where = f"the '{best['answer']}' pairs of {where}"
    remark = ", with no correction for their number" if agreeing else ""
    return (
        f"{subject} {verb} with people in {agreeing or 'any'} of {len(sets)} sets of "
        f"trials{remark}. The best is {where}, at {r}."
    )


def _quoted(condition: str) -> str:
    """Its name may hold commas."""
    return f"'{in_full(condition)}'"


def _overall(findings: Findings, pictures: str) -> pd.DataFrame:
    overall = findings.table(f"{_FOLDER}/overall.csv")
    return overall[overall["pictures"] == pictures].set_index("predictor")


def _standing(score: pd.Series) -> str:
    """Where an accuracy lies against chance."""
    if pd.isna(score["low"]):
        return "unknown"
    if score["low"] > score["chance"]:
        return "above"
    return "below" if score["high"] < score["chance"] else "at"


def _estimate(row: pd.Series, name: str, prefix: str = "") -> str:
    return format_interval(row[name], row[f"{prefix}low"], row[f"{prefix}high"])


# By the experiment's folder in results/.
SENTENCES: dict[str, Sentence] = {_FOLDER: trials}
