"""A lab's own study through the workflow, at one size and at ten times that."""

from pathlib import Path

import numpy as np
import pandas as pd
import skimage
from PIL import Image

from benchmarks.rest import made_up_choices
from benchmarks.timing import best_of, show
from benchmarks.workflow import configured, snakemake, usage
from perceptlab import api


def _report(what: str, folder: Path, *targets: str) -> None:
    seconds, jobs = snakemake(folder, *targets), usage(folder)
    largest = jobs.loc[jobs["megabytes"].idxmax()]
    show(
        what,
        f"{seconds:.0f} s; the largest job, {largest['step']}, takes {largest['megabytes']} MB",
    )


def preferences(parent: Path, pictures: int) -> None:
    own = {"images": "photos", "choices": "trials.csv", "starts": 30}
    (photos := configured(parent / f"cost {pictures}", {"cost": own}) / "photos").mkdir()
    random, scene = np.random.default_rng(0), skimage.data.astronaut()
    for number, (top, left) in enumerate(random.integers(0, 200, (pictures, 2))):
        Image.fromarray(scene[top : top + 220, left : left + 300]).save(photos / f"{number}.jpg")
    made_up_choices(pictures, 100 * pictures).to_csv(photos.parent / "trials.csv", index=False)
    _report(
        f"`pictures`: {pictures:,} at 30 starts, {100 * pictures:,} trials",
        photos.parent,
        "pictures",
    )


def faces(parent: Path, people: int) -> None:
    own = {"participants": "people.csv", "export": True, "objects": ["cars"]}
    folder = configured(
        parent / f"faces {people}", {"expertise": own | {"conditions": {"dim": {"noise": 0.1}}}}
    )
    random = np.random.default_rng(0)
    scores = {name: random.uniform(0.5, 1, people) for name in ("cfmt", "vet_cars")}
    table = pd.DataFrame(scores | {"experience_cars": random.integers(1, 10, people)})
    table.to_csv(folder / "people.csv", index_label="id")
    files = (
        f"results/expertise/{name}"
        for name in ("fit/fit.csv", "export/responses.csv", "networks.npz")
    )
    _report(f"the fit and the export: {people:,} participants", folder, *files)
    pictures = list(random.random((100, 64, 64)))
    seconds = best_of(lambda: api.load_networks(folder).respond(pictures, "cars"), 1)[0]
    show("their answers to 100 pictures, through the API", f"{seconds:.2f} s")


def run(parent: Path) -> None:
    for times in (1, 10):
        preferences(parent, 100 * times)
        faces(parent, 250 * times)
