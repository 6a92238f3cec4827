"""What earlier releases stored keeps working."""

import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
import yaml
from support import ROOT, TINY, configure, contents, pending_rules, picture_folder, snakemake

from perceptlab.config.resolving import leaves, resolve
from perceptlab.planning.results.earlier_releases import files_of_record

RECORDS = sorted(ROOT.glob("tests/released/*-record.yaml"))
SMALL = """
expertise: {objects: [cars], moderation: {subjects: 20}, single_category: {subjects: 20}}
cost: {starts: 2, starts_per_pattern: 1, stimuli: {pixels: 64}}
figures: {dpi: 40}
"""
COMMITS = {"0.1.0": "14639f2", "0.2.0": "fd147ff"}


@pytest.mark.parametrize("record", RECORDS, ids=lambda file: file.stem)
def test_a_record_keeps_every_value_and_has_a_plan(record, tmp_path):
    stored = yaml.safe_load(record.read_text())
    now = dict(leaves(resolve(stored).model_dump()))
    assert {key: now[key] for key, _ in leaves(stored)} == dict(leaves(stored))
    assert "publish" in pending_rules(tmp_path, "all", "--configfile", record)


@pytest.mark.upgrade
@pytest.mark.parametrize("record", RECORDS, ids=lambda file: file.stem)
def test_a_record_runs(record, tmp_path):
    configure(tmp_path, TINY)  # Only its sizes lie over the record.
    snakemake(tmp_path, "--configfile", record, tmp_path / "config.yaml")
    assert set(pd.read_csv(tmp_path / "results/claims.csv")["study"]) == {"expertise", "cost"}


def unpack_release(release, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", COMMITS[release]], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    return folder


@pytest.mark.upgrade
@pytest.mark.parametrize("release", COMMITS)
def test_a_folder_that_an_earlier_release_built(release, tmp_path, served, monkeypatch):
    old_code = unpack_release(release, tmp_path / release)
    downloaded_faces = {
        "datasets": {"mine": {"url": f"{served.address}/set.zip"}},
        "expertise": {"faces": "mine", "sample": {"images": 8}},
    }
    small = yaml.safe_load(SMALL) if release == "0.1.0" else TINY
    study = tmp_path / "study"
    configure(study, small, downloaded_faces, {"cost": {"images": "photos", "patterns": 4}})
    picture_folder(study / "photos", labels=["x"], images=2)
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(old_code))  # Its jobs would import the installed package.
        snakemake(study, root=old_code)

    monkeypatch.chdir(study)
    written = {file for file in Path("results").rglob("*") if file.is_file()}
    adopted = set().union(*map(files_of_record, Path("results/records").iterdir()))
    assert written <= adopted
    shutil.rmtree(study / "work")
    theirs = Path("results/cost/foliage/stimuli/generated_red_plain_00077.png")
    theirs.write_text("mine")

    clean = tmp_path / "clean"
    for folder in (study, clean):
        configure(folder, TINY, downloaded_faces)
    shutil.copytree(study / "downloads", clean / "downloads")
    for folder in (study, clean):
        snakemake(folder)
    assert theirs.read_text() == "mine"
    theirs.unlink()
    assert contents(study) == contents(clean)
    assert len(served.requests) == 1
