"""What people and animals did: the participants table and the choices table."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

from perceptlab.common import Settings, some, suggest
from perceptlab.tables.reader import Row, Table

_SUMMARIES = ("total", "sum", "mean", "average", "median", "stdev")


def read_participants(
    path: Path, scales: Settings, experience_range: list[float]
) -> list[dict[str, Any]]:
    """Each person's id, experience, and cfmt (and vet, if the table has it) as a proportion."""
    table = Table(path, ["id", "cfmt", "experience"])
    tests: list[str] = [name for name in ("cfmt", "vet") if name in table.columns]
    low, high = experience_range
    people: list[dict[str, Any]] = []
    first_seen: dict[str, int] = {}
    for row in table:
        if (name := row.text("id")).casefold().rstrip(":") in _SUMMARIES:
            raise row.fault(f"'{name}' looks like a summary and not a person. Remove the row.")
        experience = row.number("experience")
        if (line := first_seen.setdefault(name.casefold(), row.line)) != row.line:
            raise row.fault(f"the id '{name}' is also in row {line}. Give each person their own.")
        if not low <= experience <= high:
            raise row.fault(
                f"experience is {experience:g}, outside {low:g} to {high:g}. Correct it, or "
                "state your scale in expertise.mapping.experience_range."
            )
        scores = {test: _proportion(row, test, scales[f"{test}_out_of"]) for test in tests}
        people.append({"id": name, "experience": experience, **scores})
    return people


def _proportion(row: Row, test: str, out_of: float | None) -> float:
    text, key = row.text(test), f"expertise.scales.{test}_out_of"
    if text.endswith("%"):
        value, out_of = row.parse(text[:-1].strip(), test), 100
    else:
        value = row.number(test)
    if out_of is None and value > 1:
        raise row.fault(
            f"{test} is {text}, which could be a percentage or a count of trials. Set {key} to "
            "100 for percentages, or to the number of trials (72 in the CFMT)."
        )
    if out_of and out_of > 1 and 0 < value < 1:
        raise row.fault(f"{test} is {text}, a proportion, but {key} is {out_of:g}. Use one scale.")
    if not 0 <= value <= (out_of or 1):
        raise row.fault(f"{test} is {text}, outside 0 to {out_of or 1:g}. Correct it, or {key}.")
    return round(value / (out_of or 1), 12)


def read_choices(path: Path, pictures: Iterable[str], folder: str) -> list[dict[str, Any]]:
    """Each row's two pictures, by their full names in `pictures`, and how often each was chosen."""
    known = set(pictures)
    spellings = defaultdict(set)
    for name in known:
        file = PurePosixPath(name.casefold())
        for spelling in (file, file.with_suffix(""), file.name, file.stem):
            spellings[str(spelling)].add(name)

    def picture(row: Row, column: str) -> str:
        text = unicodedata.normalize("NFC", row.text(column).replace("\\", "/"))
        # The table may also spell out the path to `folder`, which holds the pictures.
        short = text.casefold().removeprefix("./")
        below = f"/{short}".rpartition(f"/{folder.casefold()}/")[2]
        fits = {text} & known or spellings.get(short) or spellings.get(below)
        if not fits:
            raise row.fault(f"'{text}' is not a picture in cost.images. {suggest(text, known)}")
        if len(fits) > 1:
            raise row.fault(f"'{text}' could be {some(sorted(fits))}. Write it in full.")
        return next(iter(fits))

    trials = []
    for row in Table(path, ["image_a", "image_b", "chose_a", "chose_b"]):
        names = {column: picture(row, column) for column in ("image_a", "image_b")}
        counts = {column: row.count(column) for column in ("chose_a", "chose_b")}
        if names["image_a"] == names["image_b"]:
            raise row.fault("both pictures are the same. Correct one, or remove the row.")
        if not any(counts.values()):
            raise row.fault("neither picture was chosen. Correct the counts, or remove the row.")
        trials.append({**names, **counts})
    return trials
