"""A methods text from a run's own settings, and the references that it cites."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import jinja2
import pandas as pd

from perceptlab.plots.names import in_full, term
from perceptlab.report.findings import Findings
from perceptlab.report.wording import join_with_and

_BIBTEX_ENTRY = re.compile(r"@\w+{(?P<key>\w+),.*?\n}\n", re.DOTALL)
_BIBTEX_FIELD = re.compile(r"(\w+) = {(.*)}")


class Methods(NamedTuple):
    text: str  # paragraphs, with a blank line between them
    references: str  # the BibTeX entries that the text cites


class _Bibliography:
    """The entries of a BibTeX file, which remembers those that were cited."""

    def __init__(self, bibtex: str) -> None:
        self._entries = {match["key"]: match[0] for match in _BIBTEX_ENTRY.finditer(bibtex)}
        self._cited: dict[str, str] = {}

    def cite(self, *keys: str) -> str:
        """A citation such as "(Caves & Johnsen, 2018)"."""
        for key in keys:
            self._cited[key] = self._entries[key]
        citations = "; ".join(_authors_and_year(self._entries[key]) for key in keys)
        return f"({citations})"

    def cited_entries(self) -> str:
        return "\n".join(self._cited.values())


def write_methods(
    templates: Mapping[str, str],
    config: Mapping[str, object],
    findings: Findings,
    datasets: pd.DataFrame,
    versions: Mapping[str, str],
    assumed_experience: float | None = None,
) -> Methods:
    """Fill in the template methods.txt, to which each top-level key of `config` is a variable."""
    bibliography = _Bibliography(templates["references.bib"])
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_format_setting)
    environment.filters |= {"join_with_and": _format_list, "in_full": in_full, "term": term}
    text = environment.from_string(templates["methods.txt"]).render(
        config,
        findings=findings,
        data_sets=datasets.to_dict("records"),
        versions=versions,
        assumed_experience=assumed_experience,
        cite=bibliography.cite,
    )
    paragraphs = [" ".join(part.split()) for part in text.split("¶") if part.strip()]
    return Methods("\n\n".join(paragraphs), bibliography.cited_entries())


def _authors_and_year(entry: str) -> str:
    fields = dict(_BIBTEX_FIELD.findall(entry))
    surnames = [author.partition(",")[0] for author in fields["author"].split(" and ")]
    if len(surnames) > 2 or surnames[1:] == ["others"]:
        authors = f"{surnames[0]} et al."
    else:
        authors = " & ".join(surnames)
    return f"{authors}, {fields['year']}"


def _format_setting(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _format_list(values: Iterable[object]) -> str:
    return join_with_and(_format_setting(value) for value in values)
