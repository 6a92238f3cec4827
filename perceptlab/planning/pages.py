"""What a target's scorecard and page are made of."""

from pathlib import Path

from perceptlab.base.paths import PACKAGE
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import cohorts, datasets
from perceptlab.planning.targets import Copy, Result, target_of
from perceptlab.report.settings import Page

_NEVER_SHOWN = (
    ".pdf",
    ".svg",
    ".txt",
    ".npz",
    "/stimuli.zip",
    "/dissimilarities.zip",
    "/embedding.csv",
)


def claim_tables(case: Case) -> list[str]:
    copies = target_of(case).copies(case, lambda result: result.name.endswith("claims"))
    return [copy.source() for copy in copies]


def _is_shown(result: Result) -> bool:
    sums_up = result.output.startswith(("work/pages/", "work/scorecards/"))
    return not (sums_up or result.output.endswith(_NEVER_SHOWN))


def _shown(case: Case) -> list[Copy]:
    return target_of(case).copies(case, _is_shown)


def shown_files(case: Case) -> list[str]:
    return [copy.source() for copy in _shown(case)]


def has_expertise(case: Case) -> bool:
    return "expertise" in target_of(case).sections


def _has_real_images(case: Case) -> bool:
    return has_expertise(case) and any(
        datasets.has_images(dataset) and not datasets.is_generated(dataset)
        for dataset in datasets.every(case)
    )


def _hidden_pictures(case: Case) -> list[str]:
    """The kinds of picture that may be private, as the captions call them."""
    if case.config.report.pictures:
        return []
    kinds = ["own"]
    if _has_real_images(case):
        kinds.append("sets")
    if case.config.cost.stimuli.foliage.photograph:
        kinds.append("foliage")
    return kinds


def page(case: Case) -> Page:
    sources = {}
    captions = {}
    for copy in _shown(case):
        place = Path(copy.path).relative_to("results")
        sources[place] = Path(copy.source())
        if caption := case.plan.rule_of(copy.result.output).captions.get(copy.result.name):
            captions[place] = caption.read_text("utf-8")

    templates = sorted((PACKAGE / "report/templates").glob("[!.]*"))
    has_cohort = has_expertise(case) and case["target"] != "power"
    return Page(
        target=case["target"],
        expertise=has_expertise(case),
        participants=has_cohort and bool(cohorts.participants(case)),
        assumed_experience=cohorts.assumed_experience(case) if has_cohort else None,
        hidden=_hidden_pictures(case),
        templates={file.name: file.read_text("utf-8") for file in templates},
        sources=sources,
        captions=captions,
    )
