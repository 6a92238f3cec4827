"""Run a front end over a data set, a few images at a time, under the rule's condition."""

from _job import Job

from perceptlab.base.streams import Identity
from perceptlab.io import arrays
from perceptlab.models.expertise.changes import Steps, apply_changes
from perceptlab.models.expertise.front_ends.built_in import Extract

_IMAGES_AT_ONCE = 32


def write_features(job: Job, front_end: Extract) -> None:
    steps = job.setting("steps", Steps)
    size = job.setting("size", int)
    identity = job.setting("identity", Identity)
    batches = arrays.load_stack(job.input("images"), _IMAGES_AT_ONCE)

    changed_batches = apply_changes(batches, steps, size, identity)
    arrays.save_stack(job.output["vectors"], map(front_end, changed_batches))
