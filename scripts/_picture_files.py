"""Read the files of a job's batch of pictures, from their folder or their archive."""

from _job import Job

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from perceptlab.io.images import files
from perceptlab.lab.preference.pictures.decoding import Batch, ReadFile


@contextmanager
def open_batch(job: Job) -> Iterator[tuple[Batch, ReadFile]]:
    archive, batch = job.setting("files", tuple[Path | None, dict[str, tuple[str, str]]])
    with ExitStack() as stack:
        members = stack.enter_context(files.open_archive(archive)) if archive else {}

        def read_file(name: str) -> bytes:
            job.has_read([archive or Path(name)])
            return members[name]() if archive else files.read_file(Path(name))

        yield batch, read_file
