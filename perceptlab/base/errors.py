"""The error for bad input, and words for its messages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in the user's files or config. The message names the cause and the fix."""


@contextmanager
def about(name: object) -> Iterator[None]:
    """Start the message of any InputError with the name of what it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name} {error}") from None


def suggest(word: str, options: Iterable[str]) -> str:
    """A sentence that offers the nearest of `options`, or lists them."""
    known = sorted(options)
    if close := get_close_matches(word.lower(), known, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {some(known, 20)}."


def nearest(word: str, options: Iterable[str]) -> str:
    """A sentence that lists the few nearest of very many `options`."""
    known = list(options)
    holding = [own for own in known if word.lower() in own]
    close = get_close_matches(word.lower(), holding if len(holding) > 1 else known, n=6, cutoff=0)
    return f"The nearest are: {', '.join(close)}."


def some(items: Iterable[object], most: int = 5) -> str:
    """The first few items as text, with a count of the rest."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
