"""Give a lab's trials to a batch of the cohort's saved networks."""

from _job import Job

from itertools import chain
from typing import Any

import numpy as np

from perceptlab.io.tables import writer
from perceptlab.lab.recognition.trials import taking
from perceptlab.lab.recognition.trials.design import Trial
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling

snakemake: Any

with Job(snakemake) as job:
    trials = job.setting("trials", list[Trial])
    names = job.setting("names", list[str])
    scaling = job.setting("scaling", Scaling)

    tests = {}
    for name, vectors, file in zip(names, job.inputs["vectors"], job.inputs["pca"], strict=True):
        features = np.load(vectors, mmap_mode="r")
        projection = Projection.load(file)
        inputs = projection.apply(features, scaling) if projection else features
        tests[name] = taking.LabTest([trial for trial in trials if trial.dataset == name], inputs)

    snapshots = saved.load(job.input("networks"))
    of_networks = taking.network_answers(snapshots, tests, job.setting("faces", str))
    of_front_end = taking.front_end_answers(tests if job.setting("with_front_end", bool) else {})
    writer.write_parts(job.output["answers"], chain(of_front_end, of_networks))
