"""Read the user's choices, as counts or with a row for each trial.

A row shows a picture on each of several *sides*, which are lettered as their columns are: `image_a`
is on side a. Below, `shown` holds the pictures' codes and `counts` how often each was chosen, both
by row and side. The code is NaN where a side has no picture.
"""

from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.io.tables.cells import is_missing, is_missing_name
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.table import Table
from perceptlab.lab.preference.behaviour.choosers import read_choosers
from perceptlab.lab.preference.pictures.settings import Columns

_LAST_FREE_SIDE = "d"
_NO_PICTURE = -1  # In place of NaN, among codes that are integers.


def _schema(columns: Columns) -> Schema:
    image_columns = [f"image_{side}" for side in ascii_lowercase]
    return Schema(
        name_columns=[*image_columns, "chosen", "chooser"],
        number_columns=[f"chose_{side}" for side in ascii_lowercase],
        required=["image_a", "image_b"],
        headers=columns.model_dump(),
        setting="cost.columns",
        who="chooser",
        response_columns=["chosen"],
        trial_columns=image_columns,
    )


def _find_sides(table: Table, has_row_per_trial: bool) -> list[str]:
    """The sides in use. After d their letters must run on, since image_x may be a position."""
    sides: list[str] = []
    for previous, side in pairwise(f" {ascii_lowercase}"):
        if has_row_per_trial:
            table.forget_column(f"chose_{side}")
        if side > _LAST_FREE_SIDE and previous not in sides:
            table.forget_column(f"image_{side}")
            table.forget_column(f"chose_{side}")
        if table.has_column(f"image_{side}") or table.has_column(f"chose_{side}"):
            sides.append(side)
    return sides


def _leave_out_unanswered(table: Table, pictures: PictureNames) -> None:
    """A mark such as None is no choice, unless a picture has that name."""
    table.leave_out_unnamed("chosen")
    chosen = table.text("chosen")
    marks = [mark for mark in chosen[is_missing(chosen)].unique() if not pictures.matches(mark)]
    table.leave_out(chosen.isin(marks), "no chosen")


def _check_count_columns(table: Table, sides: list[str]) -> None:
    missing = [f"chose_{side}" for side in sides if not table.has_column(f"chose_{side}")]
    if missing:
        raise InputError(
            f"{table.path} has no column chosen, nor {', '.join(missing)}. Rename the column, or "
            "give its header in cost.columns."
        )


def _chosen_by_name(
    shown: pd.DataFrame, spelling_codes: NDArray[np.intp], matches: list[set[str]], names: pd.Index
) -> pd.DataFrame:
    """Which sides show a picture that is among the `matches` of the row's spelling of `chosen`."""
    # Each pair of a spelling and a picture becomes one number, so that `isin` can test them all.
    matching_pairs = []
    for spelling_code, matching_names in enumerate(matches):
        for name in matching_names:
            matching_pairs.append(spelling_code * len(names) + names.get_loc(name))
    shown_pairs = shown.add(spelling_codes * len(names), axis=0)
    return shown_pairs.isin(matching_pairs)


def _sides_named_by(table: Table, spellings: pd.Index, sides: pd.Index) -> dict[str, str | None]:
    """For each spelling, the side whose letter or header it is, if there is one."""
    side_by_name = {}
    for side in sides:
        side_by_name[side] = side
        side_by_name[canonical(table.header_of(f"image_{side}"))] = side
    return {spelling: side_by_name.get(canonical(spelling)) for spelling in spellings}


def _counts_from_trials(table: Table, shown: pd.DataFrame, pictures: PictureNames) -> pd.DataFrame:
    """A count of 1 for each row's choice. `chosen` names pictures or else, throughout, sides."""
    chosen = table.text("chosen")
    spelling_codes, spellings = chosen.factorize()
    matches = [pictures.matches(spelling) for spelling in spellings]
    side_by_spelling = _sides_named_by(table, spellings, shown.columns)
    # If pictures are called a, b and c, a slip among their names must not turn them into sides.
    if any(side_by_spelling.values()) and not any(matches):
        chosen_sides = chosen.map(side_by_spelling)
        is_chosen = pd.DataFrame({side: chosen_sides == side for side in shown}) & shown.notna()
    else:
        is_chosen = _chosen_by_name(shown, spelling_codes, matches, pictures.names)

    # These two differ if several pictures fit, and also if none does, since both are then NaN.
    chosen_codes = shown.where(is_chosen).to_numpy()
    lowest_code = np.fmin.reduce(chosen_codes, axis=1)
    highest_code = np.fmax.reduce(chosen_codes, axis=1)
    unclear = chosen[lowest_code != highest_code]
    table.add_fault(
        unclear.index,
        "chosen is '" + unclear + "', which is not just one of this row's pictures. Write its "
        "name or its column's, or map it to a or b in `recode`. For no choice, leave the cell "
        "empty, or list it in `missing`.",
    )
    # A picture that is shown on two sides is chosen only once.
    is_first = is_chosen.to_numpy().cumsum(axis=1) == 1
    return (is_chosen & is_first).astype(int)


def _read_counts(table: Table, shown: pd.DataFrame) -> pd.DataFrame:
    counts = pd.DataFrame({side: table.counts(f"chose_{side}") for side in shown})
    for side in shown:
        is_stray = is_missing_name(table.text(f"image_{side}")) & (counts[side] > 0)
        table.add_fault(
            counts.index[is_stray], f"chose_{side} has no image_{side}. Name the picture."
        )
    table.leave_out((counts.isna() & shown.notna()).any(axis=1), "a count is missing")
    table.leave_out(counts.loc[table.cells.index].sum(axis=1) == 0, "no picture was chosen")
    return counts


def _sum_by_set(
    shown: pd.DataFrame, counts: pd.DataFrame, choosers: pd.Series, names: pd.Index
) -> pd.DataFrame:
    """Sum the rows in which one chooser met the same pictures on the same sides."""
    codes = shown.fillna(_NO_PICTURE).to_numpy(int)
    totals = counts.groupby([choosers.to_numpy(), *codes.T]).sum()

    set_choosers = totals.index.get_level_values(0)
    set_codes = totals.index.droplevel(0).to_frame().to_numpy()  # (sets, sides)
    sets, sides = np.nonzero(set_codes != _NO_PICTURE)
    return pd.DataFrame(
        {
            "set": sets,
            "chooser": set_choosers[sets],
            "image": names[set_codes[sets, sides]],
            "y": totals.to_numpy()[sets, sides],
            "side": shown.columns[sides],
        }
    )


def read_choices(
    source: TableSource | Path, pictures: PictureNames, columns: Columns
) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each picture in each set that a chooser met, and the notes on reading them.

    The columns are `set`, `chooser`, `image`, `y`, which is how often the picture was chosen, and
    `side`.
    """
    table = read_table(source, _schema(columns))
    has_row_per_trial = table.has_column("chosen") and not table.has_column("chose_a")
    sides = _find_sides(table, has_row_per_trial)
    if not has_row_per_trial:
        _check_count_columns(table, sides)

    picture_counts = sum(~is_missing_name(table.text(f"image_{side}")) for side in sides)
    table.leave_out(picture_counts < 2, "under two pictures")
    if has_row_per_trial:
        _leave_out_unanswered(table, pictures)
    if table.cells.empty:
        table.check()  # It refuses the table, and says why no row is left.

    shown = pd.DataFrame({side: pictures.read_codes(table, f"image_{side}") for side in sides})
    if has_row_per_trial:
        counts = _counts_from_trials(table, shown, pictures)
    else:
        counts = _read_counts(table, shown)
    all_alike = (shown.min(axis=1) == shown.max(axis=1)) & (shown.count(axis=1) > 1)
    table.leave_out(all_alike[table.cells.index], "its pictures are all the same")

    shown = shown.loc[table.cells.index]
    counts = counts.loc[table.cells.index]
    choosers = read_choosers(table, "chooser")
    notes = table.finish(f"{counts.sum().sum():,.0f} choices in {len(counts):,} rows")
    return _sum_by_set(shown, counts, choosers, pictures.names), notes
