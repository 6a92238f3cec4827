from perceptlab.job import job

from perceptlab.expertise import training
from perceptlab.expertise.category import Category, basic_level
from perceptlab.tables import writer

with job:
    settings = job.settings
    faces, *objects = map(Category.load, job.input["categories"])
    if settings["level"] == "basic":
        objects = [basic_level(objects)]
    rows = training.simulate_batch(faces, objects, settings, training.classify, job.progress)
    writer.write_rows(job.output["scores"], rows)
