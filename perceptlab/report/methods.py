"""A methods text from a run's own settings, and the references that it cites."""

import re
from collections.abc import Mapping
from typing import Any

import jinja2
import pandas as pd

from perceptlab.plots.names import prose
from perceptlab.report.findings import Findings, listed


def _short(entry: str) -> str:
    """Such as "Caves & Johnsen, 2018"."""
    fields = dict(re.findall(r"(\w+) = {(.*)}", entry))
    first, *rest = (name.partition(",")[0] for name in fields["author"].split(" and "))
    others = " et al." if len(rest) > 1 or rest == ["others"] else "".join(f" & {n}" for n in rest)
    return f"{first}{others}, {fields['year']}"


def _plain(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def write(
    templates: Mapping[str, str],
    config: Mapping[str, Any],
    found: Findings,
    datasets: pd.DataFrame,
    versions: Mapping[str, str],
) -> tuple[str, str]:
    known = re.finditer(r"@\w+{(\w+),.*?\n}\n", templates["references.bib"], re.DOTALL)
    entries, cited = {entry[1]: entry[0] for entry in known}, {}

    def cite(*keys: str) -> str:
        cited.update({key: entries[key] for key in keys})
        return f"({'; '.join(_short(entries[key]) for key in keys)})"

    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        finalize=_plain,
    )
    environment.filters |= {"listed": lambda items: listed(map(_plain, items)), "prose": prose}
    text = environment.from_string(templates["methods.txt"]).render(
        config, found=found, sets=datasets.to_dict("records"), versions=versions, cite=cite
    )
    paragraphs = (" ".join(part.split()) for part in text.split("¶"))
    return "\n\n".join(filter(None, paragraphs)), "\n".join(cited.values())
