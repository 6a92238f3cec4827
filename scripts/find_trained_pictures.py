"""Name those pictures of one data set's trials that the networks train on."""

from _job import Job

import json
from typing import Any

from perceptlab.io.datasets.members import list_members
from perceptlab.io.datasets.settings import Source
from perceptlab.lab.recognition.trials import pictures
from perceptlab.lab.recognition.trials.design import Picture
from perceptlab.models.expertise.settings import Sample

snakemake: Any

with Job(snakemake) as job:
    shown = job.setting("pictures", list[Picture])
    source = job.setting("source", Source)
    sample = job.setting("sample", Sample)
    seed = job.setting("seed", int)
    size = job.setting("size", int)
    copy_tolerance = job.setting("copy_tolerance", float)

    trained = {}
    for name, index in zip(job.setting("names", list[str]), job.inputs["index"], strict=True):
        entries = json.loads(index.read_text())["entries"]
        trained[name] = pictures.training_entries(entries, sample, seed, name)
    every_entry = [entry for entries in trained.values() for entry in entries]
    places = pictures.find_same_files(shown, every_entry)

    if source.kind != "generated":
        is_downloaded = source.kind == "url"
        path = job.input("archive") if is_downloaded else source.path
        entries = trained[job.setting("dataset", str)]
        places |= pictures.find_copies(shown, entries, source, path, size, copy_tolerance)
        if not is_downloaded:
            job.has_read(list_members(source).files.values())

    job.has_read(pictures.files_of(shown))
    names = {place: shown[place].name for place in sorted(places)}
    job.output["names"].write_text(json.dumps(names))
