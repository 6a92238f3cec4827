from perceptlab.job import job

import numpy as np

from perceptlab.expertise.gabor import Bank
from perceptlab.report import inputs, style
from perceptlab.tables import frames, writer

with job:
    style.use(job.settings)
    named = zip(job.settings["pictured"], job.input.get("images", []), strict=True)
    images = {name: np.load(file, mmap_mode="r") for name, file in named}
    bank = Bank(**job.settings["gabor"])
    writer.write_rows(job.output["filters"], inputs.filters(bank))
    figures = {
        "contact_sheet": inputs.contact_sheet(frames.read(job.input["index"]), images),
        "filter_bank": inputs.filter_bank(bank),
    }
    style.save_all(job.output, figures, job.settings["data"])
