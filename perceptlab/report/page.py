"""One self-contained page from a target's tables and figures. It computes no result itself."""

import base64
import io
import math
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from PIL import Image

from perceptlab.common import Settings
from perceptlab.cost.designs import FACTORS
from perceptlab.tables import frames

_HERE = Path(__file__).parent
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
        "(dB) excludes 0. Where a baseline predicts the same, the model adds nothing.",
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


def _link(table: Path, folder: Path) -> str:
    """The table itself, so that the link survives e-mail. A huge one stays beside the page."""
    if table.stat().st_size > _LARGEST_TABLE:
        return table.relative_to(folder).as_posix()
    return _address(table.read_bytes(), "text/csv")


def _plate(file: Path, folder: Path) -> Plate:
    source = (_HERE / "captions" / f"{file.stem}.rst").read_text("utf-8")
    title, caption, field = (" ".join(part.split()) for part in source.split("\n\n"))
    table = file.with_name(field.removeprefix(":Table: "))
    if file.parent.name in FACTORS:
        title = f"{title} ({file.parent.name.replace('_', ' ')})"
    images = sorted(file.glob("*.png")) if file.is_dir() else [file]
    return Plate(
        title,
        caption,
        list(map(_image, images)),
        table.relative_to(folder).as_posix(),
        _link(table, folder),
    )


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)


def render(files: list[Path], folder: Path, settings: Settings) -> str:
    # The first file of each name counts, so the scorecard comes before the experiments' claims.
    named = {file.stem: file for file in reversed(files) if file.suffix in (".csv", ".yaml")}

    def rows(name: str) -> list[dict[str, Any]]:
        return list(frames.read(named[name]).to_dict("records")) if name in named else []

    verdicts = "summary" if settings["target"] == "robustness" else "claims"
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["show"] = _show
    return environment.get_template("page.html").render(
        title=_TITLES[settings["target"]],
        target=settings["target"],
        people=settings["people"],
        claims=rows(verdicts),
        claims_link=(named[verdicts].name, _link(named[verdicts], folder)),
        tables=[
            (*words, rows(name), named[name].name, _link(named[name], folder))
            for name, words in _SHOWN.items()
            if name in named
        ],
        plates=[_plate(file, folder) for file in files if file.suffix == ".png" or file.is_dir()],
        config=named["config"].read_text("utf-8"),
        **{name: rows(name) for name in ("datasets", "versions", "inputs")},
    )
