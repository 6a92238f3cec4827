from perceptlab.job import job

from perceptlab.expertise.category import Category
from perceptlab.expertise.snapshots import learning_curves
from perceptlab.tables import writer

with job:
    faces, *objects = map(Category.load, job.input["categories"])
    writer.write_rows(job.output["curves"], learning_curves(faces, objects, job.settings))
