from _job import Job

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from perceptlab.io import arrays
from perceptlab.io.images import files, framing
from perceptlab.io.images.decode import Depth, open_picture
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.masks import open_mask
from perceptlab.lab.preference.pictures.settings import Seeing
from perceptlab.lab.preference.pictures.viewer import planes

snakemake: Any

with Job(snakemake) as job:
    archive, batch = job.setting("files", tuple[Path | None, dict[str, tuple[str, str]]])
    settings = job.setting("seeing", Seeing)
    depth, enough = Depth(settings.bit_depth, "cost.bit_depth"), framing.enough(settings.image_size)

    def pictures(packed: files.Files) -> Iterator[arrays.Group]:
        def read(name: str) -> bytes:
            job.has_read([archive or Path(name)])
            return packed[name]() if archive else files.read_file(Path(name))

        for checksum, (file, mask) in batch.items():
            picture = open_picture(read(file), file, None if mask else enough, depth=depth)
            found = planes(picture, open_mask(read(mask), mask) if mask else None, file, settings)
            about = {"name": checksum, "file": file, "identity": fingerprint(found["seen"])}
            yield about | {"shown": True}, found

    with ExitStack() as stack:
        packed = stack.enter_context(files.opened(archive)) if archive else {}
        arrays.save(job.output["pictures"], pictures(packed))
