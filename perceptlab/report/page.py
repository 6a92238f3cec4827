"""A target's page, summary and methods, from its tables and figures. It computes no result."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml
from markupsafe import Markup

from perceptlab.base.notes import READ
from perceptlab.io.tables import frames
from perceptlab.plots import names
from perceptlab.report import embedding, methods, overview
from perceptlab.report.findings import Findings
from perceptlab.report.input_notes import in_words
from perceptlab.report.private import without_folders
from perceptlab.report.sections import sections
from perceptlab.report.settings import Page

_STUDIES = {
    "expertise": ("Expertise", "Wang, Gauthier & Cottrell (2014)"),
    "cost": ("Cost", "Orbán & Chartier (2015)"),
    "follow_ups": ("Follow-ups", "The expertise model"),
    "power": ("Power", "The expertise model"),
    "robustness": ("Robustness", "Both studies under other settings"),
}


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        text = "" if math.isnan(value) else f"{value:.0f}" if abs(value) >= 100 else f"{value:.3f}"
        return text if abs(value) < 1 else f"{value:.3g}" if abs(value) < 100 else text
    return names.prose(str(value))


def _private(value: Any) -> Any:
    """Everything that a template prints goes through here."""
    if isinstance(value, dict):
        return {key: _private(own) for key, own in value.items()}
    if isinstance(value, list):
        return list(map(_private, value))
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return without_folders(value) if plain else value


def _notices(page: Page, found: Findings, datasets: pd.DataFrame) -> list[str]:
    notices = []
    if generated := list(datasets["dataset"][datasets["kind"] == "generated"]):
        notices.append(
            f"The images ({', '.join(generated)}) are generated, and a verdict on generated images "
            "says nothing about the paper."
        )
    if page.expertise:
        notices.append(
            "The main cohort is your participants. The model's claims rest on simulated people."
            if page.participants
            else "The people are simulated."
        )
    if found.has("cost/fit.csv") or page.target == "robustness":
        notices.append("The flower patterns are generated: they are our reconstructions.")
    return notices


def render(page: Page, read: list[Path], described: Path | None) -> dict[str, str]:
    """The text of each of the rule's outputs."""
    found, record = Findings(page.sources), Path("records", page.target)
    config = yaml.safe_load(page.sources[record / "config.yaml"].read_text("utf-8"))
    names.use(config["figures"]["names"])
    datasets = frames.read(described) if described else pd.DataFrame(columns=["dataset", "kind"])
    studies = defaultdict(list)
    for section in sections(found, page.captions, page.hidden):
        studies[section.folder.parts[0]].append(section)
    answers = {
        name: names.prose(" ".join(s.answer for s in own if s.answer))
        for name, own in studies.items()
    }
    notices, notes = _notices(page, found, datasets), frames.read(*read)
    versions = found.table(record / "versions.csv")
    paragraphs, references = methods.write(
        page.templates, _private(config), found, datasets, dict(versions.to_numpy())
    )

    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_private,
    )
    environment.filters |= {"show": _show, "placed": overview.placed}
    varied = "robustness/summary.csv"
    html = environment.from_string(page.templates["page.html"]).render(
        studies=[(*_STUDIES.get(n, (n, "")), n, answers[n], own) for n, own in studies.items()],
        notices=notices,
        varied=found.table(varied).to_dict("records") if found.has(varied) else [],
        methods=paragraphs.split("\n\n"),
        references=embedding.address(references.encode(), "text/plain"),
        read=in_words(notes),
        passed_over=notes[notes["kind"] != READ].to_dict("records"),
        datasets=datasets.to_dict("records"),
        config=Markup.escape(
            yaml.safe_dump(
                _private(config), sort_keys=False, allow_unicode=True, default_flow_style=None
            )
        ),
        versions=versions.to_dict("records"),
        inputs=found.table(record / "inputs.csv").to_dict("records"),
    )
    summary = [f"{_STUDIES.get(name, [name])[0]}. {text}" for name, text in answers.items()]
    return {
        "page": html,
        "summary": without_folders("\n".join([*summary, *[" ".join(notices)] * bool(notices), ""])),
        "methods": paragraphs + "\n",
        "references": references,
    }
