from perceptlab.job import job

from perceptlab.expertise.category import Category
from perceptlab.expertise.snapshots import hidden_layers
from perceptlab.tables import writer

with job:
    faces, objects = map(Category.load, job.input["categories"])
    points, distances = hidden_layers(faces, objects, job.settings)
    writer.write_rows(job.output["points"], points)
    writer.write_rows(job.output["distances"], distances)
