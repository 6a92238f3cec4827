import _job  # noqa: F401

from pathlib import Path
from typing import Any

from perceptlab.report.cleaning import remove_unused

snakemake: Any

freed = remove_unused(set(snakemake.params.keys_in_use))
print(text := f"Freed {freed / 1e6:,.0f} MB that this config does not use.")
Path(snakemake.log[0]).write_text(f"{text}\n")
