"""A target's tables, as the page's sentences ask for them."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.io.tables import frames

Claim = dict[str, Any]


class Findings:
    """`sources` has each file in work/, by its place under results/."""

    def __init__(self, sources: Mapping[Path, Path]) -> None:
        self.sources = sources
        judged = (place for place in sources if place.name.endswith("claims.csv"))
        self.claims: list[Claim] = [
            row | {"folder": place.parent}
            for place in judged
            for row in self.table(place).to_dict("records")
        ]

    def has(self, place: str) -> bool:
        return Path(place) in self.sources

    def table(self, place: str | Path) -> pd.DataFrame:
        return frames.read(self.sources[Path(place)])

    def claim(self, name: str) -> Claim:
        return next((row for row in self.claims if row["name"] == name), {})

    def starting(self, prefix: str) -> dict[str, Claim]:
        """The main claims whose names start so, by the rest of their names."""
        own = (row for row in self.claims if row["primary"] and row["name"].startswith(prefix))
        return {row["name"].removeprefix(prefix): row for row in own}


Answer = Callable[[Findings], str]


def listed(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def worded(claim: Claim, holds: str, fails: str, otherwise: str) -> str:
    return {"holds": holds, "fails": fails}.get(claim["verdict"], otherwise)


def by_verdict(
    claims: Mapping[str, Claim],
    holds: str = "holds",
    fails: str = "fails",
    unsettled: str = "is not settled",
) -> str:
    """Such as "holds for cars, and fails for leaves"."""
    phrases = {
        "holds": holds,
        "fails": fails,
        "depends": f"{holds} under only some readings of the method",
        "inconclusive": unsettled,
    }
    named = {v: [name for name, row in claims.items() if row["verdict"] == v] for v in phrases}
    return ", and ".join(f"{phrases[v]} for {listed(own)}" for v, own in named.items() if own)


def interval(row: Mapping[str, Any], form: str = ".2f") -> str:
    ends = f" ({row['low']:{form}} to {row['high']:{form}})" if pd.notna(row["low"]) else ""
    return f"{row['measured']:{form}}{ends}" if pd.notna(row["measured"]) else "not known"
