"""A page's sections: one for each folder of results/ that has a figure or a claim."""

import zipfile
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from perceptlab.report.captions import Caption, parse_caption
from perceptlab.report.embedding import EmbeddedImage, embed_image, embed_table
from perceptlab.report.findings import Claim, Findings
from perceptlab.report.sentences import cost, expertise, preference, robustness, trials
from perceptlab.report.wording import group_by_verdict

# Sections appear in this order.
SENTENCES = (
    trials.SENTENCES
    | expertise.SENTENCES
    | preference.SENTENCES
    | cost.SENTENCES
    | robustness.SENTENCES
)


class Plate(NamedTuple):
    """A figure as a page shows it. Places are under results/."""

    title: str
    text: str
    place: str
    images: list[EmbeddedImage]
    table_place: str
    table_url: Markup | None
    is_detail: bool
    is_withheld: bool


class PlacedClaim(Claim):
    """A claim, with the anchor of the section that holds it."""

    anchor: str


@dataclass
class Section:
    folder: Path
    question: str = ""
    sentence: str = ""
    is_about_user_data: bool = False
    caveats: list[str] = field(default_factory=list)
    claims: list[PlacedClaim] = field(default_factory=list)
    plates: list[Plate] = field(default_factory=list)
    tables: dict[str, list[dict[str, object]]] = field(default_factory=dict)  # rows, by file name

    @property
    def anchor(self) -> str:
        return "-".join(("on", *self.folder.parts))

    @property
    def judged_claims(self) -> list[PlacedClaim]:
        """The main claims that have a verdict."""
        return [claim for claim in self.claims if claim["primary"] and claim["verdict"]]


def build_sections(
    findings: Findings, captions: Mapping[Path, str], hidden: Collection[str]
) -> list[Section]:
    """A page's sections, in order.

    `captions` has the source of each figure's caption, by the figure's place under results/.
    `hidden` are the kinds of picture that the page must not show.
    """
    sections: dict[Path, Section] = {}
    for place, source in captions.items():
        section = sections.setdefault(place.parent, Section(place.parent))
        caption = parse_caption(source, place.parent.name)
        _apply_fields(section, caption.fields, findings)
        section.plates.append(_make_plate(place, caption, findings, hidden))
    for claim in findings.claims:
        folder = _folder_for(claim, sections)
        section = sections.setdefault(folder, Section(folder))
        section.claims.append({**claim, "anchor": section.anchor})
    for section in sections.values():
        _finish(section, findings)
    return sorted(sections.values(), key=_position)


def _apply_fields(section: Section, fields: Mapping[str, str], findings: Findings) -> None:
    """Add to a section what the fields of one of its captions say."""
    if not section.question:
        section.question = fields.get("Question", "")
    if "Own" in fields:
        section.is_about_user_data = True
    if "Caveat" in fields:
        section.caveats.append(fields["Caveat"])
    for name in fields.get("Shows", "").split():
        table = findings.table(section.folder / name).drop(columns="data", errors="ignore")
        section.tables[name] = table.to_dict("records")


def _embed_images(source: Path) -> list[EmbeddedImage]:
    """One figure, or a zip file of several."""
    if source.suffix != ".zip":
        return [embed_image(source)]
    return [embed_image(file) for file in zipfile.Path(source).iterdir() if file.suffix == ".png"]


def _make_plate(
    place: Path, caption: Caption, findings: Findings, hidden: Collection[str]
) -> Plate:
    table_place = place.parent / caption.fields["Table"]
    is_withheld = caption.fields.get("Pictures") in hidden
    images = []
    table_url = None
    if not is_withheld:
        images = _embed_images(findings.sources[place])
        table_url = embed_table(findings.sources[table_place])
    return Plate(
        title=caption.title,
        text=caption.text,
        place=place.as_posix(),
        images=images,
        table_place=table_place.as_posix(),
        table_url=table_url,
        is_detail="Detail" in caption.fields,
        is_withheld=is_withheld,
    )


def _folder_for(claim: Claim, folders: Iterable[Path]) -> Path:
    """The experiment below the claim's table that it is named after, or else the table's folder."""
    if claim["name"].startswith("people_"):  # The participants' own scores go beside their fit.
        return claim["folder"].with_name("fit")
    for folder in folders:
        if folder.parent == claim["folder"] and folder.name in claim["name"]:
            return folder
    return claim["folder"]


def _finish(section: Section, findings: Findings) -> None:
    """Give a section its sentence, a question if it has none, and the reasons of its claims."""
    claims = {f"'{claim['claim']}'": claim for claim in section.judged_claims}
    if write_sentence := SENTENCES.get(str(section.folder)):
        section.sentence = write_sentence(findings)
    elif claims:
        section.sentence = f"The claim {group_by_verdict(claims)}."
    if not section.question:
        section.question = section.plates[0].title if section.plates else section.folder.name
    reasons = [claim["reason"] for claim in claims.values() if claim["reason"]]
    section.caveats += dict.fromkeys(reasons)  # Each reason is given once.


def _position(section: Section) -> tuple[bool, int]:
    """Sections about the user's data come first, and then those with a sentence of their own."""
    folders = list(SENTENCES)
    folder = str(section.folder)
    rank = folders.index(folder) if folder in folders else len(folders)
    return not section.is_about_user_data, rank
