"""Find the pictures that a table names, whether it holds trials or labels."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pandas as pd

from perceptlab.base.errors import list_some, suggest
from perceptlab.io.tables import spellings
from perceptlab.io.tables.cells import is_missing_name
from perceptlab.io.tables.table import Table

_CHARACTERS_SHOWN = 70  # of one cell, in a message
_LONGEST_HINT = 120  # in characters
_WORD_BREAK = re.compile(r"[\s,;!\"“”\[\]]+|[?:.]-")
_PUNCTUATION = ".:?'-*"
_ITEM_BREAK = re.compile(r"\s-\s|:\s")  # A survey puts this between a question and its item.
# A shorter name, or a number, could be in any sentence, as in "on a scale of 1 to 7".
_DISTINCTIVE_NAME = re.compile(r"(?=.*[^\W\d_]).{3,}")


class _Match(NamedTuple):
    names: set[str]
    location: spellings.Location | None = None  # if the cell has folders that the name has not


class _Mention(NamedTuple):
    """A run of words in a text that names a picture."""

    words: range
    phrase: str
    names: set[str]


# By a picture's name: the first cell that put it in each location.
_Locations = dict[str, dict[spellings.Location, str]]


def _quote(cell: str) -> str:
    """A cell for a message. Of a long one, the end is what names the file."""
    line = " ".join(cell.split())
    if len(line) > _CHARACTERS_SHOWN:
        line = "…" + line[-_CHARACTERS_SHOWN:]
    return f"'{line}'"


def _loosen(path: str) -> str:
    return spellings.without_picture_ending(spellings.without_spaces(path))


class PictureNames:
    """The names of the user's pictures, and the ways in which a table may spell them.

    A picture may be typed in any letter case, without its folders or its ending, with further
    folders above, or within an address or a tag. Failing that, spaces and another ending are
    overlooked. A picture's *code* is its position in `names`, which are sorted.

    Parameters
    ----------
    aliases
        By a picture's name, a path with the folders that the name leaves out.
    ids
        By a picture's name, what its manifest also calls it.
    source
        Where the pictures are listed, as messages call it.
    """

    def __init__(
        self,
        names: Iterable[str],
        aliases: Mapping[str, str] | None = None,
        ids: Mapping[str, str] | None = None,
        source: str = "cost.images",
    ) -> None:
        self._paths = {name: name for name in names} | dict(aliases or {})
        self.names = pd.Index(sorted(self._paths))
        self._source = source
        self._name_by_path = {path: name for name, path in self._paths.items()}
        self._names_by_id: dict[str, set[str]] = defaultdict(set)
        for name, identifier in (ids or {}).items():
            self._names_by_id[spellings.fold(identifier)].add(name)
        # A table's columns are read one by one, but its folders must agree across them all.
        self._locations: WeakKeyDictionary[Table, _Locations] = WeakKeyDictionary()

    def matches(self, text: str) -> set[str]:
        """The names of all the pictures that `text` could mean."""
        return self._match(text).names

    def find_within(self, text: str) -> set[str]:
        """The names of all the pictures that a longer text mentions, such as a survey's question.

        A name with its ending counts before one without. A number, or a name of one or two
        letters, counts only as the question's item, as in "Rate from 1 to 7 - 12".
        """
        if names := self.matches(text):
            return names
        mentions = self._mentions(text)
        files = [mention for mention in mentions if spellings.has_picture_ending(mention.phrase)]
        item = _ITEM_BREAK.split(text)[-1].strip()
        if not files and (names := self.matches(item)):
            return names
        mentions = files or mentions
        names = set()
        for mention in mentions:
            # In "wild rose", the picture "rose" is not meant.
            if not any(set(mention.words) < set(other.words) for other in mentions):
                names |= mention.names
        return names

    def read_codes(self, table: Table, column: str) -> pd.Series:
        """The code of each row's picture, or NaN where the cell names none."""
        cells = table.text(column)
        distinct = cells.drop_duplicates()
        matches = {text: self._match(text) for text in distinct[~is_missing_name(distinct)]}
        unknown = [text for text, match in matches.items() if not match.names]
        unclear = [text for text, match in matches.items() if len(match.names) > 1]
        clear = {text: match for text, match in matches.items() if len(match.names) == 1}

        if unknown:
            table.add_fault(cells.index[cells.isin(unknown)], self._describe_unknown(unknown))
        if unclear:
            table.add_fault(cells.index[cells.isin(unclear)], self._describe_unclear(unclear))
        self._check_folders(table, cells, clear)
        codes = {text: self.names.get_loc(min(match.names)) for text, match in clear.items()}
        return cells.map(codes).astype(float)

    # Matching

    @cached_property
    def _names_by_spelling(self) -> dict[str, set[str]]:
        names = defaultdict(set)
        for name, path in self._paths.items():
            parts = spellings.path_parts(path)
            for dropped in range(len(parts)):
                tail = "/".join(parts[dropped:])
                names[tail].add(name)
                names[posixpath.splitext(tail)[0]].add(name)
        return names

    @cached_property
    def _names_by_loose_spelling(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = defaultdict(set)
        for name, path in self._paths.items():
            parts = spellings.path_parts(path)
            for dropped in range(len(parts)):
                names[_loosen("/".join(parts[dropped:]))].add(name)
        return names

    @cached_property
    def _most_words(self) -> int:
        """In a mention. One more than any name has allows for a stray space."""
        known = [*self._paths.values(), *self._names_by_id]
        return 1 + max((len(_WORD_BREAK.split(name)) for name in known), default=0)

    def _match(self, text: str) -> _Match:
        match = self._match_path(text)
        # If one picture's id is another's file name, then either could be meant.
        if names := self._names_by_id.get(spellings.fold(text)):
            return _Match(names | match.names)
        if match.names:
            return match

        matches = [self._match_file(file) for file in spellings.files_in(text)]
        if not matches or not all(match.names for match in matches):
            return _Match(set())
        names = {name for match in matches for name in match.names}
        return _Match(names, matches[0].location)

    def _match_file(self, file: str) -> _Match:
        match = self._match_path(file)
        return match if match.names else self._match_tail(file, loosely=True)

    def _match_path(self, path: str) -> _Match:
        path = path.replace("\\", "/")
        if path in self._name_by_path:
            return _Match({self._name_by_path[path]})
        if path in self._paths:
            return _Match({path})
        return self._match_tail(path, loosely=False)

    def _match_tail(self, path: str, loosely: bool) -> _Match:
        """The pictures that fit the longest end of a path."""
        parts = spellings.path_parts(path)
        for dropped in range(len(parts)):
            tail = "/".join(parts[dropped:])
            if loosely:
                names = self._names_by_loose_spelling.get(_loosen(tail), set())
            else:
                names = self._names_by_spelling.get(tail, set())
            if names and not dropped:
                return _Match(set(names))
            # Folders may be dropped from the front only if the picture's own are all there.
            depth = len(parts) - dropped
            whole = {
                name for name in names if len(spellings.path_parts(self._paths[name])) == depth
            }
            if whole:
                return _Match(whole, spellings.locate(path))
        return _Match(set())

    def _mentions(self, text: str) -> list[_Mention]:
        words = _WORD_BREAK.split(text)
        mentions = []
        for start in range(len(words)):
            for stop in range(start + 1, min(start + self._most_words, len(words)) + 1):
                phrase = " ".join(words[start:stop]).strip(_PUNCTUATION)
                # Brackets may be part of the name, as in "rose (2)", or stand around it.
                for spelling in {phrase, phrase.strip("()")}:
                    if _DISTINCTIVE_NAME.match(spelling) and (names := self.matches(spelling)):
                        mentions.append(_Mention(range(start, stop), spelling, names))
        return mentions

    # Refusing. Each kind of fault takes one line, however many names have it.

    def _describe_unknown(self, cells: list[str]) -> str:
        hint = self._suggest(cells[0])
        if len(cells) == 1:
            return f"{_quote(cells[0])} is not a picture in {self._source}. {hint}"
        return (
            f"{_quote(cells[0])} is not a picture in {self._source}. {hint} The same goes for "
            f"{list_some(map(_quote, cells[1:]), 3)}. Correct the names, or use `recode` to "
            "translate them or `where` to leave their rows out."
        )

    def _describe_unclear(self, cells: list[str]) -> str:
        names = list_some(sorted(self.matches(cells[0])), 3)
        problem = f"{_quote(cells[0])} could be {names}. Write it in full."
        if spellings.fold(cells[0]) in self._names_by_id:
            problem += " If the manifest's `id` is not what names the pictures, rename that column."
        if len(cells) > 1:
            problem += f" The same goes for {list_some(map(_quote, cells[1:]), 3)}."
        return problem

    def _suggest(self, text: str) -> str:
        """A sentence that offers a near name, with its folders only if `text` has some."""
        names = [name if "/" in text else posixpath.basename(name) for name in self.names]
        hint = suggest(text, names)
        return hint if len(hint) <= _LONGEST_HINT else f"It has {list_some(names, 3)}."

    def _check_folders(self, table: Table, cells: pd.Series, matches: dict[str, _Match]) -> None:
        """Refuse two folders that lead to one picture, since they may have held different ones."""
        locations = self._locations.setdefault(table, defaultdict(dict))
        rivals = {}
        for text, match in matches.items():
            if match.location is None:
                continue
            earlier = locations[min(match.names)]
            for location, earlier_text in earlier.items():
                if not location.agrees_with(match.location):
                    rivals[text] = earlier_text
                    break
            else:
                earlier.setdefault(match.location, text)
        if not rivals:
            return
        text, rival = next(iter(rivals.items()))
        table.add_fault(
            cells.index[cells.isin(rivals)],
            f"{_quote(rival)} and {_quote(text)} are in different folders, but both lead to "
            f"{min(matches[text].names)}. If they are different pictures, pick the rows to use "
            "with `where`. If they are the same, spell them alike with `recode`.",
        )
