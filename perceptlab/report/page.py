"""A target's page, summary and methods, from its tables and figures. It computes no result."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import jinja2
import pandas as pd
import yaml
from markupsafe import Markup

from perceptlab.base.notes import CONVERTED, COPY, DATA_FILE, READ, ROW
from perceptlab.config.places import public_config, public_place
from perceptlab.io.tables import frames
from perceptlab.plots import names
from perceptlab.report import input_notes
from perceptlab.report.cells import show
from perceptlab.report.embedding import data_url
from perceptlab.report.findings import Findings
from perceptlab.report.methods import write_methods
from perceptlab.report.overview import mark_positions
from perceptlab.report.sections import PlacedClaim, Section, build_sections
from perceptlab.report.settings import Page

# The heading and the subheading of each top folder of results/.
_HEADINGS = {
    "expertise": ("Expertise", "Wang, Gauthier & Cottrell (2014)"),
    "cost": ("Cost", "Orbán & Chartier (2015)"),
    "follow_ups": ("Follow-ups", "The expertise model"),
    "power": ("Power", "The expertise model"),
    "robustness": ("Robustness", "Both studies under other settings"),
}
_ROBUSTNESS_SUMMARY = "robustness/summary.csv"


class Study(NamedTuple):
    """The part of a page for one top folder of results/."""

    folder: str
    heading: str
    subheading: str
    sections: list[Section]

    @property
    def summary(self) -> str:
        sentences = [section.sentence for section in self.sections if section.sentence]
        return " ".join(sentences)

    @property
    def judged_claims(self) -> list[PlacedClaim]:
        return [claim for section in self.sections for claim in section.judged_claims]


def render(page: Page, note_files: list[Path], datasets_file: Path | None) -> dict[str, str]:
    """The text of the page, the summary, the methods and the references, by those names.

    `note_files` say what each study read, and `datasets_file` describes the expertise study's data.
    """
    findings = Findings(page.sources)
    record = Path("records", page.target)
    config = public_config(yaml.safe_load(page.sources[record / "config.yaml"].read_text("utf-8")))
    names.use(config["figures"]["names"])
    versions = findings.table(record / "versions.csv")
    inputs = findings.table(record / "inputs.csv")
    inputs["name"] = inputs["name"].map(public_place)
    notes = public_notes(frames.read(*note_files))
    if datasets_file:
        datasets = frames.read(datasets_file)
    else:
        datasets = pd.DataFrame(columns=["dataset", "kind"])
    robustness = []
    if findings.has(_ROBUSTNESS_SUMMARY):
        robustness = findings.table(_ROBUSTNESS_SUMMARY).to_dict("records")

    studies = _group_into_studies(build_sections(findings, page.captions, page.hidden))
    notices = _notices(page, findings, datasets)
    methods = write_methods(
        page.templates,
        config,
        findings,
        datasets,
        dict(versions.to_numpy()),
        page.assumed_experience,
    )
    html = _html_template(page.templates["page.html"]).render(
        studies=studies,
        notices=notices,
        has_flowers=_has_flowers(page, findings),
        robustness=robustness,
        methods=methods.text.split("\n\n"),
        references_url=data_url(methods.references.encode(), "text/plain"),
        input_notes=input_notes.summarise(notes),
        passed_over=notes[~notes["kind"].isin([READ, ROW, CONVERTED, COPY])].to_dict("records"),
        datasets=datasets.to_dict("records"),
        config=_config_as_html(config),
        versions=versions.to_dict("records"),
        inputs=inputs.to_dict("records"),
    )
    return {
        "page": html,
        "summary": _summary(studies, notices),
        "methods": methods.text + "\n",
        "references": methods.references,
    }


def public_notes(notes: pd.DataFrame) -> pd.DataFrame:
    """The notes with public names for their sources. A row may be a person, so none is named."""
    sources = notes["source"].map(public_place)
    items = notes["item"].mask(notes["kind"].isin([ROW, DATA_FILE]), "")
    return notes.assign(source=sources, item=items)


def _group_into_studies(sections: list[Section]) -> list[Study]:
    by_folder = defaultdict(list)
    for section in sections:
        by_folder[section.folder.parts[0]].append(section)
    studies = []
    for folder, study_sections in by_folder.items():
        heading, subheading = _HEADINGS.get(folder, (folder, ""))
        studies.append(Study(folder, heading, subheading, study_sections))
    return studies


def _has_flowers(page: Page, findings: Findings) -> bool:
    """Whether the page covers the experiments on bees."""
    return findings.has("cost/fit.csv") or page.target == "robustness"


def _notices(page: Page, findings: Findings, datasets: pd.DataFrame) -> list[str]:
    """Warnings about which of the images and people are made up."""
    notices = []
    generated = [
        names.in_full(name) for name in datasets["dataset"][datasets["kind"] == "generated"]
    ]
    if generated:
        notices.append(
            f"The images ({', '.join(generated)}) are generated, and a verdict on generated images "
            "says nothing about the paper."
        )
    if page.expertise:
        notices.append(_whose_networks(page, findings))
    if page.assumed_experience is not None:
        notices.append(
            "Your table has no experience, so all its networks trained for a rating of "
            f"{page.assumed_experience:g}."
        )
    if _has_flowers(page, findings):
        notices.append("The flower patterns are generated: they are our reconstructions.")
    return notices


def _whose_networks(page: Page, findings: Findings) -> str:
    if page.target != "recognition":
        if page.participants:
            return (
                "The main cohort is your participants. The model's claims rest on simulated people."
            )
        return "The people are simulated."
    if not page.participants:
        return "The networks stand for simulated people."
    notice = "Each of your participants has a network."
    if findings.has("expertise/conditions/scores.csv"):
        notice += " The curves for the conditions rest on simulated people."
    return notice


def _summary(studies: list[Study], notices: list[str]) -> str:
    """A line for each study, and one for the notices."""
    lines = [f"{study.heading}. {study.summary}" for study in studies]
    if notices:
        lines.append(" ".join(notices))
    return "".join(f"{line}\n" for line in lines)


def _html_template(source: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"show": show, "mark_positions": mark_positions}
    return environment.from_string(source)


def _config_as_html(config: Mapping[str, object]) -> Markup:
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return Markup.escape(text)
