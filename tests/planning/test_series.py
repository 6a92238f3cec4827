"""Whatever came before, a run leaves just what a clean build would, and the user's own files."""

import os
import random
import shutil
import signal
import time

import pytest
from PIL import Image
from support import STUDY, configure, contents, everything, picture_folder, running, snakemake

from perceptlab.base.digests import file_state
from perceptlab.config.resolving import merge, nested

pytestmark = pytest.mark.slow
START = merge(
    STUDY,
    {
        "datasets": {"faces": {"path": "set"}},
        "expertise": {"objects": ["cars"], "sample": {"images": 6}},
    },
)
SETTINGS = {
    "seed": [0, 1],
    "expertise.network.momentum": [0.01, 0.2],
    "expertise.scoring": ["all_outputs", "within_category"],
    "expertise.participants": [None, "people.csv"],
    "cost.images": [None, "photos"],
    "cost.patterns": [2, 3],
    "evidence.confidence": [0.9, 0.95],
    "jobs.pictures": [2, 50],
}
FAMILIAR_NAMES = (
    "results/cost/choices/pairs.csv",
    "results/cost/symmetry/stimuli/generated_random_low_00099.png",
    "results/expertise/export/dissimilarities/rdm_human_fmri.hdf5",
    "results/robustness/curves/01_moderation_trend_edited.pdf",
    "results/report.pdf",
    "results/.partial.notes",
    "results/records/all/notes.txt",
    "work/checksums.json",
    "work/cost/images/batches/notes",
    "work/projectA/work/cost/bees/0123456789abcdef0123/.seal.json",
    "logs/clean.log",
)
TURNS = 3 if "SERIES" in os.environ else 1  # Each takes two whole runs.
INPUTS = "config.yaml", "set", "photos", "people.csv"


class Study:
    """A folder, and the things that a user or a machine may do to it."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.config = START
        self.users_files = {}
        configure(folder, self.config)
        picture_folder(folder / "set")
        picture_folder(folder / "photos", labels=["x"], images=4)
        self.edit_the_table()

    def some(self, pattern, count):
        files = sorted(file for file in self.folder.glob(pattern) if file.is_file())
        files = [file for file in files if file not in self.users_files]
        return self.random.sample(files, min(count, len(files)))

    def change_a_setting(self):
        key = self.random.choice(list(SETTINGS))
        self.config = merge(self.config, nested(key, self.random.choice(SETTINGS[key])))
        configure(self.folder, self.config)

    def edit_a_picture(self):
        for file in self.some("set/*/*", 1) + self.some("photos/*/*", 1):
            Image.open(file).rotate(self.random.uniform(20, 340)).save(file)

    def edit_the_table(self):
        rows = (
            f"p{n},{self.random.uniform(0.5, 1)},{n % 9 + 1},{self.random.random()}"
            for n in range(30)
        )
        (self.folder / "people.csv").write_text("\n".join(["id,cfmt,experience,vet", *rows]))

    def delete_files(self):
        for file in self.some("work/**/*", 40) + self.some("results/**/*", 5):
            file.unlink()

    def cut_files_short(self):
        for file in self.some("work/**/*", 20) + self.some("results/**/*", 5):
            os.truncate(file, self.random.randrange(file.stat().st_size + 1))

    def lose_snakemake_s_records(self):
        shutil.rmtree(self.folder / ".snakemake", ignore_errors=True)

    def put_back_older_results(self):
        shutil.copytree(self.folder / "older", self.folder / "results", dirs_exist_ok=True)

    def drop_files_with_names_like_ours(self):
        ours = [
            *self.some("results/**/*.*", 40),
            *self.some("results/cost/*/stimuli/*", 3),
            *self.some("work/**/*.*", 60),
            *self.some("logs/**/*.log", 10),
        ]
        likenesses = [file.with_stem(f"{file.stem}_edited") for file in ours]
        for file in [*likenesses, *(self.folder / name for name in FAMILIAR_NAMES)]:
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(f"The user's {file.name}")
                self.users_files[file] = file_state(file)

    def clean(self):
        snakemake(self.folder, "clean")

    def only_look(self):
        before = everything(self.folder)
        snakemake(self.folder, "--dry-run")
        snakemake(self.folder, "--rulegraph")
        assert everything(self.folder) == before

    def touch(self):
        snakemake(self.folder, "--touch")

    def interrupt(self):
        self.change_a_setting()
        with running(self.folder) as run:
            time.sleep(self.random.uniform(0, 6))
            if run.poll() is None:
                os.killpg(run.pid, self.random.choice([signal.SIGINT, signal.SIGKILL]))
        snakemake(self.folder, "--unlock")


EVENTS = [name for name in vars(Study) if not name.startswith("_") and name != "some"]


@pytest.mark.parametrize("seed", [int(n) for n in os.environ.get("SERIES", "0").split()])
def test_a_random_series_of_changes_and_accidents(tmp_path, seed):
    study = Study(tmp_path / "study", seed)
    snakemake(study.folder)
    shutil.copytree(study.folder / "results", study.folder / "older")
    study.drop_files_with_names_like_ours()
    events = study.random.sample(
        [*EVENTS, "change_a_setting", "change_a_setting", "interrupt"], len(EVENTS) + 3
    )
    for turn in range(TURNS):
        for event in events[turn::TURNS]:
            getattr(study, event)()
        study.only_look()
        snakemake(study.folder)
        clean = tmp_path / f"clean {turn}"
        clean.mkdir()
        for name in INPUTS:
            source = study.folder / name
            copy = shutil.copytree if source.is_dir() else shutil.copy
            copy(source, clean / name)
        snakemake(clean)
        assert {file: file_state(file) for file in study.users_files} == study.users_files
        ours = contents(study.folder)
        for file in study.users_files:
            ours.pop(str(file.relative_to(study.folder)), None)
        assert ours == contents(clean), events[turn::TURNS]
