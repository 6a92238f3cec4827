"""Read the user's table of choices or ratings."""

from _job import Job

from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.io.tables import writer
from perceptlab.io.tables.files import list_files
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.settings import TableSource
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.rating_table import read_ratings
from perceptlab.lab.preference.pictures.settings import Columns

snakemake: Any

with Job(snakemake) as job:
    behaviour = job.setting("behaviour", str)
    source = job.setting("table", TableSource)
    pictures = PictureNames(
        job.setting("names", list[str]),
        job.setting("aliases", dict[str, str]),
        job.setting("ids", dict[str, str]),
    )
    columns = job.setting("columns", Columns)

    read = read_choices if behaviour == "choices" else read_ratings
    trials, notes = read(source, pictures, columns)
    job.has_read(list_files(Path(source.path)))

    writer.write_all(job.output, {"trials": trials, "notes": pd.DataFrame(notes)})
