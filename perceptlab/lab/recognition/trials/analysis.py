"""How the networks, their inputs and any people did on the user's trials."""

import pandas as pd

from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.recognition.trials.accuracy import accuracy, lead_of_subjects, signed_sum
from perceptlab.lab.recognition.trials.agreement import agreement
from perceptlab.lab.recognition.trials.contrasts import plan_contrasts

_MOST_GROUPS = 3
_FEWEST_IN_GROUP = 4
_SCORE_COLUMNS = ["accuracy", "low", "high", "chance", "trials", "subjects"]
_CONTRAST_COLUMNS = ["predictor", "contrast", "difference", "low", "high", "kind"]
_GROUP_COLUMNS = [*_SCORE_COLUMNS, "gain", "gain_low", "gain_high"]


def analyse(
    trials: pd.DataFrame,
    answers: pd.DataFrame,
    confidence: float,
    responses: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """`answers` are those of the networks and the front end, and `responses` are people's."""
    trials = trials.assign(is_new=trials["trained_on"] == "")
    by_predictor = _by_predictor(trials, answers, responses)
    items = _items(trials, by_predictor)
    return {
        "overall": _overall(by_predictor, confidence),
        "scores": _scores(by_predictor, confidence),
        "contrasts": _contrasts(trials, by_predictor, confidence),
        "by_ability": _by_group(by_predictor["networks"], "hidden", confidence),
        "by_experience": _by_group(by_predictor["networks"], "epochs", confidence),
        "by_trial": items.drop(columns="is_new"),
        "agreement": agreement(items, by_predictor.get("people"), confidence),
    }


def _by_predictor(
    trials: pd.DataFrame, answers: pd.DataFrame, responses: pd.DataFrame | None
) -> dict[str, pd.DataFrame]:
    """Each one's answers, in the order of the trials, with a row for each subject and trial."""
    tables = {
        "networks": answers[answers["predictor"] == "networks"],
        "front_end": answers[answers["predictor"] == "front_end"],
    }
    if responses is not None:
        tables["people"] = responses.groupby(["subject", "trial"], as_index=False)["correct"].mean()
    described = trials[["trial", "condition", "chance", "is_new"]]
    return {
        predictor: described.merge(table.dropna(subset="correct"), on="trial")
        for predictor, table in tables.items()
    }


def _score(answers: pd.DataFrame, confidence: float) -> list[float]:
    counts = answers["trial"].nunique(), answers["subject"].nunique()
    return [*accuracy(answers, confidence), answers["chance"].mean(), *counts]


def _overall(by_predictor: dict[str, pd.DataFrame], confidence: float) -> pd.DataFrame:
    """Over all trials and, if only some have new pictures, over those."""
    rows = []
    for predictor, answers in by_predictor.items():
        rows.append([predictor, "all", *_score(answers, confidence)])
        if answers["is_new"].nunique() > 1:
            rows.append([predictor, "new", *_score(answers[answers["is_new"]], confidence)])
    return pd.DataFrame(rows, columns=["predictor", "pictures", *_SCORE_COLUMNS])


def _scores(by_predictor: dict[str, pd.DataFrame], confidence: float) -> pd.DataFrame:
    rows = [
        [predictor, condition, *_score(in_condition, confidence)]
        for predictor, answers in by_predictor.items()
        for condition, in_condition in answers.groupby("condition", sort=False)
    ]
    return pd.DataFrame(rows, columns=["predictor", "condition", *_SCORE_COLUMNS])


def _contrasts(
    trials: pd.DataFrame, by_predictor: dict[str, pd.DataFrame], confidence: float
) -> pd.DataFrame:
    contrasts = plan_contrasts(trials)
    rows = []
    for predictor, answers in by_predictor.items():
        by_condition = dict(list(answers.groupby("condition")))
        for contrast in contrasts:
            if not contrast.signs.keys() <= by_condition.keys():
                continue  # People may have skipped a condition.
            groups = [by_condition[condition] for condition in contrast.signs]
            total = signed_sum(groups, list(contrast.signs.values()), confidence)
            difference = Estimate(*(end / contrast.repeats for end in total))
            rows.append([predictor, contrast.name, *difference, contrast.kind])
    return pd.DataFrame(rows, columns=_CONTRAST_COLUMNS)


def _by_group(networks: pd.DataFrame, column: str, confidence: float) -> pd.DataFrame:
    """Accuracy in each third of the networks by `column`, and its gain over the lowest third."""
    rows = []
    for condition, answers in networks.groupby("condition", sort=False):
        lowest, *higher = _thirds(answers, column)
        rows.append([condition, lowest[column].mean(), *_score(lowest, confidence), *UNKNOWN])
        for group in higher:
            gain = lead_of_subjects(group, lowest, confidence)
            rows.append([condition, group[column].mean(), *_score(group, confidence), *gain])
    return pd.DataFrame(rows, columns=["condition", column, *_GROUP_COLUMNS])


def _thirds(answers: pd.DataFrame, column: str) -> list[pd.DataFrame]:
    """From the lowest up. Ties stay together.

    There are fewer groups if one would be so small that it told of a single participant.
    """
    values = answers.groupby("subject")[column].mean()
    places = (values.rank() - 0.5) / len(values)
    for count in range(_MOST_GROUPS, 1, -1):
        numbers = (places * count) // 1
        if numbers.value_counts().min() >= _FEWEST_IN_GROUP:
            return [group for _, group in answers.groupby(answers["subject"].map(numbers))]
    return [answers]


def _items(trials: pd.DataFrame, by_predictor: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """The trials, with each predictor's accuracy and each model's evidence."""
    items = trials.set_index("trial")
    for predictor, answers in by_predictor.items():
        by_trial = answers.groupby("trial")
        items[predictor] = by_trial["correct"].mean()
        if "evidence" in answers:
            items[f"{predictor}_evidence"] = by_trial["evidence"].mean()
    return items.reset_index()
