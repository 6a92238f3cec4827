from _job import Job

from typing import Any

from perceptlab.base.notes import Note
from perceptlab.io.tables import frames, writer
from perceptlab.models.expertise.settings import Sample
from perceptlab.report.input_notes import blank, gather, in_words

snakemake: Any

with Job(snakemake) as job:
    known, names = job.setting("notes", list[Note]), job.setting("names", list[str])
    if "measures" in job.inputs:
        pictures, below = job.setting("pictures", dict[str, str]), job.setting("blank_below", float)
        known += blank(frames.read(job.input("measures")), pictures, below)
    for file in job.inputs.get("notes", []):
        known += [Note(*row) for row in frames.read(file).to_numpy()]
    notes = gather(known, names, job.inputs.get("index", []), job.setting("sample", Sample | None))
    writer.write(job.output["read"], notes)
    job.output["words"].write_text(
        text := "".join(f"{line}\n" for line in in_words(notes)), "utf-8"
    )
    job.say(text)
