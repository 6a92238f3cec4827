"""A page's sections: one for each folder of results/ that has a figure.

A figure's caption is its title, its text, and fields that say what else its section holds.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from perceptlab.report import embedding
from perceptlab.report.findings import Claim, Findings, by_verdict
from perceptlab.report.sentences import cost, expertise, robustness

ANSWERS = expertise.ANSWERS | cost.ANSWERS | robustness.ANSWERS


@dataclass
class Section:
    folder: Path
    question: str = ""
    answer: str = ""
    own: bool = False  # whether it is about the user's own data
    caveats: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    plates: list[dict[str, Any]] = field(default_factory=list)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    @property
    def anchor(self) -> str:
        return "-".join(("on", *self.folder.parts))


def _caption(wording: str, folder: str) -> tuple[str, str, dict[str, str]]:
    """A field such as `:Question foliage:` is for that folder alone."""
    title, text, rest = (" ".join(part.split()) for part in wording.split("\n\n"))
    found = re.findall(r":(\w+)(?: (\w+))?: (.*?)(?= :\w+(?: \w+)?: |$)", rest)
    return title, text, {name: value for name, only, value in found if only in ("", folder)}


def _add(
    section: Section, place: Path, wording: str, found: Findings, hidden: Collection[str]
) -> None:
    title, text, fields = _caption(wording, section.folder.name)
    section.question = section.question or fields.get("Question", "")
    section.own |= "Own" in fields
    section.caveats += [fields["Caveat"]] if "Caveat" in fields else []
    for name in fields.get("Shows", "").split():
        section.tables[name] = (
            found.table(section.folder / name)
            .drop(columns="data", errors="ignore")
            .to_dict("records")
        )
    file, table = found.sources[place], section.folder / fields["Table"]
    withheld = fields.get("Pictures") in hidden
    files = [] if withheld else sorted(file.glob("*.png")) if file.is_dir() else [file]
    section.plates.append(
        {
            "title": title,
            "text": text,
            "detail": "Detail" in fields,
            "withheld": withheld,
            "place": place.as_posix(),
            "images": list(map(embedding.image, files)),
            "table": table.as_posix(),
            "link": None if withheld else embedding.table(found.sources[table]),
        }
    )


def sections(
    found: Findings, captions: Mapping[Path, str], hidden: Collection[str]
) -> list[Section]:
    """The user's own come first, then those with an answer. `hidden` are kinds of picture."""
    made: dict[Path, Section] = {}
    for place, wording in captions.items():
        _add(made.setdefault(place.parent, Section(place.parent)), place, wording, found, hidden)
    for claim in found.claims:
        # A claim goes with the experiment below its table that it is named after.
        below = (own for own in made if own.parent == claim["folder"] and own.name in claim["name"])
        folder = next(below, claim["folder"])
        section = made.setdefault(folder, Section(folder))
        section.claims.append(claim | {"section": section.anchor})
    for folder, section in made.items():
        judged = {
            f"'{own['claim']}'": own for own in section.claims if own["primary"] and own["verdict"]
        }
        plainly = f"The claim {by_verdict(judged)}." if judged else ""
        section.answer = ANSWERS[str(folder)](found) if str(folder) in ANSWERS else plainly
        section.question = (
            section.question or (section.plates or [{"title": folder.name}])[0]["title"]
        )
        section.caveats += dict.fromkeys(own["reason"] for own in judged.values() if own["reason"])
    places = {folder: n for n, folder in enumerate(ANSWERS)}
    return sorted(
        made.values(), key=lambda own: (not own.own, places.get(str(own.folder), len(places)))
    )
