"""A header and the cells below it, as they come from a file of any format."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from perceptlab.base import limits
from perceptlab.base.errors import InputError


class Grid(NamedTuple):
    header: list[str]  # as typed, and as long as the row was
    cells: pd.DataFrame  # by row number and column position, perhaps with more columns than headers
    rows_above: int = 0  # above the header; -1 if the header is not a row of the file
    separator: str = ""  # empty unless the file is text
    header_is_quoted: bool = False  # whether it starts with a quotation mark, as R writes it
    encoding: str = "utf-8"

    @property
    def has_surplus_cells(self) -> bool:
        """Whether the rows of a text file may go on beyond a header that has no empty end."""
        return bool(self.separator and self.cells.shape[1] > len(self.header) and self.header[-1])


def check_row_count(path: Path, row_count: int) -> None:
    if row_count > limits.TABLE_ROWS:
        raise InputError(
            f"{path} is over the limit of {limits.TABLE_ROWS:,} rows. Split the table."
        )
