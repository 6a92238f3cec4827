"""Read a table that lists the user's pictures."""

import posixpath
from pathlib import Path

import pandas as pd

from perceptlab.base.notes import READ, Note
from perceptlab.io.datasets import manifests
from perceptlab.io.tables.cells import is_missing, to_numbers
from perceptlab.io.tables.grids import plain
from perceptlab.io.tables.reader import Table
from perceptlab.lab.preference.pictures.settings import Columns, Stimulus

_NAMING = "id", "index", "unnamed:_0"


def read_manifest(path: Path, columns: Columns) -> tuple[list[Stimulus], list[Note]]:
    """Every further column that mostly holds numbers is a measure."""
    words = ["path", "mask", "condition"]
    table = Table(path, ["path"], words, [], columns.model_dump(), "cost.columns")
    table.need("path")
    names = manifests.paths(table, "path")
    if len(absolute := names[names.str.startswith("/")]):  # Figures show the names.
        above = posixpath.commonpath(list(absolute.map(posixpath.dirname))).rstrip("/")
        names = names.str.removeprefix(f"{above}/")
    table.fault(names.index[names.duplicated()], "this picture is listed twice. Remove one row.")
    measures, used = {}, []
    for place, header in table.others().items():
        cells = table.cells[place]
        if (
            plain(header) not in _NAMING
            and to_numbers(cells[~is_missing(cells)]).notna().mean() > 0.5
        ):
            table.find(header, header)  # It refuses a header that is there twice.
            measures[header] = table.numbers(cells, header)
            used.append(place)
    if measures:
        table.note(READ, f"your own measures: {', '.join(measures)}")
    values = pd.DataFrame(measures, names.index).astype(object)
    own = [
        dict(zip(measures, row, strict=True))
        for row in values.where(values.notna(), None).to_numpy()
    ]
    files = (manifests.files(table, column) for column in ("path", "mask"))
    found = list(map(Stimulus, names, *files, manifests.conditions(table), own))
    return found, table.finish(f"{len(found):,} rows", used)
