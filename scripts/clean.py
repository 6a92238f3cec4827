"""Free the files of work/ that this config does not use."""

import _job  # noqa: F401

import sys
from pathlib import Path
from typing import Any

from perceptlab.planning.cleaning import remove_unused

snakemake: Any

log = Path(snakemake.log[0])
if any(Path(".snakemake/locks").glob("*.lock")):  # With no files, this rule takes none itself.
    refusal = "Error: another run is going on here. Run `clean` alone, after --unlock if it died."
    log.write_text(f"{refusal}\n")
    sys.exit(refusal)
freed = remove_unused(snakemake.params.rule_folders, set(snakemake.params.keys_in_use))
text = f"Freed {freed / 1e6:,.0f} MB that this config does not use."
print(text)
log.write_text(f"{text}\n")
