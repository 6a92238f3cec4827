"""A target's page, summary and methods, from its tables and figures. It computes no result."""

import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import jinja2
import pandas as pd
import yaml
from markupsafe import Markup

from perceptlab.base.notes import READ
from perceptlab.io.tables import frames
from perceptlab.plots import names
from perceptlab.report import input_notes
from perceptlab.report.embedding import data_url
from perceptlab.report.findings import Findings
from perceptlab.report.methods import write_methods
from perceptlab.report.overview import mark_positions
from perceptlab.report.private import without_folders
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
        return names.prose(" ".join(sentences))

    @property
    def judged_claims(self) -> list[PlacedClaim]:
        return [claim for section in self.sections for claim in section.judged_claims]


def render(page: Page, note_files: list[Path], datasets_file: Path | None) -> dict[str, str]:
    """The text of the page, the summary, the methods and the references, by those names.

    `note_files` say what each study read, and `datasets_file` describes the expertise study's data.
    """
    findings = Findings(page.sources)
    record = Path("records", page.target)
    config = yaml.safe_load(page.sources[record / "config.yaml"].read_text("utf-8"))
    names.use(config["figures"]["names"])
    public_config = {key: _hide_folders(value) for key, value in config.items()}
    versions = findings.table(record / "versions.csv")
    notes = frames.read(*note_files)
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
        page.templates, public_config, findings, datasets, dict(versions.to_numpy())
    )
    html = _html_template(page.templates["page.html"]).render(
        studies=studies,
        notices=notices,
        robustness=robustness,
        methods=methods.text.split("\n\n"),
        references_url=data_url(methods.references.encode(), "text/plain"),
        input_notes=input_notes.summarise(notes),
        passed_over=notes[notes["kind"] != READ].to_dict("records"),
        datasets=datasets.to_dict("records"),
        config=_config_as_html(public_config),
        versions=versions.to_dict("records"),
        inputs=findings.table(record / "inputs.csv").to_dict("records"),
    )
    return {
        "page": html,
        "summary": _summary(studies, notices),
        "methods": methods.text + "\n",
        "references": methods.references,
    }


def _group_into_studies(sections: list[Section]) -> list[Study]:
    by_folder = defaultdict(list)
    for section in sections:
        by_folder[section.folder.parts[0]].append(section)
    studies = []
    for folder, study_sections in by_folder.items():
        heading, subheading = _HEADINGS.get(folder, (folder, ""))
        studies.append(Study(folder, heading, subheading, study_sections))
    return studies


def _notices(page: Page, findings: Findings, datasets: pd.DataFrame) -> list[str]:
    """Warnings about which of the images and people are made up."""
    notices = []
    generated = list(datasets["dataset"][datasets["kind"] == "generated"])
    if generated:
        notices.append(
            f"The images ({', '.join(generated)}) are generated, and a verdict on generated images "
            "says nothing about the paper."
        )
    if page.expertise and page.participants:
        notices.append(
            "The main cohort is your participants. The model's claims rest on simulated people."
        )
    elif page.expertise:
        notices.append("The people are simulated.")
    if findings.has("cost/fit.csv") or page.target == "robustness":
        notices.append("The flower patterns are generated: they are our reconstructions.")
    return notices


def _summary(studies: list[Study], notices: list[str]) -> str:
    """A line for each study, and one for the notices."""
    lines = [f"{study.heading}. {study.summary}" for study in studies]
    if notices:
        lines.append(" ".join(notices))
    return without_folders("".join(f"{line}\n" for line in lines))


def _html_template(source: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_hide_folders,  # Everything that the template prints goes through it.
    )
    environment.filters |= {"show": _show, "mark_positions": mark_positions}
    return environment.from_string(source)


def _config_as_html(config: Mapping[str, object]) -> Markup:
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return Markup.escape(text)


def _hide_folders(value: object) -> object:
    """The value without the folders of any absolute path in it. Markup is left as it is."""
    if isinstance(value, dict):
        return {key: _hide_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_hide_folders(item) for item in value]
    if isinstance(value, str) and not isinstance(value, Markup):
        return without_folders(value)
    return value


def _show(value: object) -> str:
    """A table's cell as a reader should see it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return _format_number(value)
    return names.prose(str(value))


def _format_number(number: float) -> str:
    if math.isnan(number):
        return ""
    if abs(number) < 1:
        return f"{number:.3f}"
    if abs(number) < 100:
        return f"{number:.3g}"
    return f"{number:.0f}"
