from _job import Job

from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.io.tables import writer
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.naming import Pictures
from perceptlab.lab.preference.behaviour.rating_table import read_ratings
from perceptlab.lab.preference.pictures.settings import Columns

snakemake: Any

with Job(snakemake) as job:
    read = read_choices if job.setting("behaviour", str) == "choices" else read_ratings
    table, pictures = job.setting("table", Path), Pictures(job.setting("names", list[str]))
    trials, notes = read(table, pictures, job.setting("columns", Columns))
    job.has_read([table])
    writer.write_all(job.output, {"trials": trials, "notes": pd.DataFrame(notes)})
