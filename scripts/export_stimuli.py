from perceptlab.job import job

import shutil

with job:
    for folder in job.input["files"]:
        shutil.copytree(
            folder, job.output["stimuli"], ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True
        )
