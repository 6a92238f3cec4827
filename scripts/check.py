"""List what one study read from the user's sources, and what it passed over."""

from _job import Job

import json
from typing import Any

from perceptlab.base.notes import Note
from perceptlab.io.tables import frames, writer
from perceptlab.lab.preference.pictures.sizes import refuse_mixed_sizes
from perceptlab.models.expertise.settings import Sample
from perceptlab.report import input_notes

snakemake: Any

with Job(snakemake) as job:
    dataset_names = job.setting("names", list[str])
    index_files = job.inputs.get("index", [])
    sample = job.setting("sample", Sample | None)

    notes = []
    if sample is not None:
        for name, index_file in zip(dataset_names, index_files, strict=True):
            notes += input_notes.dataset_notes(name, index_file, sample)
    for index_file in job.inputs.get("conditions", []):
        notes += input_notes.index_notes(index_file)
    notes += job.setting("notes", list[Note])
    if "measures" in job.inputs:
        measures = frames.read(job.input("measures"))
        checksums = job.setting("pictures", dict[str, str])
        blank_below = job.setting("blank_below", float)
        refuse_mixed_sizes(measures, checksums, blank_below)
        descriptions = json.loads(job.input("descriptions").read_text())
        notes += input_notes.picture_notes(measures, descriptions, checksums, blank_below)
    if "photograph" in job.inputs:
        notes += input_notes.read_notes(job.input("photograph"))
    for name in "notes", "trial_notes", "response_notes":
        for file in job.inputs.get(name, []):
            notes += input_notes.read_notes(file)

    table = input_notes.to_table(notes)
    text = "".join(f"{line}\n" for line in input_notes.summarise(table))
    writer.write(job.output["read"], table)
    job.output["words"].write_text(text, "utf-8")
    job.say(text)
