"""One self-contained page from a target's tables and figures. It computes no result itself."""

import base64
import io
import math
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from PIL import Image

from perceptlab.cost.patterns.designs import FACTORS
from perceptlab.notes import READ
from perceptlab.report.reading import in_words
from perceptlab.tables import frames

Sources = dict[Path, Path]  # Each file in work/, by where its copy lies as seen from the page.

_TITLES = {
    "all": "How far the claims hold",
    "robustness": "Robustness: the claims under other choices",
    "power": "Power: how many participants a study needs",
    "follow_ups": "Follow-ups: the basic-level control and a memory test",
}
# Small tables that are shown whole, and what a reader needs to know about each.
_SHOWN = {
    "fit": (
        "How well each model fits the bees",
        "The share of contrasts on which a model predicts what bees did.",
    ),
    "preferences": (
        "Predicted preferences beside the bees'",
        "A model prefers the first or second condition when the interval of its PSNR difference "
        "(dB) excludes 0 and is not too small to matter. Where a baseline predicts the same, the "
        "model adds nothing. The foliage rows rest on our colours, and do not count towards a fit.",
    ),
    "prediction": (
        "Your animals' choices",
        "Log odds per dB, and the share of choices for the cheaper picture.",
    ),
    "needed": (
        "Participants needed",
        "The size that reaches the target power, with its Monte Carlo interval.",
    ),
    "reliability": (
        "Split-half reliability",
        "Stepped up to the whole test by the Spearman-Brown formula.",
    ),
    "trials": ("The memory tests", "Every subject takes the same tests."),
}
_WIDEST = 1600
_LARGEST_TABLE = 2_000_000


class Plate(NamedTuple):
    title: str
    caption: str
    images: list[str]
    table: str
    link: str


def _address(data: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _image(file: Path) -> str:
    if (picture := Image.open(file)).width <= _WIDEST:
        return _address(file.read_bytes(), "image/png")
    picture.thumbnail((_WIDEST, picture.height))
    picture.save(smaller := io.BytesIO(), "PNG")
    return _address(smaller.getvalue(), "image/png")


def _link(table: Path, sources: Sources) -> str:
    """The table itself, so that the link survives e-mail. A huge one stays beside the page."""
    if sources[table].stat().st_size > _LARGEST_TABLE:
        return table.as_posix()
    return _address(sources[table].read_bytes(), "text/csv")


def _plate(file: Path, wording: str, sources: Sources) -> Plate:
    title, caption, field = (" ".join(part.split()) for part in wording.split("\n\n"))
    table = file.with_name(field.split()[1])
    if file.parent.name in FACTORS:
        title = f"{title} ({file.parent.name.replace('_', ' ')})"
    images = sorted(sources[file].glob("*.png")) or [sources[file]]
    return Plate(
        title,
        caption,
        list(map(_image, images)),
        table.as_posix(),
        _link(table, sources),
    )


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)


def render(
    template: str,
    target: str,
    people: str,
    sources: Sources,
    captions: dict[Path, str],
    read: list[Path],
) -> str:
    # The last file of each name counts, so the scorecard wins over the experiments' claims.
    named = {file.stem: file for file in sources if file.suffix in (".csv", ".yaml")}

    def rows(name: str) -> list[dict[str, Any]]:
        return list(frames.read(sources[named[name]]).to_dict("records")) if name in named else []

    verdicts = "summary" if target == "robustness" else "claims"
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["show"] = _show
    return environment.from_string(template).render(
        title=_TITLES[target],
        target=target,
        people=people,
        claims=rows(verdicts),
        claims_link=(named[verdicts].name, _link(named[verdicts], sources)),
        tables=[
            (*words, rows(name), named[name].name, _link(named[name], sources))
            for name, words in _SHOWN.items()
            if name in named
        ],
        plates=[_plate(file, wording, sources) for file, wording in captions.items()],
        read=in_words(notes := frames.read(*read)),
        passed_over=notes[notes["kind"] != READ].to_dict("records"),
        config=sources[named["config"]].read_text("utf-8"),
        **{name: rows(name) for name in ("datasets", "versions", "inputs")},
    )
