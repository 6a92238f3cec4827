"""Run a front end over a data set, a few images at a time, under the rule's condition."""

from _job import Job

from perceptlab.base.streams import Identity
from perceptlab.io import arrays
from perceptlab.models.expertise.changes import Steps, changed
from perceptlab.models.expertise.front_ends.built_in import Extract


def extract(job: Job, front_end: Extract) -> None:
    steps, size = job.setting("steps", Steps), job.setting("size", int)
    images = changed(
        arrays.load_stack(job.input("images"), 32), steps, size, job.setting("who", Identity)
    )
    arrays.save_stack(job.output["vectors"], map(front_end, images))
