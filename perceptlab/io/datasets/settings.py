"""Where a data set comes from."""

import re
import string
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from perceptlab.base.settings import Section, Text
from perceptlab.io.images.settings import BitDepth, Box

Kind = Literal["faces", "butterflies", "cars", "leaves"]
ARRAYS = ".npy", ".npz", ".mat"
ORIGINAL = "original"  # The condition of untouched images.


class LabelColumns(Section):
    """The user's headers in a manifest, or in a table of features or labels."""

    label: Text | None = None
    split: Text | None = None
    path: Text | None = None
    mask: Text | None = None
    condition: Text | None = None
    original: Text | None = None


def _is_box(box: Box) -> Box:
    left, top, right, bottom = box
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise ValueError(
            "it should be [left, top, right, bottom] as shares of the picture from 0 to 1, "
            "such as [0.2, 0.1, 0.8, 0.9]"
        )
    return box


class Source(Section):
    """The part of a catalogue entry that decides what is read."""

    kind: Literal["path", "manifest", "features", "url", "generated"]
    place: str
    pattern: str | None = None
    mask: str | None = None
    crop: Box | None = None
    bit_depth: int | None = None
    labels: str | None = None
    columns: LabelColumns = LabelColumns()
    condition: str = ORIGINAL  # which of a manifest's rows

    @property
    def path(self) -> Path:
        return Path(self.place).expanduser()


class Dataset(Section):
    path: Text | None = None
    url: Text | None = None
    sha256: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")] | None = None
    manifest: Text | None = None
    features: Text | None = None
    generated: Kind | None = None
    pattern: Text | None = None
    mask: Text | None = None
    crop: Annotated[Box, AfterValidator(_is_box)] | None = None
    bit_depth: BitDepth | None = None
    labels: Text | None = None
    columns: LabelColumns | None = None
    stands_for: Kind | None = None
    credit: str | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(source is not None for source in (self.path, self.manifest, self.features)) > 1:
            raise ValueError("give just one of `path`, `manifest` and `features`")
        if self.url and not self.url.startswith(("http://", "https://", "ftp://")):
            raise ValueError("`url` should start with https://; for a file on disk use `path`")
        if (self.manifest or self.features) and not self.url and (self.pattern or self.mask):
            raise ValueError(
                "`pattern` and `mask` go with `path` or `url`; a manifest can have a mask column"
            )
        if self.crop and self.source and self.source.kind in ("features", "generated"):
            raise ValueError("`crop` goes with `path`, `url` or `manifest`")
        if self.labels and not (self.features or "").lower().endswith(ARRAYS):
            raise ValueError("`labels` goes with `features` in a .npy, .npz or .mat file")
        try:
            known = (
                set(re.compile(f"(?:{self.pattern})").groupindex)
                if self.pattern
                else {"label", "name"}
            )
        except re.error as error:
            raise ValueError(f"`pattern` is not a regular expression: {error}") from None
        if "label" not in known:
            raise ValueError("`pattern` needs a group (?P<label>...) that names the class")
        for _, name, _, _ in string.Formatter().parse(self.mask or ""):
            if name is not None and name not in known:
                raise ValueError(f"`mask` uses {{{name}}}, which is not a group of `pattern`")
        return self

    @property
    def source(self) -> Source | None:
        """A user's own source wins over what a shipped entry had."""
        for kind in ("path", "manifest", "features", "url", "generated"):
            if place := getattr(self, kind):
                naming = (
                    {"pattern": self.pattern, "mask": self.mask} if kind in ("path", "url") else {}
                )
                reading = self.model_dump(
                    include={"crop", "bit_depth", "labels", "columns"}, exclude_none=True
                )
                return Source.model_validate({"kind": kind, "place": place, **naming, **reading})
        return None

    @property
    def stand_in(self) -> Kind | None:
        """Which of the paper's sets this one stands for. A generated set stands for its kind."""
        drawn = self.source and self.source.kind == "generated"
        return self.stands_for or (self.generated if drawn else None)
