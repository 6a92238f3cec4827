"""Decode a batch of the user's pictures, from their folder or their archive."""

from _job import Job

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from perceptlab.io import arrays
from perceptlab.io.images import files
from perceptlab.lab.preference.pictures.decoding import decode_batch
from perceptlab.lab.preference.pictures.settings import Seeing

snakemake: Any

with Job(snakemake) as job:
    archive, batch = job.setting("files", tuple[Path | None, dict[str, tuple[str, str]]])
    seeing = job.setting("seeing", Seeing)

    with ExitStack() as stack:
        members = stack.enter_context(files.open_archive(archive)) if archive else {}

        def read_file(name: str) -> bytes:
            job.has_read([archive or Path(name)])
            return members[name]() if archive else files.read_file(Path(name))

        arrays.save(job.output["pictures"], decode_batch(batch, read_file, seeing))
