"""Read the user's table of choices."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

from perceptlab.errors import some, suggest
from perceptlab.tables.reader import Row, Table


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
