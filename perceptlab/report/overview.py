"""Where each claim's marks lie in the figure of all claims, as percentages of its track."""

import math
from typing import Any

from perceptlab.report.findings import Claim


def _finite(claim: Claim) -> dict[str, float]:
    names = "measured", "low", "high", "reference", "zone_low", "zone_high"
    marks = {name: claim[name] for name in names}
    if claim["rule"].startswith("within"):  # It is judged against the published value.
        marks["published"] = marks.pop("reference")
    return {name: value for name, value in marks.items() if math.isfinite(value)}


def placed(claims: list[Claim]) -> list[dict[str, Any]]:
    """Claims with one measure share a scale, which takes in 0."""
    rows = []
    for claim in claims:
        alike = (own for own in claims if own["measure"] == claim["measure"])
        values = [0, *(value for own in alike for value in _finite(own).values())]
        low, span = min(values), (max(values) - min(values)) or 1
        at = {
            name: round(5 + 90 * (value - low) / span, 1) for name, value in _finite(claim).items()
        }
        rows.append(claim | {"at": at})
    return rows
