"""Read the user's table of participants."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.base.errors import InputError, some
from perceptlab.base.notes import READ, Note
from perceptlab.io.tables.cells import is_missing, to_numbers
from perceptlab.io.tables.grids import plain
from perceptlab.io.tables.reader import Table
from perceptlab.io.tables.summaries import leave_out_summaries
from perceptlab.models.expertise.cohort_designs import Participant
from perceptlab.models.expertise.settings import Columns, Scales

_EACH = "{category}"
_OVERALL = ""  # In place of a category, for a column that is not of any one.


def _proportions(table: Table, test: str, out_of: float | None) -> pd.Series:
    text, key = table.text(test), f"expertise.scales.{test.split()[0]}_out_of"
    values = table.numbers(text.str.removesuffix("%").str.strip(), test)
    full = pd.Series(out_of or 1, values.index, float).mask(percent := text.str.endswith("%"), 100)
    unscaled = (values > 1) & ~percent & (out_of is None)
    table.fault(
        values.index[unscaled],
        f"{test} is over 1, so it could be a percentage or a count of trials. Set {key} to 100 for "
        "percentages, or to the number of trials (72 in the CFMT).",
    )
    table.fault(
        values.index[(full > 1) & (values > 0) & (values < 1) & ~percent],
        f"{test} is a proportion, but {key} is {out_of or 1:g}. Use one scale.",
    )
    outside = text[~unscaled & ((values < 0) | (values > full))]
    table.fault(
        outside.index,
        f"{test} is " + outside + f", outside 0 to {out_of or 1:g}. Correct it, or {key}.",
    )
    return (values / full).map(lambda value: round(value, 12))


def _ratings(table: Table, name: str, low: float, high: float) -> pd.Series:
    values = table.numbers(table.text(name), name)
    outside = table.text(name)[(values < low) | (values > high)]
    advice = "Correct it, or state your scale in expertise.mapping.experience_range."
    table.fault(outside.index, f"{name} is " + outside + f", outside {low:g} to {high:g}. {advice}")
    return values


def _rows_of_each(
    table: Table, spellings: Mapping[str, list[str]], header: str | None
) -> pd.DataFrame:
    """In a long table, which rows are of each category. A wide table gets no columns."""
    typed = table.text("category").map(plain)
    rows = pd.DataFrame({name: typed.isin(map(plain, own)) for name, own in spellings.items()})
    repeats = table.text("id").str.casefold().duplicated().any()
    if rows.any(axis=None) and (header or repeats or rows.any(axis=1).all()):
        for row in rows.index[~rows.any(axis=1)]:
            table.note("row", row, f"'{typed[row]}' is not among expertise.objects")
        return rows
    if header:
        raise InputError(
            f"{table.path}: the column {header} holds {some(table.text('category').unique())}, but "
            f"expertise.objects are {some(spellings)}. Use the same names."
        )
    table.places.pop("category", None)  # It means something else.
    return rows[[]]


def _first_rows(table: Table, rows_of: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each row's id, and the number of that person's first row."""
    ids, long = table.text("id"), bool(rows_of.size)
    # One NA may be somebody's initials.
    unnamed = (ids == "") | (is_missing(ids) & ids.duplicated(keep=False) & (not long))
    table.fault(ids.index[unnamed & long], "there is no id. Give it on each of a person's rows.")
    ids = ids.mask(unnamed, "row " + ids.index.astype(str).to_series(ids.index))
    numbers, person = ids.index.to_series(), ids.str.casefold()
    twin = numbers.groupby([person, table.text("category").map(plain)]).transform("first")
    again = ids[twin != numbers]
    advice = ". Give each person their own, or a `category` column that names expertise.objects."
    table.fault(
        again.index,
        "the id '" + again + "' is also in row " + twin[again.index].astype(str) + advice,
    )
    return ids, numbers.groupby(person).transform("first")


def _by_category(
    table: Table, score: str, read: Callable[[str], pd.Series], rows_of: pd.DataFrame
) -> pd.DataFrame:
    """A score's columns: one that is of no category, and any that a category has."""
    plain_column, prefix = read(score), f"{score} for "
    found = {name: plain_column.where(rows) for name, rows in rows_of.items()}
    found |= {n.removeprefix(prefix): read(n) for n in table.places if n.startswith(prefix)}
    return pd.DataFrame({_OVERALL: plain_column * (math.nan if rows_of.size else 1)} | found)


def _others(table: Table, first: pd.Series) -> tuple[pd.DataFrame, list[int]]:
    """The further columns that have one value for most people, and their places."""
    found, places = {}, list[int]()
    for place, header in table.others().items():
        text = table.cells[place].astype(str)
        text = text.mask(is_missing(text, names=True))
        if (text.groupby(first).nunique() <= 1).mean() > 0.5:
            numbers = to_numbers(text.fillna(""))
            codes = text.str.fullmatch(r"0\d+|\d{12,}").any()  # 007 is not 7.
            numeric = (numbers.notna() | is_missing(text.fillna(""))).all() and not codes
            name = header if header not in found else f"{header} (column {place + 1})"
            found[name], places = (numbers if numeric else text), [*places, place]
    return pd.DataFrame(found, first.index).groupby(first).first(), places


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    values = table.astype(object).where(table.notna(), None)
    return [dict(zip(values.columns, row, strict=True)) for row in values.to_numpy().tolist()]


def read_participants(
    path: Path,
    scales: Scales,
    experience_range: list[float],
    columns: Columns,
    categories: Mapping[str, str | None],
) -> tuple[list[Participant], list[Note]]:
    """A wide or a long table. `categories` has each object set's name, and what it stands for."""
    headers = {name: own for name, own in columns if own and _EACH not in own}
    scores, setting = ["cfmt", "experience", "vet"], "expertise.columns"
    table = Table(path, ["id", "cfmt"], ["id", "category"], scores, headers, setting)
    spellings = {name: [name, kind or name] for name, kind in categories.items()}
    for score in scores[1:]:
        pattern = own if _EACH in (own := getattr(columns, score) or "") else f"{score}_{_EACH}"
        named = {name: [pattern.replace(_EACH, s) for s in own] for name, own in spellings.items()}
        lacking = [
            own[0] for name, own in named.items() if not table.find(f"{score} for {name}", *own)
        ]
        asked, plainly = _EACH in own, score in table.places
        if lacking and score == "vet" and len(lacking) < len(named):
            table.note(READ, f"no {some(lacking)}, so no VET score there")
        elif lacking and (asked or (score == "experience" and not plainly)):
            raise InputError(
                f"{path} has no column {f'{score}, nor ' * (not asked)}{some(lacking)}. "
                "Its headers are: "
                f"{some(table.headers, 12)}. Rename the column, or give its header in {setting}."
            )
    numeric = [name for name in table.places if name.split()[0] in scores]
    gaps = pd.concat([is_missing(table.text(name)) for name in numeric], axis=1)
    table.leave_out(gaps.all(axis=1), "no scores")
    leave_out_summaries(table, "id", numeric)
    rows_of = _rows_of_each(table, spellings, columns.category)
    ids, first = _first_rows(table, rows_of)

    cfmt = _proportions(table, "cfmt", scales.cfmt_out_of)
    unlike = cfmt.notna() & (cfmt != cfmt.groupby(first).transform("first"))
    table.fault(cfmt.index[unlike], "cfmt differs from this person's earlier row. Give one score.")
    experience, vet = (
        _by_category(table, score, read, rows_of).groupby(first).first()
        for score, read in (
            ("experience", lambda name: _ratings(table, name, *experience_range)),
            ("vet", lambda name: _proportions(table, name, scales.vet_out_of)),
        )
    )
    overall, each = experience.pop(_OVERALL), experience
    if len(each.columns):
        each = each.reindex(columns=list(categories)).apply(lambda own: own.fillna(overall))
        overall = each.mean(axis=1)
    cfmt, (others, places) = cfmt.groupby(first).first(), _others(table, first)
    for name, values in (("cfmt", cfmt), ("experience", overall)):
        lacks = values.isna()[first[table.cells.index]].to_numpy()
        table.leave_out(pd.Series(lacks, table.cells.index), f"no {name}, so no network")
    kept = cfmt.index[cfmt.notna() & overall.notna()]
    for name, values in each.loc[kept].items():
        if values.isna().all() and len(kept):
            raise InputError(
                f"{path} gives nobody's experience of {name}. Add it under that name, or take "
                f"{name} out of expertise.objects."
            )
        for row in kept[values.isna()]:
            table.note("row", row, f"no experience of {name}, so no score for that category")
    scored = vet.loc[kept].notna().any(axis=1)
    for row in kept[~scored] if scored.any() else ():
        table.note("row", row, "no vet, so not in the regression on people's own scores")
    if places:
        table.note(READ, f"further columns for subjects.csv: {some(others, 12)}")
    notes = table.finish(
        f"{len(kept):,} participants, {scored.sum():,} of them with a VET score", places
    )

    people = zip(
        ids[kept],
        cfmt[kept],
        overall[kept],
        *(_records(t.loc[kept]) for t in (each, vet, others)),
        strict=True,
    )
    return [
        Participant(
            id=name,
            cfmt=score,
            experience=rating,
            by_category=ratings,
            vet=vets.pop(_OVERALL),
            vet_by_category={k: v for k, v in vets.items() if v is not None},
            others=rest,
        )
        for name, score, rating, ratings, vets, rest in people
    ], notes
