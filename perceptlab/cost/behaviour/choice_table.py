"""Read the user's choices, as counts or with a row for each trial."""

from pathlib import Path
from string import ascii_lowercase

import pandas as pd

from perceptlab.cost.behaviour.naming import Pictures, choosers
from perceptlab.cost.pictures.settings import Columns
from perceptlab.errors import InputError
from perceptlab.notes import Note
from perceptlab.tables.cells import is_missing
from perceptlab.tables.grids import plain
from perceptlab.tables.reader import Table


def _from_chosen(table: Table, shown: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """`chosen` names a picture or else, all through the table, its column."""
    typed = table.text("chosen")
    by_name = {text: pictures.fits(text) for text in typed.unique()}
    hits = shown.apply(
        lambda own: [name in by_name[text] for name, text in zip(own, typed, strict=True)]
    ).astype(bool)
    sides = {
        spelling: side
        for side in shown
        for spelling in (side, plain(table.headers[table.places[f"image_{side}"]]))
    }
    side = typed.map({text: sides.get(plain(text)) for text in by_name})
    # If pictures are called a, b and c, a slip among their names must not turn them into sides.
    if side.notna().any() and not any(by_name.values()):
        hits = pd.DataFrame({name: side == name for name in shown}) & shown.notna()
    named = shown.where(hits)
    unclear = named.bfill(axis=1).iloc[:, 0] != named.ffill(axis=1).iloc[:, -1]
    table.fault(
        typed.index[unclear],
        "chosen is '" + typed + "', which is not just one of this row's pictures. Write its name, "
        "or its column's, or leave the cell empty for no choice.",
    )
    return (hits & (hits.cumsum(axis=1) == 1)).astype(int)


def _from_counts(table: Table, shown: pd.DataFrame) -> pd.DataFrame:
    counts = pd.DataFrame({side: table.counts(f"chose_{side}") for side in shown})
    for side in shown:
        typed = table.text(f"image_{side}")
        stray = is_missing(typed, names=True) & (counts[side] > 0)
        table.fault(counts.index[stray], f"chose_{side} has no image_{side}. Name the picture.")
    table.leave_out((counts.isna() & shown.notna()).any(axis=1), "a count is missing")
    table.leave_out(counts.loc[table.cells.index].sum(axis=1) == 0, "no picture was chosen")
    return counts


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
    first = shown.bfill(axis=1)["a"]
    alike = (shown.eq(first, axis=0) | shown.isna()).all(axis=1) & (shown.count(axis=1) > 1)
    table.leave_out(alike[table.cells.index], "its pictures are all the same")
    rows, who = table.cells.index, choosers(table, "chooser")
    notes = table.finish(f"{counts.loc[rows].sum().sum():,.0f} choices in {len(rows):,} rows")

    long = pd.DataFrame({"image": shown.loc[rows].stack(), "y": counts.loc[rows].stack()}).dropna()
    long = long.droplevel(1).reset_index(names="row").sort_values(["row", "image"])
    long = long.assign(place=long.groupby("row").cumcount(), chooser=long["row"].map(who))
    options = long.pivot(index="row", columns="place", values="image").fillna("")
    long["set"] = long["row"].map(options.groupby([who, *options.columns]).ngroup())
    summed = long.groupby(["set", "place", "chooser", "image"], as_index=False)["y"].sum()
    return summed.drop(columns="place"), notes
