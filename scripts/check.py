from _job import Job

from typing import Any

from perceptlab.expertise.settings import Sample
from perceptlab.notes import Note
from perceptlab.report.reading import gather, in_words
from perceptlab.tables import writer

snakemake: Any

with Job(snakemake) as job:
    known, names = job.setting("notes", list[Note]), job.setting("names", list[str])
    notes = gather(known, names, job.inputs.get("index", []), job.setting("sample", Sample | None))
    writer.write(job.output["read"], notes)
    job.output["words"].write_text(
        text := "".join(f"{line}\n" for line in in_words(notes)), "utf-8"
    )
    job.say(text)
