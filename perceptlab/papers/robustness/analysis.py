"""Each claim across the variants of a config."""

import re

import numpy as np
import pandas as pd

_VERDICTS = ("holds", "inconclusive", "depends", "fails")
_LONGEST_STEM = 60


def analyse(
    claims: list[pd.DataFrame], outcomes: list[pd.DataFrame], values: dict[str, dict[str, str]]
) -> dict[str, pd.DataFrame]:
    """All claims and outcomes under their variants' names, and a count of each claim's verdicts.

    `values` has each variant's value of every varied key, with the configured variant first.
    `claims` and `outcomes` each have the same number of tables for each variant in turn.
    """
    variants = _stack(claims, list(values))
    # A variant that moves none of a claim's numbers is no further test of that claim.
    variants = variants.drop_duplicates(["name", "measured", "low", "high", "verdict"])
    variants = variants[["variant", *variants.columns.drop("variant")]]
    return {
        "variants": variants,
        "summary": _summarise(variants),
        "outcomes": _outcomes_by_setting(outcomes, values),
    }


def figure_stem(number: int, name: str) -> str:
    """A file name with no suffix. `name` may hold a data set's, which need not suit a file."""
    safe_name = re.sub("[^a-z0-9]+", "_", name.lower())
    return f"{number:02}_{safe_name[:_LONGEST_STEM]}"


def _stack(tables: list[pd.DataFrame], variant_names: list[str]) -> pd.DataFrame:
    """One table with the column `variant`, from equally many tables for each variant in turn."""
    names = np.repeat(variant_names, len(tables) // len(variant_names))
    return pd.concat(table.assign(variant=name) for name, table in zip(names, tables, strict=True))


def _summarise(variants: pd.DataFrame) -> pd.DataFrame:
    """A row for each primary claim that has a verdict."""
    judged = variants[variants["primary"] & (variants["verdict"] != "")]
    rows = []
    for number, (name, claim) in enumerate(judged.groupby("name", sort=False), start=1):
        first = claim.iloc[0]
        # Some claims are made only under a variant.
        is_configured = first["variant"] == variants["variant"].iloc[0]
        verdicts = list(claim["verdict"])
        rows.append(
            {
                **first[["study", "claim", "data", "measure"]],
                "as_configured": first["verdict"] if is_configured else "",
                **{verdict: verdicts.count(verdict) for verdict in _VERDICTS},
                "smallest": claim["measured"].min(),
                "largest": claim["measured"].max(),
                "name": name,
                "figure": f"curves/{figure_stem(number, str(name))}.png",
            }
        )
    return pd.DataFrame(rows)


def _outcomes_by_setting(
    outcomes: list[pd.DataFrame], values: dict[str, dict[str, str]]
) -> pd.DataFrame:
    """The outcomes, with a column for each varied key. It is numeric where all its values are."""
    settings = pd.DataFrame(list(values.values()), index=list(values))
    for key in settings.columns:
        numbers = pd.to_numeric(settings[key], errors="coerce")
        if numbers.notna().all():
            settings[key] = numbers
    table = _stack(outcomes, list(values)).join(settings, on="variant")
    return table[[*settings.columns, "outcome", "value", "low", "high", "variant", "title"]]
