"""Figures and tables inside a page, so that it survives e-mail."""

import base64
import io
import zipfile
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from PIL import Image

_LARGEST_IMAGE = 1500, 16_000  # width and height, in pixels
_LARGEST_TABLE = 150_000  # bytes


class EmbeddedImage(NamedTuple):
    url: Markup
    width: int
    height: int


def data_url(content: bytes, media_type: str) -> Markup:
    return Markup(f"data:{media_type};base64,{base64.b64encode(content).decode()}")


def embed_image(file: Path | zipfile.Path) -> EmbeddedImage:
    picture = Image.open(io.BytesIO(file.read_bytes())).convert("RGB")
    picture.thumbnail(_LARGEST_IMAGE)
    webp = io.BytesIO()
    picture.save(webp, "WEBP", quality=80, method=0)
    return EmbeddedImage(data_url(webp.getvalue(), "image/webp"), picture.width, picture.height)


def embed_table(file: Path) -> Markup | None:
    """A URL that holds the table, or None if it is too large."""
    if file.stat().st_size > _LARGEST_TABLE:
        return None
    return data_url(file.read_bytes(), "text/csv")
