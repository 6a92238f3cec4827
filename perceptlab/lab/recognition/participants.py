"""Read the user's table of participants.

A *wide* table has a row for each participant, and may have a column of scores for each category.
A *long* one has a row for each participant and category. In both, a participant is known by the
number of their first row.
"""

import math
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ, ROW, Note
from perceptlab.io.tables.cells import (
    is_missing,
    is_missing_name,
    is_parsed,
    to_numbers,
    to_records,
)
from perceptlab.io.tables.headers import HEADERS_SHOWN, canonical
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.summaries import leave_out_summaries
from perceptlab.io.tables.table import Table
from perceptlab.models.expertise.cohort_designs import Participant
from perceptlab.models.expertise.settings import Columns, Scales

_SETTING = "expertise.columns"
_SCORES = ("cfmt", "experience", "vet")
_PLACEHOLDER = "{category}"  # In a header that stands for one column for each category.
_CODE = r"0\d+|\d{12,}"  # Digits that are no number: 007 is not 7.
_HEADER_OF_IDS = r"(^|_)(id|code|number)$"
_HEADER_OF_EXPERIENCE = r"(^|_)exp(_|$)|experience"
_FEWEST_TRIALS = 3  # for each person, in a table that has a row for each trial
_DECIMALS = 12  # Proportions are rounded, so that every scale gives the same ones.

# The ways in which a table may spell each category.
Spellings = Mapping[str, list[str]]


class _Score(NamedTuple):
    """One kind of score, by participant."""

    overall: pd.Series  # NaN where the table gives none that is of no one category
    by_category: pd.DataFrame  # a column for each category that the table scores


# Finding the columns


def _score_of(column: str) -> str:
    """The score in a column that is named "vet" or "vet for cars"."""
    return column.split()[0]


def _has_unread_experience(table: Table) -> bool:
    """Whether a table without the column seems to give experience under other headers."""
    if table.has_column("experience"):
        return False
    return any(re.search(_HEADER_OF_EXPERIENCE, canonical(header)) for header in table.headers)


def _find_category_columns(
    table: Table, score: str, configured_header: str | None, spellings: Spellings
) -> None:
    """Name each category's column of this score as in "vet for cars", where there is one."""
    pattern = configured_header or ""
    is_configured = _PLACEHOLDER in pattern
    if not is_configured:
        pattern = f"{score}_{_PLACEHOLDER}"
    missing = []
    for category, category_spellings in spellings.items():
        headers = [pattern.replace(_PLACEHOLDER, spelling) for spelling in category_spellings]
        if not table.find_column(f"{score} for {category}", *headers):
            missing.append(headers[0])
    if not missing:
        return
    if score == "vet" and len(missing) < len(spellings):
        table.add_note(READ, f"no {list_some(missing)}, so no object score there")
    elif is_configured or (score == "experience" and _has_unread_experience(table)):
        wanted = list_some(missing) if is_configured else f"{score}, nor {list_some(missing)}"
        raise InputError(
            f"{table.path} has no column {wanted}. Its headers are: "
            f"{list_some(table.headers, HEADERS_SHOWN)}. Rename the column, or give its header in "
            f"{_SETTING}."
        )


def _open(source: TableSource | Path, columns: Columns, spellings: Spellings) -> Table:
    """The table with all its columns of scores found, and only the rows that are of people."""
    schema = Schema(
        name_columns=["id", "category"],
        number_columns=_SCORES,
        required=["id", "cfmt"],
        headers={name: header for name, header in columns if header and _PLACEHOLDER not in header},
        setting=_SETTING,
        who="id",
    )
    table = read_table(source, schema)
    _find_category_columns(table, "experience", columns.experience, spellings)
    _find_category_columns(table, "vet", columns.vet, spellings)
    score_columns = [name for name in table.positions if _score_of(name) in _SCORES]
    gaps = pd.concat([is_missing(table.text(name)) for name in score_columns], axis=1)
    table.leave_out(gaps.all(axis=1), "no scores")
    leave_out_summaries(table, "id", score_columns)
    return table


# Telling whose each row is


def _category_rows(
    table: Table, spellings: Spellings, configured_header: str | None
) -> pd.DataFrame:
    """For each category, which rows of a long table are of it. A wide table gets no columns."""
    categories = table.text("category").map(canonical)
    masks = {}
    for category, category_spellings in spellings.items():
        masks[category] = categories.isin([canonical(text) for text in category_spellings])
    category_rows = pd.DataFrame(masks)
    is_known = category_rows.any(axis=1)
    ids_repeat = table.text("id").str.casefold().duplicated().any()
    if is_known.any() and (configured_header or ids_repeat or is_known.all()):
        for row in category_rows.index[~is_known]:
            table.add_note(ROW, row, "its category is not among expertise.objects")
        return category_rows
    if configured_header:
        raise InputError(
            f"{table.path}: the column {configured_header} holds "
            f"{list_some(table.text('category').unique())}, but expertise.objects are "
            f"{list_some(spellings)}. Use the same names."
        )
    table.forget_column("category")
    return category_rows[[]]


def _read_ids(table: Table, is_long: bool) -> pd.Series:
    """Each row's id. In a wide table, a row without one is named by its number."""
    ids = table.text("id")
    is_unnamed = ids == ""
    if is_long:
        table.add_fault(
            ids.index[is_unnamed], "there is no id. Give it on each of a person's rows."
        )
    else:
        # One NA may be somebody's initials.
        is_unnamed |= is_missing(ids) & ids.duplicated(keep=False)
    rows = ids.index.to_series().map(table.origins.in_table).astype(str)
    return ids.mask(is_unnamed, "row " + rows)


def _check_is_summed(table: Table, ids: pd.Series) -> None:
    marks = to_numbers(table.text("cfmt")).dropna()
    has_many_rows_each = len(ids) >= _FEWEST_TRIALS * ids.nunique()
    if has_many_rows_each and len(marks) and marks.isin([0, 1]).all():
        raise InputError(
            f"{table.path} seems to have a row for each trial: {table.header_of('cfmt')} is always "
            "0 or 1. Sum each person's trials first, and give one row for each person."
        )


def _first_rows(table: Table, ids: pd.Series) -> pd.Series:
    """For each row, the number of that participant's first row. Repeats are faults."""
    rows = ids.index.to_series()
    folded_ids = ids.str.casefold()
    categories = table.text("category").map(canonical)
    first_in_category = rows.groupby([folded_ids, categories]).transform("first")
    repeated = ids[first_in_category != rows]
    earlier_rows = first_in_category[repeated.index].map(table.origins.in_table).astype(str)
    advice = "Give each person their own, or a `category` column that names expertise.objects."
    table.add_fault(
        repeated.index, "the id '" + repeated + "' is also in row " + earlier_rows + f". {advice}"
    )
    return rows.groupby(folded_ids).transform("first")


# Reading the scores


def _read_proportions(table: Table, column: str, out_of: float | None) -> pd.Series:
    """A test's scores from 0 to 1. A cell with a per cent sign is out of 100, on any scale."""
    setting = f"expertise.scales.{_score_of(column)}_out_of"
    scale = out_of or 1
    text = table.text(column)
    values = table.parse_numbers(text.str.removesuffix("%").str.strip(), column)
    is_percentage = text.str.endswith("%")
    full_marks = pd.Series(scale, index=values.index, dtype=float).mask(is_percentage, 100)

    lacks_scale = (values > 1) & ~is_percentage & (out_of is None)
    table.add_fault(
        values.index[lacks_scale],
        f"{column} is over 1, so it could be a percentage or a count of trials. Set {setting} to "
        "100 for percentages, or to the number of trials (72 in the CFMT).",
    )
    ignores_scale = (full_marks > 1) & (values > 0) & (values < 1) & ~is_percentage
    table.add_fault(
        values.index[ignores_scale],
        f"{column} is a proportion, but {setting} is {scale:g}. Use one scale.",
    )
    outside = text[~lacks_scale & ((values < 0) | (values > full_marks))]
    table.add_fault(
        outside.index,
        f"{column} is " + outside + f", outside 0 to {scale:g}. Correct it, or {setting}.",
    )
    return (values / full_marks).map(lambda proportion: round(proportion, _DECIMALS))


def _read_ratings(table: Table, column: str, experience_range: list[float]) -> pd.Series:
    low, high = experience_range
    text = table.text(column)
    values = table.parse_numbers(text, column)
    outside = text[(values < low) | (values > high)]
    advice = "Correct it, or state your scale in expertise.mapping.experience_range."
    table.add_fault(
        outside.index, f"{column} is " + outside + f", outside {low:g} to {high:g}. {advice}"
    )
    return values


def _read_cfmt(table: Table, out_of: float | None, first_rows: pd.Series) -> pd.Series:
    """Each participant's one score."""
    scores = _read_proportions(table, "cfmt", out_of)
    differs = scores.notna() & (scores != scores.groupby(first_rows).transform("first"))
    table.add_fault(
        scores.index[differs], "cfmt differs from this person's earlier row. Give one score."
    )
    return scores.groupby(first_rows).first()


def _read_score(
    table: Table,
    score: str,
    read_column: Callable[[Table, str], pd.Series],
    category_rows: pd.DataFrame,
    first_rows: pd.Series,
) -> _Score:
    """Gather a score from the rows of a long table, and from any column for one category."""
    values = read_column(table, score)
    by_category = {category: values.where(rows) for category, rows in category_rows.items()}
    prefix = f"{score} for "
    for column in table.positions:
        if column.startswith(prefix):
            by_category[column.removeprefix(prefix)] = read_column(table, column)
    # In a long table, every value is of some category.
    overall = values if category_rows.empty else pd.Series(math.nan, index=values.index)
    return _Score(
        overall.groupby(first_rows).first(),
        pd.DataFrame(by_category, index=values.index).groupby(first_rows).first(),
    )


def _complete_experience(experience: _Score, categories: list[str]) -> _Score:
    """Where categories are rated, the overall rating fills their gaps, and becomes their mean."""
    if experience.by_category.columns.empty:
        return experience
    by_category = experience.by_category.reindex(columns=categories)
    by_category = by_category.apply(lambda ratings: ratings.fillna(experience.overall))
    return _Score(by_category.mean(axis=1), by_category)


def _numbers_or_text(text: pd.Series) -> pd.Series:
    """A column as numbers, unless any of its cells holds words or a code."""
    filled = text.fillna("")
    numbers = to_numbers(filled)
    is_numeric = (numbers.notna() | is_missing(filled)).all()
    has_codes = text.str.fullmatch(_CODE).any()
    return numbers if is_numeric and not has_codes else text


def _read_other_columns(table: Table, first_rows: pd.Series) -> tuple[pd.DataFrame, list[int]]:
    """The further columns that have one value for most participants, and their positions."""
    columns = {}
    positions = []
    for position, header in table.other_columns().items():
        text = table.cells[position].astype(str)
        text = text.mask(is_missing_name(text))
        has_one_value = text.groupby(first_rows).nunique() <= 1
        if has_one_value.mean() > 0.5:
            name = f"{header} (column {position + 1})" if header in columns else header
            columns[name] = _numbers_or_text(text)
            if is_parsed(columns[name]) and not re.search(_HEADER_OF_IDS, canonical(header)):
                columns[name] = columns[name].mask(table.is_declared_missing(text.fillna("")))
                table.note_range(name, columns[name])
            positions.append(position)
    return pd.DataFrame(columns, index=first_rows.index).groupby(first_rows).first(), positions


# Accounting for gaps


def _leave_out_unscored(table: Table, name: str, scores: pd.Series, first_rows: pd.Series) -> None:
    """Leave out all the rows of the participants who lack this score."""
    participants = first_rows[table.cells.index]
    table.leave_out(scores.isna()[participants].to_numpy(), f"no {name}, so no network")


def _check_experience(table: Table, by_category: pd.DataFrame) -> None:
    for category, ratings in by_category.items():
        if not ratings.empty and ratings.isna().all():
            raise InputError(
                f"{table.path} gives nobody's experience of {category}. Add it under that name, or "
                f"take {category} out of expertise.objects."
            )
        for row in ratings.index[ratings.isna()]:
            table.add_note(ROW, row, f"no experience of {category}, so no score for that category")


def _note_missing_vet(table: Table, has_vet: pd.Series) -> None:
    if has_vet.any():
        for row in has_vet.index[~has_vet]:
            table.add_note(ROW, row, "no vet, so not in the regression on people's own scores")


def _build_participants(
    rows: pd.Index,
    ids: pd.Series,
    cfmt: pd.Series,
    experience: _Score,
    vet: _Score,
    others: pd.DataFrame,
    has_experience: bool,
) -> list[Participant]:
    """The participants whose first rows are `rows`."""
    overall = pd.DataFrame(
        {
            "id": ids[rows],
            "cfmt": cfmt[rows],
            "experience": experience.overall[rows],
            "has_experience": has_experience,
            "vet": vet.overall[rows],
        }
    )
    participants = []
    for fields, ratings, vet_scores, other_values in zip(
        to_records(overall),
        to_records(experience.by_category.loc[rows]),
        to_records(vet.by_category.loc[rows]),
        to_records(others.loc[rows]),
        strict=True,
    ):
        vet_scores = {name: score for name, score in vet_scores.items() if score is not None}
        participants.append(
            Participant(
                **fields, by_category=ratings, vet_by_category=vet_scores, others=other_values
            )
        )
    return participants


def read_participants(
    source: TableSource | Path,
    scales: Scales,
    experience_range: list[float],
    columns: Columns,
    categories: Mapping[str, str | None],
    usual_experience: float,
) -> tuple[list[Participant], list[Note]]:
    """The participants who have a CFMT score and a rating of experience, and notes on the table.

    `categories` has each object set's name, and what it stands for. The table may use either.
    If it rates nobody's experience, everyone gets `usual_experience`.
    """
    spellings = {name: [name, stands_for or name] for name, stands_for in categories.items()}
    table = _open(source, columns, spellings)
    category_rows = _category_rows(table, spellings, columns.category)
    ids = _read_ids(table, is_long=not category_rows.empty)
    _check_is_summed(table, ids)
    first_rows = _first_rows(table, ids)

    cfmt = _read_cfmt(table, scales.cfmt_out_of, first_rows)
    read_experience = partial(_read_ratings, experience_range=experience_range)
    experience = _read_score(table, "experience", read_experience, category_rows, first_rows)
    experience = _complete_experience(experience, list(categories))
    has_experience = bool(experience.overall.notna().any())
    if not has_experience:
        usual = pd.Series(usual_experience, index=cfmt.index)
        experience = _Score(usual, pd.DataFrame(index=cfmt.index))
        table.add_note(READ, f"no experience, so every network trains for {usual_experience:g}")
    read_vet = partial(_read_proportions, out_of=scales.vet_out_of)
    vet = _read_score(table, "vet", read_vet, category_rows, first_rows)
    others, other_positions = _read_other_columns(table, first_rows)

    _leave_out_unscored(table, "cfmt", cfmt, first_rows)
    _leave_out_unscored(table, "experience", experience.overall, first_rows)
    kept = cfmt.index[cfmt.notna() & experience.overall.notna()]
    _check_experience(table, experience.by_category.loc[kept])
    has_vet = vet.overall[kept].notna() | vet.by_category.loc[kept].notna().any(axis=1)
    _note_missing_vet(table, has_vet)
    if other_positions:
        table.add_note(
            READ, f"further columns for subjects.csv: {list_some(others, HEADERS_SHOWN)}"
        )

    summary = f"{len(kept):,} participants, {has_vet.sum():,} of them with an object score"
    notes = table.finish(summary, also_used=other_positions)
    return _build_participants(kept, ids, cfmt, experience, vet, others, has_experience), notes
