"""Decode the user's photograph of foliage, and note whether its colours are converted."""

from _job import Job

from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.base.notes import CONVERTED, Note
from perceptlab.base.public_names import public_name
from perceptlab.io.images import decode, files
from perceptlab.io.images.settings import ColourProfiles
from perceptlab.io.tables import writer

snakemake: Any

with Job(snakemake) as job:
    place = job.setting("photograph", str)
    profiles = job.setting("colour_profiles", ColourProfiles)

    path = Path(place).expanduser()
    data = files.read_file(path)
    picture = decode.open_picture(data, path, depth=decode.ANY_DEPTH, profiles=profiles)
    job.has_read([path])

    notes = []
    if decode.was_converted(picture):
        notes.append(Note("cost.stimuli.foliage.photograph", CONVERTED, public_name(place)))
    writer.write(job.output["notes"], pd.DataFrame(notes, columns=Note._fields))
