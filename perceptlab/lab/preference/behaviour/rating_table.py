"""Read the user's ratings."""

from pathlib import Path

import pandas as pd

from perceptlab.base.notes import Note
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.reader import Schema, Wide, read_table
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.summaries import leave_out_totals
from perceptlab.lab.preference.behaviour.choosers import read_choosers
from perceptlab.lab.preference.pictures.settings import Columns


def read_ratings(
    source: TableSource | Path, pictures: PictureNames, columns: Columns
) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each rating, in the form of choices, and the notes on reading them.

    The columns are `set`, `chooser`, `image` and `y`, the rating. One rater's ratings are one set.
    """
    schema = Schema(
        name_columns=["image", "rater"],
        number_columns=["rating"],
        required=["image", "rating"],
        headers=columns.model_dump(),
        setting="cost.columns",
        who="rater",
        trial_columns=["image"],
        wide=Wide("image", "rating", pictures),
    )
    table = read_table(source, schema)
    table.leave_out_unnamed("image")
    table.leave_out_missing("rating")
    leave_out_totals(table, table.positions["image"], is_picture=pictures.matches)
    ratings = pd.DataFrame(
        {
            "chooser": read_choosers(table, "rater"),
            "image": pictures.read_codes(table, "image"),
            "y": table.parse_numbers(table.text("rating"), "rating"),
        }
    )
    is_only_rating = ~ratings["chooser"].duplicated(keep=False)
    if is_only_rating.all():
        ratings["chooser"] = ""  # Then no two ratings share a rater's scale or taste.
    else:
        table.leave_out(
            is_only_rating, "the rater's only rating, which cannot be told from their generosity"
        )
        ratings = ratings[~is_only_rating]
    notes = table.finish(f"{len(ratings):,} ratings of {ratings['image'].nunique():,} pictures")

    ratings.insert(0, "set", ratings.groupby("chooser").ngroup())
    ratings = ratings.sort_values(["set", "image", "y"])
    names = pictures.names[ratings["image"].astype(int)]
    return ratings.assign(image=names), notes
