"""What each of a lab's test conditions costs the networks, in plain words."""

import pandas as pd

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.tasks import AGAINST_TRAINED, MEMORY, NAMING, task_of
from perceptlab.plots.names import in_full
from perceptlab.report.findings import Findings
from perceptlab.report.wording import join_with_and

_NEEDS_CROSSOVER = (
    "Sets of identities differ in difficulty, so one run cannot show an effect of their kind, "
    "such as an other-race effect."
)


def conditions(findings: Findings) -> str:
    scores = findings.table("expertise/conditions/scores.csv")
    changed = scores[scores["condition"] != ORIGINAL]
    changed = changed.assign(task=changed["test"].map(task_of))

    sentences = ["The networks of simulated people were tested under your conditions."]
    for (condition, task), rows in changed.groupby(["condition", "task"], sort=False):
        describe = _describe_naming if task == NAMING else _describe_memory
        sentences.append(describe(in_full(condition), rows))
    if MEMORY in set(changed["task"]):
        sentences.append(_NEEDS_CROSSOVER)
    return " ".join(sentences)


def _describe_naming(condition: str, scores: pd.DataFrame) -> str:
    return f"Under '{condition}', accuracy goes {_changes(scores)}."


def _describe_memory(condition: str, scores: pd.DataFrame) -> str:
    text = (
        f"'{condition}' has new identities, so it takes a memory test. Between the set's own "
        f"classes and these, that score goes {_changes(scores)}."
    )
    if any(AGAINST_TRAINED in test for test in scores["test"]):
        text += " The networks had trained on classes of that baseline, which favours it."
    return text


def _changes(scores: pd.DataFrame) -> str:
    """Each category's baseline and score, with the interval of their difference."""
    phrases = []
    for row in scores.itertuples():
        phrase = f"from {row.original:.0%} to {row.accuracy:.0%} for {in_full(row.category)}"
        if pd.notna(row.drop_low):
            phrase += f" (a drop of {100 * row.drop_low:z.1f} to {100 * row.drop_high:z.1f} points)"
        phrases.append(phrase)
    return join_with_and(phrases)
