"""What a target's page is made of."""

import os
from collections.abc import Iterator
from typing import Any

from perceptlab.planning import cohorts
from perceptlab.planning.config import PACKAGE
from perceptlab.planning.results import Result, target_of
from perceptlab.planning.stages import Case


def is_judged(result: Result) -> bool:
    return result.name.endswith("claims")


def is_shown(result: Result) -> bool:
    return result.name != "page" and not result.output.endswith(
        (".pdf", ".txt", ".npz", "/stimuli", "/dissimilarities")
    )


def template(case: Case) -> str:
    return (PACKAGE / "report/page.html").read_text("utf-8")


def people(case: Case) -> str:
    return (
        "participants" if case["target"] != "power" and cohorts.participants(case) else "simulated"
    )


def _from_page(path: str, case: Case) -> str:
    return os.path.relpath(
        path, "results" if case["target"] == "all" else f"results/{case['target']}"
    )


def sources(case: Case) -> dict[str, str]:
    return {
        _from_page(copy, case): file
        for file, copy in target_of(case).copies(case, is_shown).items()
    }


def captions(case: Case) -> dict[str, str]:
    def found() -> Iterator[tuple[str, Any]]:
        for result, _, copy in target_of(case).walk(case, lambda r: is_shown(r) and r.wanted(case)):
            caption = case.plan.stages[os.path.dirname(result.output)].caption(result.name)
            if not copy.endswith(".csv") and caption.exists():
                yield _from_page(copy, case), caption.read_text("utf-8")

    return dict(found())
