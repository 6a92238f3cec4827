from perceptlab.job import job

from perceptlab.images.download import download

with job:
    download(**job.settings, target=job.output["archive"])
