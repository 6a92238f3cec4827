"""Where a data set comes from."""

import re
import string
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from perceptlab.base.settings import Section, Text
from perceptlab.io.images.settings import BitDepth, Box, ColourProfiles
from perceptlab.io.tables.settings import TableSource

Kind = Literal["faces", "butterflies", "cars", "leaves"]
ORIGINAL = "original"  # The condition of untouched images.

# The first of these that is set wins, so that a user's own source beats what a shipped entry had.
_SOURCE_KINDS = ("path", "manifest", "features", "url", "generated")
_GROUPS_WITHOUT_PATTERN = {"label", "name"}
_ARRAY_ENDINGS = (".npy", ".npz", ".mat", ".h5", ".hdf5", ".hdf")  # of features that are no table


class LabelColumns(Section):
    """The user's headers in a manifest, or in a table of features or labels."""

    label: Text | None = None
    split: Text | None = None
    path: Text | None = None
    mask: Text | None = None
    condition: Text | None = None
    original: Text | None = None


def _check_box(box: Box) -> Box:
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
    place: str  # a path, an address, or the kind of drawing
    pattern: str | None = None
    mask: str | None = None
    crop: Box | None = None
    bit_depth: int | None = None
    colour_profiles: ColourProfiles = "convert"
    table_settings: TableSource | None = None  # of a manifest, or a table of features
    labels: TableSource | None = None
    columns: LabelColumns = LabelColumns()
    condition: str = ORIGINAL  # which of a manifest's rows

    @property
    def path(self) -> Path:
        return Path(self.place).expanduser()

    @property
    def holds_arrays(self) -> bool:
        return self.kind == "features" and self.place.lower().endswith(_ARRAY_ENDINGS)

    @property
    def table(self) -> TableSource:
        """The manifest, or the table of features."""
        return (self.table_settings or TableSource(path=self.place)).at(self.path)

    @property
    def label_table(self) -> TableSource | None:
        return self.labels.at(Path(self.labels.path).expanduser()) if self.labels else None


class Dataset(Section):
    """One entry of the config's catalogue of data sets."""

    path: Text | None = None
    url: Text | None = None
    sha256: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")] | None = None
    manifest: TableSource | None = None
    features: TableSource | None = None
    generated: Kind | None = None
    pattern: Text | None = None
    mask: Text | None = None
    crop: Annotated[Box, AfterValidator(_check_box)] | None = None
    bit_depth: BitDepth | None = None
    labels: TableSource | None = None
    columns: LabelColumns | None = None
    stands_for: Kind | None = None
    credit: str | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self._check_source()
        self._check_features()
        self._check_pattern_and_mask()
        return self

    def _check_source(self) -> None:
        on_disk = [
            place for place in (self.path, self.manifest, self.features) if place is not None
        ]
        if len(on_disk) > 1:
            raise ValueError("give just one of `path`, `manifest` and `features`")
        if self.url and not self.url.startswith(("http://", "https://", "ftp://")):
            raise ValueError("`url` should start with https://; for a file on disk use `path`")
        if (self.manifest or self.features) and not self.url and (self.pattern or self.mask):
            raise ValueError(
                "`pattern` and `mask` go with `path` or `url`; a manifest can have a mask column"
            )
        if self.crop and self.source and self.source.kind in ("features", "generated"):
            raise ValueError("`crop` goes with `path`, `url` or `manifest`")

    def _check_features(self) -> None:
        arrays = self.features if self.source and self.source.holds_arrays else None
        if self.labels and not arrays:
            raise ValueError("`labels` goes with `features` in a .npy, .npz, .mat or .h5 file")
        if arrays and arrays != TableSource(path=arrays.path):
            raise ValueError(
                "`where`, `missing` and `recode` are for tables; give them to `labels`"
            )

    def _check_pattern_and_mask(self) -> None:
        groups = _group_names(self.pattern) if self.pattern else _GROUPS_WITHOUT_PATTERN
        if "label" not in groups:
            raise ValueError("`pattern` needs a group (?P<label>...) that names the class")
        for _, field, _, _ in string.Formatter().parse(self.mask or ""):
            if field is not None and field not in groups:
                raise ValueError(f"`mask` uses {{{field}}}, which is not a group of `pattern`")

    @property
    def source(self) -> Source | None:
        """What is read for this entry, or None if it still needs the user's own copy."""
        for kind in _SOURCE_KINDS:
            if place := getattr(self, kind):
                options = self.model_dump(
                    include={"crop", "bit_depth", "labels", "columns"}, exclude_none=True
                )
                if kind in ("path", "url"):
                    options |= {"pattern": self.pattern, "mask": self.mask}
                if isinstance(place, TableSource):
                    options["table_settings"] = place
                    place = place.path
                return Source.model_validate({"kind": kind, "place": place, **options})
        return None

    @property
    def stand_in(self) -> Kind | None:
        """Which of the paper's sets this one stands for. A generated set stands for its kind."""
        if self.stands_for:
            return self.stands_for
        if self.source and self.source.kind == "generated":
            return self.generated
        return None


def _group_names(pattern: str) -> set[str]:
    try:
        return set(re.compile(f"(?:{pattern})").groupindex)
    except re.error as error:
        raise ValueError(f"`pattern` is not a regular expression: {error}") from None
