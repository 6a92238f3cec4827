"""Read the user's table of participants."""

from pathlib import Path

import pandas as pd

from perceptlab.expertise.settings import Columns, Scales
from perceptlab.expertise.subjects import Participant
from perceptlab.notes import Note
from perceptlab.tables.cells import is_missing
from perceptlab.tables.reader import Table
from perceptlab.tables.summaries import leave_out_summaries


def _proportions(table: Table, test: str, out_of: float | None) -> pd.Series:
    text, key = table.text(test), f"expertise.scales.{test}_out_of"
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


def read_participants(
    path: Path, scales: Scales, experience_range: list[float], columns: Columns
) -> tuple[list[Participant], list[Note]]:
    """Each person's id, experience, and cfmt (and vet, if they have one) as a proportion."""
    scores = ["cfmt", "experience", "vet"]
    table = Table(
        path, ["id", *scores[:2]], ["id"], scores, columns.model_dump(), "expertise.columns"
    )
    table.need("cfmt", "experience", use=", so no network")
    leave_out_summaries(table, "id", [name for name in scores if name in table.places])

    ids = table.text("id")
    # One NA may be somebody's initials.
    unnamed = (ids == "") | (is_missing(ids) & ids.duplicated(keep=False))
    ids = ids.mask(unnamed, "row " + ids.index.astype(str).to_series(ids.index))
    first = ids.index.to_series().groupby(ids.str.casefold()).transform("first")
    again = ids[first != ids.index]
    table.fault(
        again.index,
        "the id '"
        + again
        + "' is also in row "
        + first[again.index].astype(str)
        + ". Give each person their own.",
    )

    (low, high), experience = (
        experience_range,
        table.numbers(table.text("experience"), "experience"),
    )
    outside = table.text("experience")[(experience < low) | (experience > high)]
    table.fault(
        outside.index,
        "experience is "
        + outside
        + f", outside {low:g} to {high:g}. Correct it, or state your scale "
        "in expertise.mapping.experience_range.",
    )
    cfmt, vet = (
        _proportions(table, "cfmt", scales.cfmt_out_of),
        _proportions(table, "vet", scales.vet_out_of),
    )
    for row in vet.index[vet.isna()] if "vet" in table.places else ():
        table.note("row", row, "no vet, so not in the regression on people's own scores")
    notes = table.finish(f"{len(ids):,} participants, {vet.count():,} of them with a VET score")
    rows = zip(ids, cfmt, experience, vet.astype(object).where(vet.notna(), None), strict=True)
    return [Participant(id=i, cfmt=c, experience=e, vet=v) for i, c, e, v in rows], notes
