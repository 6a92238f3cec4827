"""Read people's responses to the user's trials."""

from _job import Job

from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.io.tables import writer
from perceptlab.io.tables.files import list_files
from perceptlab.io.tables.settings import TableSource
from perceptlab.lab.recognition.trials.responses import read_responses
from perceptlab.models.expertise.settings import Columns

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("table", TableSource)
    trial_names = job.setting("trial_names", list[str])
    responses, notes = read_responses(source, trial_names, job.setting("columns", Columns))
    job.has_read(list_files(Path(source.path)))

    writer.write_all(job.output, {"responses": responses, "notes": pd.DataFrame(notes)})
