"""Read the user's ratings."""

from pathlib import Path

import pandas as pd

from perceptlab.base.notes import Note
from perceptlab.io.tables.reader import Table
from perceptlab.lab.preference.behaviour.naming import Pictures, choosers
from perceptlab.lab.preference.pictures.settings import Columns


def read_ratings(
    path: Path, pictures: Pictures, columns: Columns
) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each rating, in the form of choices: one rater's are one set."""
    table = Table(
        path,
        ["image", "rating"],
        ["image", "rater"],
        ["rating"],
        columns.model_dump(),
        "cost.columns",
    )
    table.need("image", "rating")
    rows = pd.DataFrame(
        {
            "chooser": choosers(table, "rater"),
            "image": pictures.named(table, "image"),
            "y": table.numbers(table.text("rating"), "rating"),
        }
    )
    if (lone := ~rows["chooser"].duplicated(keep=False)).all():
        rows["chooser"] = ""  # Then no two ratings share a rater's scale or taste.
    else:
        table.leave_out(lone, "the rater's only rating, which cannot be told from their generosity")
        rows = rows[~lone]
    notes = table.finish(f"{len(rows):,} ratings of {rows['image'].nunique():,} pictures")
    rows.insert(0, "set", rows.groupby("chooser").ngroup())
    rows = rows.sort_values(["set", "image", "y"])
    return rows.assign(image=pictures.names[rows["image"].astype(int)]), notes
