"""Copy one file to results/."""

import _job  # noqa: F401

from pathlib import Path
from typing import Any

from perceptlab.planning.results.publishing import publish_one

snakemake: Any

publish_one(
    Path(snakemake.input.source),
    Path(snakemake.output.published),
    [Path(file) for file in snakemake.input.record],
)
