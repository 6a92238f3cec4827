"""Where each row of a table came from.

A row's *label* is its index among the table's cells. In a table of one file, that is the row's
number. The label's higher digits count the files, and then the columns of a wide table.
"""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from perceptlab.io.tables.files import short_names

_LABELS_PER_FILE = 10_000_000  # more than a file may have rows


class Origins:
    def __init__(self, files: Sequence[Path]) -> None:
        self.files = list(files)
        self.file_names = short_names(self.files)
        self.stacked_headers: list[str] = []  # of a wide table's columns, once they are rows
        self.labels_per_column = _LABELS_PER_FILE * len(files)

    @property
    def has_many_files(self) -> bool:
        return len(self.files) > 1

    def labels(self, file_number: int, row_numbers: pd.Index) -> pd.Index:
        return row_numbers + file_number * _LABELS_PER_FILE

    def file_numbers(self, labels: pd.Index) -> pd.Index:
        return labels % self.labels_per_column // _LABELS_PER_FILE

    def _file_number(self, label: int) -> int:
        return label % self.labels_per_column // _LABELS_PER_FILE

    def file_of(self, label: int) -> Path:
        return self.files[self._file_number(label)]

    def in_file(self, label: int) -> str:
        """The row's number, with its column if the table was wide."""
        number = label % _LABELS_PER_FILE
        if self.stacked_headers:
            return f"{number} ({self.stacked_headers[label // self.labels_per_column]})"
        return str(number)

    def in_table(self, label: int) -> str:
        """The same with the file's name, if there are several: "5 of ann.csv"."""
        if self.has_many_files:
            return f"{self.in_file(label)} of {self.file_names[self._file_number(label)]}"
        return self.in_file(label)
