"""The tables of what a pretrained network made of each batch of pictures."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from perceptlab.io import arrays
from perceptlab.lab.preference.pictures.settings import SPARSITY_PREFIX


def _by_checksum(batches: Sequence[Path], part: str) -> pd.DataFrame:
    """A row for each picture. The columns count from 1."""
    rows = {checksum: parts[part] for batch in batches for checksum, parts in arrays.load(batch)}
    table = pd.DataFrame(list(rows.values()), index=list(rows))
    return table.set_axis(table.columns + 1, axis="columns")


def sparsities(batches: Sequence[Path]) -> pd.DataFrame:
    """Each rectified layer's sparsity, by the pictures' checksums."""
    table = _by_checksum(batches, "sparsity")
    return table.rename(columns=lambda layer: f"{SPARSITY_PREFIX}{layer:02}")


def analyse(batches: list[Path], ranking: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The network's last features, for each picture that was ranked."""
    pictures = ranking[["image", "sha256"]].drop_duplicates().sort_values("image")
    features = _by_checksum(batches, "embedding").add_prefix("e")
    return {"embedding": pictures.join(features, on="sha256").drop(columns="sha256")}
