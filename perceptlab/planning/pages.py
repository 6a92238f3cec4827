"""What a target's page is made of."""

import os
from collections.abc import Iterator
from pathlib import Path

from perceptlab.base.paths import PACKAGE
from perceptlab.planning.expertise import cohorts, datasets
from perceptlab.planning.results import Result, target_of
from perceptlab.planning.stages import Case
from perceptlab.report.settings import Page


def is_judged(result: Result) -> bool:
    return result.name.endswith("claims")


def is_shown(result: Result) -> bool:
    unshown = ".pdf", ".svg", ".txt", ".npz", "/stimuli", "/dissimilarities"
    summing = result.output.startswith(("work/pages/", "work/scorecards/"))
    return not (summing or result.output.endswith(unshown))


def has_expertise(case: Case) -> bool:
    return "expertise" in target_of(case).sections


def _hidden(case: Case) -> list[str]:
    real = has_expertise(case) and any(
        datasets.source(one).kind not in ("generated", "features") for one in datasets.every(case)
    )
    kinds = {"own": True, "sets": real, "foliage": case.config.cost.stimuli.foliage.photograph}
    return [kind for kind, private in kinds.items() if private and not case.config.report.pictures]


def _captions(case: Case) -> Iterator[tuple[Path, str]]:
    for result, _, copy in target_of(case).walk(case, lambda r: is_shown(r) and r.wanted(case)):
        caption = case.plan.stages[os.path.dirname(result.output)].caption(result.name)
        if not copy.endswith(".csv") and caption.exists():
            yield Path(copy).relative_to("results"), caption.read_text("utf-8")


def page(case: Case) -> Page:
    copies, templates = target_of(case).copies(case, is_shown), PACKAGE / "report/templates"
    people = has_expertise(case) and case["target"] != "power" and cohorts.participants(case)
    return Page(
        target=case["target"],
        expertise=has_expertise(case),
        participants=bool(people),
        hidden=_hidden(case),
        templates={file.name: file.read_text("utf-8") for file in sorted(templates.glob("[!.]*"))},
        sources={Path(copy).relative_to("results"): Path(file) for file, copy in copies.items()},
        captions=dict(_captions(case)),
    )
