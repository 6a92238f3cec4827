"""Tables that list pictures."""

import os
import re
import unicodedata
from collections import defaultdict
from itertools import combinations
from pathlib import PurePosixPath

import pandas as pd

from perceptlab.base.errors import some
from perceptlab.base.notes import READ, Note
from perceptlab.io.datasets.labelled import classes, open_labelled
from perceptlab.io.datasets.labelling import Entry
from perceptlab.io.datasets.settings import ORIGINAL, Source
from perceptlab.io.tables.cells import is_missing
from perceptlab.io.tables.reader import Table


def paths(table: Table, column: str) -> pd.Series:
    typed = table.text(column).str.replace("\\", "/")
    return typed.mask(is_missing(typed), "")


def files(table: Table, column: str) -> pd.Series:
    """The file that each row names, if it names one. Paths start at the table's folder."""

    def file(row: int, text: str) -> str:
        # Files copied from macOS keep their accents as separate characters.
        for spelling in (unicodedata.normalize("NFD", text), text):
            if os.path.isfile(found := table.path.parent / os.path.expanduser(spelling)):
                return str(found)
        table.fault([row], f"there is no file {found}. Paths start at the manifest's folder.")
        return ""

    typed = paths(table, column)
    return pd.Series([text and file(row, text) for row, text in typed.items()], typed.index, str)


def conditions(table: Table) -> pd.Series:
    """In the first spelling of each, and empty where a row has none."""
    typed = table.text("condition")
    typed = typed.mask(is_missing(typed, names=True), "")
    return typed.groupby(typed.str.casefold()).transform("first")


def _words(text: str) -> tuple[str, ...]:
    return tuple(w.lstrip("0") for w in re.findall(r"\d+|[^\W\d_]+", text.casefold()))


def _by_name(table: Table, plain: pd.DataFrame, changed: pd.DataFrame) -> pd.Series:
    """The picture of the same label whose file name is part of each changed one's."""
    named, found = defaultdict(list), {}
    for own in plain.itertuples():
        named[own.label, _words(PurePosixPath(own.name).stem)].append(own.name)
    for own in changed.itertuples():
        words, folders = _words(PurePosixPath(own.name).stem), PurePosixPath(own.name).parent.parts
        ends = range(len(words) + 1)
        fits = {
            name: (b - a, len({*folders} & {*PurePosixPath(name).parent.parts}))
            for a, b in combinations(ends, 2)
            for name in named.get((own.label, words[a:b]), ())
        }
        if len(best := [name for name in fits if fits[name] == max(fits.values())]) > 1:
            problem = f"this could be made from {some(best)}. Say which, in a column `original`."
            table.fault([own.Index], problem)
        found[own.Index] = best[0] if best else ""
    return pd.Series(found, dtype=str)


def _originals(table: Table, entries: pd.DataFrame) -> pd.Series:
    """The picture that each changed one was made from, where the table shows that."""
    plain, stated = entries["condition"] == ORIGINAL, paths(table, "original")
    unknown = stated[~plain & (stated != "") & ~stated.isin(entries["name"][plain])]
    table.fault(
        unknown.index, "original is '" + unknown + "'. Write the path of a row with no condition."
    )
    if "original" in table.places:
        return stated
    return _by_name(table, entries[plain], entries[~plain & (entries["split"] != "test")])


def _check_condition(table: Table, name: str, own: pd.DataFrame, known: pd.Series) -> None:
    new = own["label"][~own["label"].isin(known)]
    if 0 < len(new) < len(own):
        table.fault(
            new.index,
            f"the condition '{name}' has trained labels, and also {some(new.unique())}. Correct "
            "those or, if they are new identities, give them a condition of their own.",
        )
    elif len(new) and (len(counts := new.value_counts()) < 3 or counts.min() < 4):
        has = some(f"{label} has {count}" for label, count in counts.sort_values().items())
        table.fault(
            new.index[:1],
            f"the condition '{name}' has only new identities, so it takes the memory test. That "
            f"needs 3 of them, with 4 pictures each, but {has}.",
        )
    linked = f", {(own['original'] != '').sum():,} of them named after another"
    kind = linked if new.empty else ", of new identities, for the memory test"
    table.note(READ, f"{len(own):,} test pictures under '{name}'{kind}")


def _with_original(table: Table, splits: pd.Series) -> pd.Series:
    """Each row's condition. If every row has one, the one that is trained on is the original."""
    named = conditions(table)
    if not (plain := named.str.lower().isin(["", ORIGINAL])).any() and len(named):
        if len(trained := named[splits == "train"].unique()) != 1:
            table.fault(
                named.index[:1],
                "every picture has a condition. Leave it empty for those that the networks learn "
                "from or, if the column means something else, rename it.",
            )
            table.finish("")
        plain = named == trained[0]
    table.leave_out(~plain & (splits == "train"), "a condition's pictures are never trained on")
    return named.mask(plain, ORIGINAL)[table.cells.index]


def read_manifest(source: Source) -> tuple[list[Entry], list[Note]]:
    """Each image's name, label, split, file, mask file and condition.

    A picture under a condition also has the name of its `original`, which may be empty.
    """
    table = open_labelled(source.path, source, "path", "mask", "condition", "original")
    table.need("path")
    entries = classes(table, optional=conditions(table) != "")
    named = _with_original(table, entries["split"])
    entries, plain = entries.loc[named.index], named == ORIGINAL
    entries = entries.assign(
        name=paths(table, "path"),
        file=files(table, "path"),
        mask=files(table, "mask"),
        condition=named,
    )
    entries = entries.assign(original=_originals(table, entries)).fillna("")
    for name, own in entries[~plain].groupby("condition", sort=False):
        _check_condition(table, name, own, entries["label"][plain])
    rows = entries[plain].drop(columns="original").to_dict("records")
    return rows + entries[~plain].to_dict("records"), table.finish(f"{len(entries):,} rows")
