"""Copy a target's files to results/, and write a receipt for them."""

from _job import Job

import json
from typing import Any

from perceptlab.planning.results.publishing import Delivery, publish

snakemake: Any

with Job(snakemake) as job:
    deliveries = job.setting("deliveries", list[Delivery])
    receipt = publish(deliveries, job.setting("targets", list[str]))
    job.output["receipt"].write_text(json.dumps(receipt))
