from _job import Job

from typing import Any

import pandas as pd
import yaml

from perceptlab.base.digests import sha256
from perceptlab.io.tables import writer

snakemake: Any

with Job(snakemake) as job:
    config = job.setting("config", dict[str, Any])
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)
    job.output["config"].write_text(text, "utf-8")
    versions, checksums = (job.setting(name, dict[str, str]) for name in ("versions", "checksums"))
    for url, archive in zip(
        job.setting("urls", list[str]), job.inputs.get("archives", []), strict=True
    ):
        checksums[url] = sha256(archive)
    writer.write(
        job.output["versions"], pd.DataFrame(versions.items(), columns=["package", "version"])
    )
    writer.write(
        job.output["inputs"], pd.DataFrame(checksums.items(), columns=["name", "checksum"])
    )
