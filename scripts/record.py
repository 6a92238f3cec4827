"""Write down a target's config, package versions and input checksums."""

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

    versions = job.setting("versions", dict[str, str])
    table = pd.DataFrame(versions.items(), columns=["package", "version"])
    writer.write(job.output["versions"], table)

    checksums = job.setting("checksums", dict[str, str])
    urls = job.setting("urls", list[str])
    for url, archive in zip(urls, job.inputs.get("archives", []), strict=True):
        checksums[url] = sha256(archive)
    table = pd.DataFrame(checksums.items(), columns=["name", "checksum"])
    writer.write(job.output["inputs"], table)
