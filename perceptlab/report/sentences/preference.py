"""What predicts a lab's choices and ratings, in plain words."""

from functools import partial

import pandas as pd

from perceptlab.models.cost.scores import MODELS, in_words
from perceptlab.plots.names import FAMILIES_IN_WORDS, predictor_in_words
from perceptlab.report.findings import Findings, Sentence
from perceptlab.report.sentences.by_condition import by_condition, side_bias
from perceptlab.report.wording import format_estimate, format_interval, join_with_and

_SHAPES = {
    "rises": "the more, the {up}",
    "falls": "the less, the {up}",
    "peaks": "an inverted U, with the middle {up}",
    "dips": "a U, with both ends {up}",
}


def responses(findings: Findings, kind: str) -> str:
    """The answer, then what gives it, and then the models' part. `kind` is choices or ratings."""
    families = findings.table(f"cost/{kind}/predictors.csv").set_index("predictors")
    singles = findings.table(f"cost/{kind}/single_measures.csv")
    sentences = [
        _answer(families.loc["all"]),
        _which_families(families),
        _best_measure(singles, families.loc["all"], kind),
        *(_taste(findings, kind, model) for model in MODELS),
        _like_baselines(findings.table(f"cost/{kind}/beyond.csv")),
        _who_is_left_out(findings, kind),
        by_condition(findings, kind),
        side_bias(findings) if kind == "choices" else "",
    ]
    return " ".join(filter(None, sentences))


def _r2(row: pd.Series, name: str = "alone") -> str:
    return format_interval(row[name], row[f"{name}_low"], row[f"{name}_high"])


def _answer(together: pd.Series) -> str:
    response = together["response"]
    if pd.isna(together["alone"]):
        return f"How well your {response} can be predicted is not known. {together['reason']}"
    size = f"R² = {_r2(together)} on held-out pictures"
    if pd.notna(together["ceiling"]):
        size += f", against a ceiling of {together['ceiling']:.2f}"
    if together["reason"]:
        return f"All predictors together give your {response} {size}. {together['reason']}"
    if together["alone_low"] > 0:
        share = f"{together['alone']:.0%} of how the pictures differ in your {response}"
        return f"Together, the predictors account for {share}: {size}."
    return f"Together, the predictors are not shown to predict your {response}: {size}."


def _which_families(families: pd.DataFrame) -> str:
    each = families.drop("all").sort_values("alone", ascending=False)
    predicting = each[each["alone_low"] > 0]
    adding = each[each["gain_low"] > 0]
    if predicting.empty and adding.empty:
        return ""
    sentences = []
    if not predicting.empty:
        sentences.append(f"Alone, R² is {_list_families(predicting, 'alone')}.")
    if adding.empty:
        sentences.append("No family is shown to add to the rest.")
    else:
        sentences.append(f"The gain over the rest is {_list_families(adding, 'gain')}.")
    if "embedding" in (*predicting.index, *adding.index):
        sentences.append("A network's features carry content, and are no evidence about cost.")
    return " ".join(sentences)


def _list_families(families: pd.DataFrame, column: str) -> str:
    return join_with_and(
        f"{_r2(row, column)} for {FAMILIES_IN_WORDS[name]}" for name, row in families.iterrows()
    )


def _best_measure(singles: pd.DataFrame, together: pd.Series, kind: str) -> str:
    """Some measure is always best, if only by luck, so its interval is given too."""
    if singles.empty or not singles["alone"].iloc[0] > 0:
        return ""
    best = singles.iloc[0]
    if best["alone_low"] <= 0 and together["alone_low"] <= 0:
        return "No single measure is shown to predict them."
    text = (
        f"The best single measure is {predictor_in_words(best['measure'])}, with R² = {_r2(best)}"
    )
    if best["shape"]:
        up = "more often chosen" if kind == "choices" else "higher rated"
        text += f": {_SHAPES[best['shape']].format(up=up)} (r = {best['r']:.2f})"
    return f"{text}."


def _taste(findings: Findings, kind: str, model: str) -> str:
    """The direction is the plain slope's, whatever the slope may be beside a rival."""
    row = findings.table(f"cost/{kind}/beyond.csv").set_index("model").loc[model]
    plain = findings.claim(f"{kind}_{model}")
    beyond = findings.claim(f"{kind}_{model}_beyond")
    name = in_words(model)
    if kind == "ratings":
        size = f"r = {format_estimate(plain)}"
        favoured = "are rated higher"
    else:
        slope = format_interval(row["plain"], row["plain_low"], row["plain_high"])
        size = f"{slope} log odds per dB"
        if pd.notna(plain["reference"]):
            share = format_estimate(plain, ".0%")
            size += f"; the cheapest gets {share}, and {plain['reference']:.0%} by chance"
        favoured = "are chosen more"

    if pd.isna(row["plain_low"]) and pd.notna(plain["low"]):
        share = format_estimate(plain, ".0%")
        return (
            f"The cheapest picture for {name} gets {share} of the choices. No slope can be fitted."
        )
    if pd.isna(row["plain_low"]):
        return f"For {name}, there is no verdict. {plain['reason'] or beyond['reason']}"
    if row["plain_low"] > 0:
        text = f"Pictures that are cheaper for {name} {favoured}: {size}."
        if beyond["verdict"] == "holds":
            return f"{text} That survives every rival, in turn and all at once."
        return f"{text} {beyond['reason']}"
    if row["plain_high"] < 0:
        text = f"Against the cost idea, pictures that are dearer for {name} {favoured}: {size}."
        if row["rival"] and not row["beside_rival_high"] < 0:
            text += f" That does not survive {predictor_in_words(row['rival'])}."
        return text
    if plain["verdict"] == "holds":
        return f"The cheapest picture for {name} beats chance, but no slope is shown: {size}."
    return f"No taste for what is cheap for {name} is shown: {size}. {beyond['reason']}".strip()


def _like_baselines(beyond: pd.DataFrame) -> str:
    return " ".join(
        f"{in_words(row.model)} ranks these pictures as {in_words(row.ranks_like)} does "
        f"(r = {row.baseline_r:.2f})."
        for row in beyond.itertuples()
        if row.ranks_like
    )


def _who_is_left_out(findings: Findings, kind: str) -> str:
    if findings.claim(f"{kind}_ica")["unit"] != "pictures":
        return ""
    responders = "choosers" if kind == "choices" else "raters"
    return (
        f"The table does not tell {responders} apart, so these intervals leave out the "
        f"{responders}, and others might differ."
    )


# By the experiment's folder in results/.
SENTENCES: dict[str, Sentence] = {
    "cost/choices": partial(responses, kind="choices"),
    "cost/ratings": partial(responses, kind="ratings"),
}
