"""Read a lab's trial list."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from string import ascii_lowercase

import pandas as pd

from perceptlab.base.errors import InputError, suggest
from perceptlab.io.tables.cells import is_missing_name
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.manifest_columns import read_paths, without_shared_folder
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.io.tables.table import Table
from perceptlab.lab.recognition.trials.design import (
    DIFFERENT,
    SAME,
    Picture,
    Task,
    Trial,
    TrialList,
    Viewing,
)
from perceptlab.lab.recognition.trials.finding import PictureFinder
from perceptlab.lab.recognition.trials.settings import TrialSource

_PATH_COLUMNS = (
    *(f"{kind}_{letter}" for kind in ("image", "mask") for letter in ascii_lowercase),
    "study",
    "mask_study",
)
_TASKS_IN_WORDS = {"memory": "memory", "odd_one_out": "odd one out", "matching": "matching"}

Row = Mapping[str, str]
_Shown = tuple[str, str]  # a picture's file, and its mask's or nothing


def read_trial_list(source: TrialSource, datasets: Mapping[str, Viewing]) -> TrialList:
    """The trials, their conditions and their pictures. The first of `datasets` is the default."""
    factors = {f"factor {header}": header for header in source.factors or []}
    schema = Schema(
        name_columns=["trial", "answer", "dataset", "condition", *_PATH_COLUMNS, *factors],
        required=["trial", "image_a", "image_b", "answer"],
        headers=factors,
        setting="expertise.trials.factors, if it is a factor",
    )
    table = read_table(source, schema)
    if factors:
        table.forget_column("condition")
    elif table.has_column("condition"):
        factors = {"condition": "condition"}
    _check_names(table)
    levels = {header: _read_levels(table, name) for name, header in factors.items()}

    reader = _RowReader(datasets)
    trials = {}
    for label, row in _rows(table).items():
        try:
            trials[label] = reader.read(row, table.file_of(label).parent)
        except InputError as fault:
            table.add_fault([label], str(fault))
    table.check()
    _check_both_answers(table, trials)

    tasks = Counter(trial.task for trial in trials.values())
    counts = ", ".join(f"{count:,} of {_TASKS_IN_WORDS[task]}" for task, count in tasks.items())
    notes = table.finish(f"{len(trials):,} trials: {counts}")
    return TrialList(list(trials.values()), levels, reader.pictures(), notes)


def _rows(table: Table) -> dict[int, Row]:
    columns = {name: table.text(name) for name in ("trial", "dataset")}
    for name in filter(table.has_column, ["answer", *_PATH_COLUMNS]):
        columns[name] = read_paths(table, name)
    rows: dict[int, Row] = pd.DataFrame(columns).to_dict("index")
    return rows


def _check_names(table: Table) -> None:
    names = table.text("trial")
    is_unnamed = is_missing_name(names)
    table.add_fault(names.index[is_unnamed], "trial is empty. Give each trial a name or a number.")
    table.add_fault(
        names.index[names.duplicated() & ~is_unnamed],
        "the trial '" + names + "' is listed twice. Give each row a name of its own.",
    )


def _read_levels(table: Table, column: str) -> list[str]:
    """Each row's level of a factor, as it was first spelt."""
    levels = table.text(column)
    table.add_fault(
        levels.index[levels == ""],
        f"{table.header_of(column)} is empty. Fill it in, or leave the row out with `where`.",
    )
    return list(levels.groupby(levels.str.casefold()).transform("first"))


def _check_both_answers(table: Table, trials: Mapping[int, Trial]) -> None:
    """With one answer, a criterion that gives it as often as the list does would never err."""
    first_rows: dict[str, dict[str, int]] = defaultdict(dict)
    for label, trial in trials.items():
        if trial.task == "matching":
            first_rows[trial.dataset].setdefault(trial.answer, label)
    for dataset, by_answer in first_rows.items():
        if len(by_answer) == 1:
            table.add_fault(
                list(by_answer.values()),
                f"every pair of '{dataset}' is `{min(by_answer)}`, so no criterion can be set. "
                "List both `same` and `different` pairs.",
            )


class _RowReader:
    """Turns rows into trials, and numbers the pictures of each data set as it meets them."""

    def __init__(self, datasets: Mapping[str, Viewing]) -> None:
        self._datasets = datasets
        self._finders: dict[Path, PictureFinder] = {}
        self._places: dict[str, dict[_Shown, int]] = defaultdict(dict)

    def read(self, row: Row, folder: Path) -> Trial:
        finder = self._finders.setdefault(folder, PictureFinder(folder))
        dataset = self._dataset(row["dataset"])
        options = _find_options(row, finder)
        studied = _find_studied(row, finder)
        if self._datasets[dataset].needs_masks:
            _require_masks(dataset, options, studied)

        task = _task(row["answer"], len(options), bool(studied))
        letters = list(options)
        if task != "matching":
            right = _right_letter(row, options)
            letters = [right, *(letter for letter in letters if letter != right)]
        return Trial(
            name=row["trial"],
            task=task,
            dataset=dataset,
            options=tuple(self._place(dataset, options[letter]) for letter in letters),
            studied=tuple(self._place(dataset, shown) for shown in studied),
            answer=row["answer"].lower() if task == "matching" else "",
        )

    def pictures(self) -> dict[str, list[Picture]]:
        by_dataset = {}
        for dataset, places in self._places.items():
            # A name shows no folder that all the pictures share, since that may name the user.
            paths = pd.Series([os.path.abspath(file) for file, _ in places])
            names = without_shared_folder(paths)
            by_dataset[dataset] = [
                Picture(name, *shown) for name, shown in zip(names, places, strict=True)
            ]
        return by_dataset

    def _place(self, dataset: str, shown: _Shown) -> int:
        places = self._places[dataset]
        return places.setdefault(shown, len(places))

    def _dataset(self, cell: str) -> str:
        name = cell or next(iter(self._datasets))
        if name not in self._datasets:
            hint = suggest(name, self._datasets)
            raise InputError(f"dataset is '{name}', which the networks do not learn. {hint}")
        if not self._datasets[name].takes_pictures:
            raise InputError(
                f"'{name}' is a set of features, so its networks cannot see pictures. Name a set "
                "of pictures in the column `dataset`."
            )
        return name


def _find_options(row: Row, finder: PictureFinder) -> dict[str, _Shown]:
    """By their columns' letters."""
    options = {}
    for letter in ascii_lowercase:
        if picture := row.get(f"image_{letter}"):
            mask = row.get(f"mask_{letter}")
            options[letter] = finder.file(picture), finder.file(mask) if mask else ""
    return options


def _find_studied(row: Row, finder: PictureFinder) -> list[_Shown]:
    """Masks go with the pictures in order or, from a folder, by their names."""
    pictures = finder.several_files(row.get("study", ""))
    masks = finder.several_files(row.get("mask_study", ""))
    if not masks:
        return [(picture, "") for picture in pictures]
    if finder.is_folder(row["mask_study"]):
        by_stem = defaultdict(list)
        for mask in masks:
            by_stem[Path(mask).stem].append(mask)
        namesakes = [by_stem[Path(picture).stem] for picture in pictures]
        masks = [files[0] for files in namesakes if len(files) == 1]
    if len(masks) != len(pictures):
        raise InputError(
            "mask_study needs one mask for each studied picture. List them in the same order, or "
            "give a folder in which each has its picture's name."
        )
    return list(zip(pictures, masks, strict=True))


def _require_masks(dataset: str, options: Mapping[str, _Shown], studied: list[_Shown]) -> None:
    columns = [f"mask_{letter}" for letter, (_, mask) in options.items() if not mask]
    if not all(mask for _, mask in studied):
        columns.append("mask_study")
    if columns:
        raise InputError(
            f"'{dataset}' was learnt with masks, and its networks would only guess without them. "
            f"Give masks in {', '.join(columns)}."
        )


def _task(answer: str, option_count: int, has_study: bool) -> Task:
    if not answer:
        raise InputError("answer is empty. Fill it in, or leave the row out with `where`.")
    if option_count < 2:
        raise InputError("a trial needs two pictures or more. Fill in image_a and image_b.")
    if answer.lower() in (SAME, DIFFERENT):
        if option_count > 2 or has_study:
            raise InputError(
                f"the answer `{answer}` is for just two pictures, with no `study`. Name the right "
                "picture, or remove the others."
            )
        return "matching"
    if has_study:
        return "memory"
    if option_count == 2:
        raise InputError(
            f"answer is '{answer}', but two pictures with no `study` are `same` or `different`. "
            "Write one of those, translate it with `recode`, or add what was studied."
        )
    return "odd_one_out"


def _right_letter(row: Row, options: Mapping[str, _Shown]) -> str:
    """The answer may be a picture, its column, or that column's letter."""
    answer = row["answer"]
    cells = {letter: row[f"image_{letter}"] for letter in options}
    files = {file for file, _ in options.values()}
    named = PictureNames(cells.values()).matches(answer) or PictureNames(files).matches(answer)
    letters = {letter for letter in options if named & {cells[letter], options[letter][0]}}
    letters |= {canonical(answer).removeprefix("image_")} & options.keys()
    if not letters:
        raise InputError(
            f"answer is '{answer}', which is none of this row's pictures. Write the picture or "
            "its column's letter, or translate it with `recode`."
        )
    if len(letters) > 1:
        columns = " or ".join(f"image_{letter}" for letter in sorted(letters))
        raise InputError(f"the answer '{answer}' could be {columns}. Write that column's header.")
    return letters.pop()
