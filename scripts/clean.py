"""Free the files of work/ that this config does not use."""

import _job  # noqa: F401

import sys
from pathlib import Path
from typing import Any

from perceptlab.planning.cleaning import remove_unused

snakemake: Any

if any(Path(".snakemake/locks").glob("*.lock")):  # With no files, this rule takes none itself.
    sys.exit("Error: another run is going on here. Run `clean` alone, after --unlock if it died.")
freed = remove_unused(snakemake.params.rule_folders, set(snakemake.params.keys_in_use))
text = f"Freed {freed / 1e6:,.0f} MB that this config does not use."
print(text)
Path(snakemake.log[0]).write_text(f"{text}\n")
