"""A target's tables and claims, as a page and its sentences ask for them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypedDict

import pandas as pd

from perceptlab.io.tables import frames


class Claim(TypedDict):
    """What a page uses of a row of a claims table, and that table's folder under results/."""

    folder: Path
    name: str
    claim: str
    primary: bool
    verdict: str
    rule: str
    measure: str
    unit: str
    measured: float
    low: float
    high: float
    reference: float
    zone_low: float
    zone_high: float
    published: str
    reason: str
    note: str


class Findings:
    """The results of one target. `sources` has each file in work/, by its place under results/."""

    def __init__(self, sources: Mapping[Path, Path]) -> None:
        self.sources = sources
        self.claims: list[Claim] = []
        for place in sources:
            if place.name.endswith("claims.csv"):
                rows = self.table(place).to_dict("records")
                self.claims += [row | {"folder": place.parent} for row in rows]

    def has(self, place: str) -> bool:
        return Path(place) in self.sources

    def table(self, place: str | Path) -> pd.DataFrame:
        return frames.read(self.sources[Path(place)])

    def has_claim(self, name: str) -> bool:
        return any(claim["name"] == name for claim in self.claims)

    def claim(self, name: str) -> Claim:
        for claim in self.claims:
            if claim["name"] == name:
                return claim
        raise KeyError(name)

    def claims_starting(self, prefix: str) -> dict[str, Claim]:
        """The main claims whose names start with `prefix`, by the rest of their names."""
        return {
            claim["name"].removeprefix(prefix): claim
            for claim in self.claims
            if claim["primary"] and claim["name"].startswith(prefix)
        }


# A function that says in plain words what one experiment found.
Sentence = Callable[[Findings], str]
