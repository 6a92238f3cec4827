"""Read the user's choices, as counts or with a row for each trial."""

from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.io.tables.cells import is_missing
from perceptlab.io.tables.grids import plain
from perceptlab.io.tables.reader import Table
from perceptlab.lab.preference.behaviour.naming import Pictures, choosers
from perceptlab.lab.preference.pictures.settings import Columns


def _from_chosen(table: Table, shown: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """`chosen` names a picture or else, all through the table, its column."""
    typed = table.text("chosen")
    spelt, spellings = typed.factorize()
    by_name, count = {text: pictures.fits(text) for text in spellings}, len(pictures.names)
    fitting = [
        n * count + pictures.names.get_loc(name)
        for n, text in enumerate(spellings)
        for name in by_name[text]
    ]
    hits = shown.add(spelt * count, axis=0).isin(fitting)
    sides = {
        spelling: side
        for side in shown
        for spelling in (side, plain(table.headers[table.places[f"image_{side}"]]))
    }
    side = typed.map({text: sides.get(plain(text)) for text in by_name})
    # If pictures are called a, b and c, a slip among their names must not turn them into sides.
    if side.notna().any() and not any(by_name.values()):
        hits = pd.DataFrame({name: side == name for name in shown}) & shown.notna()
    named = shown.where(hits).to_numpy()
    unclear = typed[np.fmin.reduce(named, axis=1) != np.fmax.reduce(named, axis=1)]
    table.fault(
        unclear.index,
        "chosen is '" + unclear + "', which is not just one of this row's pictures. Write its "
        "name, or its column's, or leave the cell empty for no choice.",
    )
    return (hits & (hits.to_numpy().cumsum(axis=1) == 1)).astype(int)


def _from_counts(table: Table, shown: pd.DataFrame) -> pd.DataFrame:
    counts = pd.DataFrame({side: table.counts(f"chose_{side}") for side in shown})
    for side in shown:
        typed = table.text(f"image_{side}")
        stray = is_missing(typed, names=True) & (counts[side] > 0)
        table.fault(counts.index[stray], f"chose_{side} has no image_{side}. Name the picture.")
    table.leave_out((counts.isna() & shown.notna()).any(axis=1), "a count is missing")
    table.leave_out(counts.loc[table.cells.index].sum(axis=1) == 0, "no picture was chosen")
    return counts


def _by_set(
    shown: pd.DataFrame, counts: pd.DataFrame, who: pd.Series, names: pd.Index
) -> pd.DataFrame:
    """Sum the rows in which one chooser met the same pictures, in whatever order."""
    order = np.argsort(shown.to_numpy(), axis=1, kind="stable")
    options, won = (np.take_along_axis(own.to_numpy(), order, 1) for own in (shown, counts))
    options = np.nan_to_num(options, nan=-1).astype(int)
    summed = pd.DataFrame(won).groupby([who.to_numpy(), *options.T]).sum()
    chooser, *columns = map(summed.index.get_level_values, range(summed.index.nlevels))
    pictures = np.column_stack(columns)
    sets, places = np.nonzero(pictures >= 0)
    return pd.DataFrame(
        {
            "set": sets,
            "chooser": chooser[sets],
            "image": names[pictures[sets, places]],
            "y": summed.to_numpy()[sets, places],
        }
    )


def read_choices(
    path: Path, pictures: Pictures, columns: Columns
) -> tuple[pd.DataFrame, list[Note]]:
    """For each set of options that a chooser met, how often each won."""
    names, counted = ([f"{kind}_{side}" for side in "abcd"] for kind in ("image", "chose"))
    words = [*names, "chosen", "chooser"]
    table = Table(path, names[:2], words, counted, columns.model_dump(), "cost.columns")
    sides = [side for side in "abcd" if {f"image_{side}", f"chose_{side}"} & {*table.places}]
    for side in ascii_lowercase[4:] if "d" in sides else ():
        table.find(f"chose_{side}", f"chose_{side}")
        if not table.find(f"image_{side}", f"image_{side}"):
            break
        sides.append(side)
    by_trial = "chosen" in table.places and "chose_a" not in table.places
    if lacking := [
        f"chose_{side}" for side in sides if not by_trial and f"chose_{side}" not in table.places
    ]:
        raise InputError(
            f"{path} has no column chosen, nor {', '.join(lacking)}. Rename the column, or give "
            "its header in cost.columns."
        )
    filled = sum(~is_missing(table.text(f"image_{side}"), names=True) for side in sides)
    table.leave_out(filled < 2, "under two pictures")
    table.need(*["chosen"] * by_trial)
    if table.cells.empty:
        table.finish("")
    shown = pd.DataFrame({side: pictures.named(table, f"image_{side}") for side in sides})
    counts = _from_chosen(table, shown, pictures) if by_trial else _from_counts(table, shown)
    alike = (shown.min(axis=1) == shown.max(axis=1)) & (shown.count(axis=1) > 1)
    table.leave_out(alike[table.cells.index], "its pictures are all the same")
    rows, who = table.cells.index, choosers(table, "chooser")
    notes = table.finish(f"{counts.loc[rows].sum().sum():,.0f} choices in {len(rows):,} rows")
    return _by_set(shown.loc[rows], counts.loc[rows], who, pictures.names), notes
