"""Pass a batch of the user's pictures through a pretrained network."""

from _job import Job

from typing import Any

from perceptlab.io import arrays
from perceptlab.lab.preference.pictures.network import Network
from perceptlab.models.saved_models import SavedModel

snakemake: Any

with Job(snakemake) as job:
    model = job.setting("model", SavedModel)
    network = Network(model.folder)
    pictures = arrays.load(job.input("pictures"))
    activity = ((checksum, network(picture["pixels"])) for checksum, picture in pictures)
    arrays.save(job.output["activity"], activity)
    job.has_read(model.files().values())
