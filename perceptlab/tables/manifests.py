"""Tables that list pictures."""

import os
import re
import unicodedata
from pathlib import PurePosixPath

import pandas as pd

from perceptlab.errors import some
from perceptlab.images.labelling import Entry
from perceptlab.images.settings import ORIGINAL, Source
from perceptlab.notes import READ, Note
from perceptlab.tables.cells import is_missing
from perceptlab.tables.labelled import classes, open_labelled
from perceptlab.tables.reader import Table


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


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+|[^\W\d_]+", PurePosixPath(name).stem.casefold()))


def _originals(table: Table, entries: pd.DataFrame) -> pd.Series:
    """The picture that each changed one was made from: as stated, or else by its file's name."""
    plain, stated = entries[entries["condition"] == ORIGINAL], paths(table, "original")
    changed = entries["condition"] != ORIGINAL
    unknown = stated[changed & (stated != "") & ~stated.isin(plain["name"])]
    table.fault(
        unknown.index, "original is '" + unknown + "'. Write the path of a row with no condition."
    )
    if "original" in table.places:
        return stated
    named = {(row.label, _words(row.name)): row.name for row in plain.itertuples()}

    def within(label: str, words: tuple[str, ...]) -> str:
        ends = range(len(words) + 1)
        runs = sorted((words[a:b] for a in ends for b in ends[a + 1 :]), key=len, reverse=True)
        return next((named[label, run] for run in runs if (label, run) in named), "")

    unsure = entries[changed & (entries["split"] != "test")]
    return pd.Series({r.Index: within(r.label, _words(r.name)) for r in unsure.itertuples()})


def _check_condition(table: Table, name: str, own: pd.DataFrame, known: pd.Series) -> None:
    if not (new := own["label"][~own["label"].isin(known)]).empty and len(new) < len(own):
        table.fault(
            new.index,
            f"the condition '{name}' has trained labels, and also {some(new.unique())}. Correct "
            "those or, if they are new identities, give them a condition of their own.",
        )
    linked = f", {(own['original'] != '').sum():,} of them made from a listed picture"
    kind = linked if new.empty else ", of new identities, for the memory test"
    table.note(READ, f"{len(own):,} test pictures under '{name}'{kind}")


def read_manifest(source: Source) -> tuple[list[Entry], list[Note]]:
    """Each image's name, label, split, file, mask file and condition.

    A picture under a condition also has the name of its `original`, which may be empty.
    """
    table = open_labelled(source.path, source, "path", "mask", "condition", "original")
    table.need("path")
    entries = classes(table, optional=conditions(table) != "")
    named = conditions(table)
    # A condition that the networks train on, such as upright, is the original.
    plain = named.isin(named[entries["split"] == "train"]) | named.str.lower().isin(["", ORIGINAL])
    if len(plain) and not plain.any():
        table.fault(
            named.index[:1],
            "every picture has a condition. Leave it empty for those that the networks learn from.",
        )
    entries = entries.assign(
        name=paths(table, "path"),
        file=files(table, "path"),
        mask=files(table, "mask"),
        condition=named.mask(plain, ORIGINAL),
    )
    entries = entries.assign(original=_originals(table, entries)).fillna("")
    for name, own in entries[~plain].groupby("condition", sort=False):
        _check_condition(table, name, own, entries["label"][plain])
    rows = entries[plain].drop(columns="original").to_dict("records")
    return rows + entries[~plain].to_dict("records"), table.finish(f"{len(entries):,} rows")
