"""Figures and tables inside a page, so that it survives e-mail."""

import base64
import csv
import io
from pathlib import Path

from markupsafe import Markup
from PIL import Image

from perceptlab.report.private import without_folders

_WIDEST = 1500
_LARGEST_TABLE = 150_000


def address(data: bytes, kind: str) -> Markup:
    return Markup(f"data:{kind};base64,{base64.b64encode(data).decode()}")


def image(file: Path) -> dict[str, object]:
    picture = Image.open(file).convert("RGB")
    picture.thumbnail((_WIDEST, 16_000))
    picture.save(packed := io.BytesIO(), "WEBP", quality=80, method=0)
    return {"src": address(packed.getvalue(), "image/webp"), "size": picture.size}


def table(file: Path) -> Markup | None:
    """A large one stays in results/."""
    if file.stat().st_size > _LARGEST_TABLE:
        return None
    with file.open(encoding="utf-8", newline="") as stored:
        rows = [map(without_folders, row) for row in csv.reader(stored)]
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return address(text.getvalue().encode(), "text/csv")
