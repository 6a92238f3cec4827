"""Where each claim's marks lie in the figure of all claims, as percentages of its track."""

import math
from collections.abc import Iterable

from perceptlab.report.findings import Claim

_MARGIN = 5  # at each end of a track, in percent
_SCALE_WIDTH = 100 - 2 * _MARGIN


def mark_positions(claim: Claim, all_claims: Iterable[Claim]) -> dict[str, float]:
    """The position of each of a claim's marks, by name.

    Those of `all_claims` that have the same measure share a scale, which takes in 0.
    """
    on_scale = [0.0]
    for other in all_claims:
        if other["measure"] == claim["measure"]:
            on_scale += _marks(other).values()
    lowest = min(on_scale)
    span = (max(on_scale) - lowest) or 1
    return {
        name: round(_MARGIN + _SCALE_WIDTH * (value - lowest) / span, 1)
        for name, value in _marks(claim).items()
    }


def _marks(claim: Claim) -> dict[str, float]:
    """The values that a claim's track shows, without those that are missing or infinite."""
    is_judged_against_published = claim["rule"].startswith("within")
    reference_name = "published" if is_judged_against_published else "reference"
    marks = {
        "measured": claim["measured"],
        "low": claim["low"],
        "high": claim["high"],
        "zone_low": claim["zone_low"],
        "zone_high": claim["zone_high"],
        reference_name: claim["reference"],
    }
    return {name: value for name, value in marks.items() if math.isfinite(value)}
