"""A lab's own study through the workflow, at one size and at ten times that."""

from pathlib import Path

import numpy as np
import pandas as pd
import skimage
from PIL import Image

from benchmarks.rest import made_up_choices
from benchmarks.timing import best_of, show
from benchmarks.workflow import job_usage, time_snakemake, write_config
from perceptlab import api

_TRIALS_PER_PICTURE = 100
_STARTS = 30


def _show_run(what: str, folder: Path, *targets: str) -> None:
    """Make the targets, and print the time and the memory that it took."""
    seconds = time_snakemake(folder, *targets)
    jobs = job_usage(folder)
    largest = jobs.loc[jobs["megabytes"].idxmax()]
    show(
        what,
        f"{seconds:.0f} s; the largest job, {largest['step']}, takes {largest['megabytes']} MB",
    )


def _write_photographs(folder: Path, count: int) -> None:
    """Write random crops of one scene."""
    folder.mkdir()
    scene = skimage.data.astronaut()
    corners = np.random.default_rng(0).integers(0, 200, (count, 2))
    for number, (top, left) in enumerate(corners):
        crop = scene[top : top + 220, left : left + 300]
        Image.fromarray(crop).save(folder / f"{number}.jpg")


def time_preferences(parent: Path, pictures: int) -> None:
    folder = parent / f"cost {pictures}"
    write_config(folder, {"cost": {"images": "photos", "choices": "trials.csv", "starts": _STARTS}})
    _write_photographs(folder / "photos", pictures)
    trials = _TRIALS_PER_PICTURE * pictures
    made_up_choices(pictures, trials).to_csv(folder / "trials.csv", index=False)
    what = f"`pictures`: {pictures:,} at {_STARTS} starts, {trials:,} trials"
    _show_run(what, folder, "pictures")


def time_recognition(parent: Path, participants: int) -> None:
    folder = parent / f"faces {participants}"
    expertise = {
        "participants": "people.csv",
        "export": True,
        "objects": ["cars"],
        "conditions": {"dim": {"noise": 0.1}},
    }
    write_config(folder, {"expertise": expertise})
    random = np.random.default_rng(0)
    scores = {
        "cfmt": random.uniform(0.5, 1, participants),
        "vet_cars": random.uniform(0.5, 1, participants),
        "experience_cars": random.integers(1, 10, participants),
    }
    pd.DataFrame(scores).to_csv(folder / "people.csv", index_label="id")
    _show_run(
        f"the fit and the export: {participants:,} participants",
        folder,
        "results/expertise/fit/fit.csv",
        "results/expertise/export/responses.csv",
        "results/expertise/networks.npz",
    )

    pictures = list(random.random((100, 64, 64)))
    seconds = best_of(lambda: api.load_networks(folder).respond(pictures, "cars"), 1).seconds
    show("their answers to 100 pictures, through the API", f"{seconds:.2f} s")


def run(parent: Path) -> None:
    for scale in (1, 10):
        time_preferences(parent, pictures=100 * scale)
        time_recognition(parent, participants=250 * scale)
