"""Write the table of a lab's trials."""

from _job import Job

from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from perceptlab.io.tables import writer
from perceptlab.lab.recognition.trials import listing
from perceptlab.lab.recognition.trials.design import Trial

snakemake: Any

with Job(snakemake) as job:
    trials = job.setting("trials", list[Trial])
    levels = job.setting("levels", dict[str, list[str]])
    trained = {
        name: TypeAdapter(dict[int, str]).validate_json(file.read_bytes())
        for name, file in zip(job.setting("names", list[str]), job.inputs["trained"], strict=True)
    }

    table = listing.tabulate(trials, levels, trained)
    note = listing.note_trained(table, job.setting("place", str))
    writer.write_all(job.output, {"trials": table, "notes": pd.DataFrame([note])})
