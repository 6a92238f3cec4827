"""What each of a lab's test conditions costs the networks, in plain words."""

import pandas as pd

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.tasks import MEMORY, NAMING, task_of
from perceptlab.plots.names import in_full
from perceptlab.report.findings import Findings
from perceptlab.report.wording import format_interval, join_with_and

_NEEDS_CROSSOVER = (
    "Sets of identities differ in difficulty, so one run cannot show an effect of their kind, "
    "such as an other-race effect."
)


def conditions(findings: Findings) -> str:
    scores = findings.table("expertise/conditions/scores.csv")
    changed = scores[scores["condition"] != ORIGINAL]
    changed = changed.assign(task=changed["test"].map(task_of))

    sentences = ["These scores are from the networks of simulated people."]
    for (condition, task), rows in changed.groupby(["condition", "task"], sort=False):
        describe = _describe_naming if task == NAMING else _describe_memory
        sentences.append(describe(in_full(condition), rows))
    if MEMORY in set(changed["task"]):
        sentences.append(_NEEDS_CROSSOVER)
    return " ".join(sentences)


def _describe_naming(condition: str, scores: pd.DataFrame) -> str:
    costs = join_with_and(_naming_cost(row) for _, row in scores.iterrows())
    return f"In points of accuracy, '{condition}' costs {costs}."


def _naming_cost(row: pd.Series) -> str:
    points = 100 * row[["drop", "drop_low", "drop_high"]]
    cost = format_interval(*points, number_format="z.1f")
    return f"{cost} of {100 * row['original']:.1f} for {in_full(row['category'])}"


def _describe_memory(condition: str, scores: pd.DataFrame) -> str:
    comparisons = join_with_and(
        f"{row.accuracy:.0%} against {row.original:.0%} for {in_full(row.category)}"
        for row in scores.itertuples()
    )
    return (
        f"'{condition}' has new identities, so it takes a memory test, beside the same test on "
        f"the set's own classes: {comparisons}."
    )
