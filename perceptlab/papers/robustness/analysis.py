"""Each claim across the variants of a config."""

import re

import numpy as np
import pandas as pd


def _outcomes(outcomes: list[pd.DataFrame], values: dict[str, dict[str, str]]) -> pd.DataFrame:
    """`outcomes` has the same number of tables for each variant in `values` in turn."""
    names = np.repeat(list(values), len(outcomes) // len(values))
    table = pd.concat(own.assign(variant=name) for name, own in zip(names, outcomes, strict=True))
    keys = pd.DataFrame(list(values.values()), list(values))
    for key, texts in keys.items():
        if (numbers := pd.to_numeric(texts, errors="coerce")).notna().all():
            keys[key] = numbers
    return table.join(keys, "variant")[[*keys, "outcome", "value", "low", "high", "variant"]]


def analyse(
    claims: list[pd.DataFrame], outcomes: list[pd.DataFrame], values: dict[str, dict[str, str]]
) -> dict[str, pd.DataFrame]:
    """All claims under their variants' names, and a count of each claim's verdicts.

    `claims` has the same number of tables for each variant in turn.
    """
    named = zip(np.repeat(list(values), len(claims) // len(values)), claims, strict=True)
    variants = pd.concat(table.assign(variant=variant) for variant, table in named)
    # A variant that moves none of a claim's numbers is no further test of that claim.
    variants = variants.drop_duplicates(["name", "measured", "low", "high", "verdict"])
    variants = variants[["variant", *variants.columns.drop("variant")]]
    summary = []
    for number, (name, own) in enumerate(
        variants[variants["primary"] & (variants["verdict"] != "")].groupby("name", sort=False),
        start=1,
    ):
        first, verdicts = own.iloc[0], list(own["verdict"])
        # A claim's name may hold a data set's, which need not suit a file name.
        file = f"{number:02}_{re.sub('[^a-z0-9]+', '_', str(name).lower())[:60]}.png"
        summary.append(
            {
                **first[["study", "claim", "data", "measure"]],
                "as_configured": first["verdict"]
                if first["variant"] == variants["variant"].iloc[0]
                else "",
                **{
                    verdict: verdicts.count(verdict)
                    for verdict in ("holds", "inconclusive", "depends", "fails")
                },
                "smallest": own["measured"].min(),
                "largest": own["measured"].max(),
                "name": name,
                "figure": f"curves/{file}",
            }
        )
    return {
        "variants": variants,
        "summary": pd.DataFrame(summary),
        "outcomes": _outcomes(outcomes, values),
    }
