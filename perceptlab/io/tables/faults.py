"""Put the faults in a table's rows into a message that fits on a screen."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from perceptlab.base.errors import list_some, shorten
from perceptlab.io.tables.origins import Origins

_PROBLEMS_SHOWN = 8
_ROWS_SHOWN = 6  # for each problem
_PROBLEM_CHARACTERS = 300
_CHARACTERS_SHOWN = 1500  # No further problem is added after this many.


class Fault(NamedTuple):
    row: int
    problem: str


def _describe_place(rows: list[int], origins: Origins) -> str:
    """The rows in the first file that has any, and a count of the other files."""
    rows_by_file: dict[Path, list[int]] = defaultdict(list)
    for row in rows:
        rows_by_file[origins.file_of(row)].append(row)
    file, file_rows = next(iter(rows_by_file.items()))
    noun = "rows" if len(file_rows) > 1 else "row"
    place = f"{file}, {noun} {list_some(map(origins.in_file, file_rows), _ROWS_SHOWN)}"
    if len(rows_by_file) > 1:
        place += f", and {len(rows_by_file) - 1:,} more of the files"
    return place


def describe_faults(faults: Collection[Fault], origins: Origins) -> list[str]:
    """A line for each of the first problems, with the rows that have it."""
    rows_by_problem = defaultdict(list)
    for fault in sorted(set(faults)):
        rows_by_problem[fault.problem].append(fault.row)
    lines: list[str] = []
    for problem, rows in rows_by_problem.items():
        if len(lines) == _PROBLEMS_SHOWN or sum(map(len, lines)) > _CHARACTERS_SHOWN:
            return [*lines, f"And {len(rows_by_problem) - len(lines):,} more faults."]
        wording = shorten(" ".join(problem.splitlines()), _PROBLEM_CHARACTERS)
        lines.append(f"{_describe_place(rows, origins)}: {wording}")
    return lines
