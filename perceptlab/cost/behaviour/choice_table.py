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
    if side.notna().all() and not any(by_name.values()):
        hits = pd.DataFrame({name: side == name for name in shown}) & shown.notna()
    named = shown.where(hits)
    unclear = named.bfill(axis=1).iloc[:, 0] != named.ffill(axis=1).iloc[:, -1]
    table.fault(
        typed.index[unclear],
        "chosen is '" + typed + "', which is not just one of this row's pictures.",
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
    names = ["image_a", "image_b", "image_c", "chosen", "chooser"]
    counted = ["chose_a", "chose_b", "chose_c"]
    table = Table(path, names[:2], names, counted, columns.model_dump(), "cost.columns")
    for name in (f"{kind}_{side}" for side in ascii_lowercase[3:] for kind in ("image", "chose")):
        table.find(name, name)
    sides = [
        side for side in ascii_lowercase if {f"image_{side}", f"chose_{side}"} & {*table.places}
    ]
    by_trial = "chosen" in table.places and "chose_a" not in table.places
    if lacking := [
        f"chose_{side}" for side in sides if not by_trial and f"chose_{side}" not in table.places
    ]:
        raise InputError(
            f"{path} has no column chosen, nor {', '.join(lacking)}. Rename the column, or give its "
            "header in cost.columns."
        )
    table.need("image_a", "image_b", *["chosen"] * by_trial)
    shown = pd.DataFrame({side: pictures.named(table, f"image_{side}") for side in sides})
    counts = _from_chosen(table, shown, pictures) if by_trial else _from_counts(table, shown)
    alike = (shown.eq(shown["a"], axis=0) | shown.isna()).all(axis=1) & shown["b"].notna()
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
