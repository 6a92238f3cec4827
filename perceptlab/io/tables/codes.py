"""What the user's settings say that cells mean, and the codes that they may have left unsaid."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from perceptlab.io.tables.cells import MISSING_VALUES, NUMBER, per_spelling

NEGATIVE_CODES = (-9, -99, -999, -9999)
_USUAL_CODES = (*NEGATIVE_CODES, 99, 999, 9999)
_TRUTH_VALUES = {"true": "1", "yes": "1", "on": "1", "false": "0", "no": "0", "off": "0"}
_PLAIN_NUMBER = re.compile(NUMBER)
_LEADING_ZERO = re.compile(r"0\d+")
_MOST_EXACT_DIGITS = 15  # A longer number is an id, which a float would round.
_NUMBER_WITH_WORDS = rf"(?s)^({NUMBER})\s*(?:\([^\W\d]\D*\)|[-\N{{EN DASH}}=:]\s*[^\W\d]\D*)$"


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    return " ".join(plain.casefold().split())


def _as_number(text: str) -> str:
    if len(text) > _MOST_EXACT_DIGITS or not _PLAIN_NUMBER.fullmatch(text):
        return text
    return repr(float(text.replace(",", ".")))


def _meaning(text: str) -> str:
    """The same for 1 and 1.0, or Yes and yes, but not for 7 and 007."""
    folded = _fold(text)
    return folded if _LEADING_ZERO.fullmatch(folded) else _as_number(folded)


def _loose_meaning(text: str) -> str:
    """The same for all that a config's parser may confuse: 7 and 007, or yes, TRUE and 1."""
    folded = _fold(text)
    return _as_number(_TRUTH_VALUES.get(folded, folded))


class Spellings:
    """The different cells of a column, among which a value from the config can be looked up."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._by_meaning = defaultdict(list)
        self._by_loose_meaning = defaultdict(list)
        for cell in cells:
            self._by_meaning[_meaning(cell)].append(cell)
            self._by_loose_meaning[_loose_meaning(cell)].append(cell)

    def matching(self, *values: str) -> list[str]:
        """The cells that these values stand for. An empty value stands for any missing one."""
        cells = []
        for value in values:
            if value:
                closest = self._by_meaning.get(_meaning(value))
                cells += closest or self._by_loose_meaning.get(_loose_meaning(value), [])
            else:
                for mark in MISSING_VALUES:
                    cells += self._by_meaning.get(mark, [])
        return cells


def is_among(cells: pd.Series, values: Iterable[str]) -> pd.Series:
    """Which cells hold one of these values from the config."""
    return cells.isin(Spellings(cells.unique()).matching(*values))


def recoded(cells: pd.Series, recoding: Mapping[str, str]) -> pd.Series:
    """What each cell becomes, or NaN where the recoding does not name it."""
    spellings = Spellings(cells.unique())
    replacements: dict[str, str] = {}
    for old, new in recoding.items():
        replacements |= dict.fromkeys(spellings.matching(old), new)
    return cells.map(replacements | dict(recoding))  # An exact spelling has the last word.


def without_words(cells: pd.Series) -> pd.Series:
    """The 7 of "7 (very much)" or "7 = very much". Other cells stay as they are."""
    return per_spelling(cells, lambda text: text.str.replace(_NUMBER_WITH_WORDS, r"\1", regex=True))


def decoded(
    cells: pd.Series, recoding: Mapping[str, str], missing: Sequence[str], are_numbers: bool
) -> pd.Series:
    """The cells after `recoding`, and empty where they were `missing`.

    Either may name a number with its words or without them.
    """
    plain = without_words(cells) if are_numbers else cells
    result = plain
    if recoding:
        result = recoded(cells, recoding).fillna(recoded(plain, recoding)).fillna(plain).astype(str)
    if missing:
        result = result.mask(is_among(cells, missing) | is_among(plain, missing), "")
    return result


def outlying_codes(values: pd.Series) -> list[int]:
    """The usual missing codes that lie further from the other values than their whole range."""
    is_code = values.isin(_USUAL_CODES)
    low = values[~is_code].min()
    high = values[~is_code].max()
    return [
        int(code)
        for code in sorted(values[is_code].unique())
        if max(low - code, code - high) > high - low
    ]
