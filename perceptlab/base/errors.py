"""The error for bad input, and words for its messages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MOST_LISTED = 20
_MOST_NEAREST = 6
_ITEM_CHARACTERS = 120
# What fits on a screen.
_LINE_CHARACTERS = 900
_MESSAGE_CHARACTERS = 3000
_MESSAGE_LINES = 30


def shorten(text: str, most: int) -> str:
    """Text of at most this length. Its middle goes, since the cause is first and the fix last."""
    if len(text) <= most:
        return text
    kept = (most - 1) // 2
    return f"{text[:kept]}…{text[-kept:]}"


def _fit_on_screen(message: str) -> str:
    lines = [shorten(line, _LINE_CHARACTERS) for line in message.split("\n")]
    shown = lines[:_MESSAGE_LINES]
    while sum(map(len, shown)) > _MESSAGE_CHARACTERS:
        shown.pop()
    if len(shown) + 1 >= len(lines):
        return "\n".join(lines)
    return "\n".join([*shown, f"And {len(lines) - len(shown):,} more lines."])


class InputError(ValueError):
    """A fault in the user's files, arguments or config. The message names the cause and the fix.

    Examples
    --------
    >>> from perceptlab.api import InputError, load_networks
    >>> try:
    ...     load_networks(3)
    ... except InputError as error:
    ...     print(error)
    Expected the path of a run's folder, not int.
    """

    def __init__(self, message: str) -> None:
        super().__init__(_fit_on_screen(message))


@contextmanager
def prefix_errors(name: object) -> Iterator[None]:
    """Start the message of any InputError with the name of what it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name} {error}") from None


def suggest(word: str, options: Iterable[str]) -> str:
    """A sentence that offers the nearest of `options`, or lists them."""
    candidates = sorted(options)
    if matches := get_close_matches(word.lower(), candidates, n=1):
        return f"Did you mean '{matches[0]}'?"
    return f"Choose from: {list_some(candidates, _MOST_LISTED)}."


def suggest_nearest(word: str, options: Iterable[str]) -> str:
    """A sentence that lists the few nearest of very many `options`."""
    word = word.lower()
    candidates = list(options)
    containing_word = [option for option in candidates if word in option]
    if len(containing_word) > 1:
        candidates = containing_word
    matches = get_close_matches(word, candidates, n=_MOST_NEAREST, cutoff=0)
    return f"The nearest are: {', '.join(matches)}."


def list_some(items: Iterable[object], most: int = 5) -> str:
    """The first few items as text, with a count of the rest."""
    names = [str(item) for item in items]
    text = ", ".join(shorten(name, _ITEM_CHARACTERS) for name in names[:most])
    if len(names) > most:
        text += f" and {len(names) - most} more"
    return text
