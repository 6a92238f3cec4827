"""What earlier releases stored keeps working."""

import shutil
import subprocess

import pandas as pd
import pytest
import yaml
from support import ROOT, TINY, configure, contents, pending_rules, picture_folder, snakemake

from perceptlab.config.resolving import leaves, resolve

RECORDS = sorted(ROOT.glob("tests/released/*-record.yaml"))
SMALL = """
expertise: {objects: [cars], moderation: {subjects: 20}, single_category: {subjects: 20}}
cost: {starts: 2, starts_per_pattern: 1, stimuli: {pixels: 64}}
figures: {dpi: 40}
"""
RELEASE = "14639f2"  # 0.1.0


@pytest.mark.parametrize("record", RECORDS, ids=lambda file: file.stem)
def test_a_record_keeps_every_value_and_has_a_plan(record, tmp_path):
    stored = yaml.safe_load(record.read_text())
    now = dict(leaves(resolve(stored).model_dump()))
    assert {key: now[key] for key, _ in leaves(stored)} == dict(leaves(stored))
    assert "publish" in pending_rules(tmp_path, "all", "--configfile", record)


@pytest.mark.upgrade
@pytest.mark.parametrize("record", RECORDS, ids=lambda file: file.stem)
def test_a_record_runs(record, tmp_path):
    configure(
        tmp_path,
        {"expertise": {"population": TINY["expertise"]["population"]}, "cost": {"readings": []}},
    )
    snakemake(tmp_path, "--configfile", record)
    assert set(pd.read_csv(tmp_path / "results/claims.csv")["study"]) == {"expertise", "cost"}


@pytest.mark.upgrade
def test_a_folder_that_the_first_release_built(tmp_path, served, monkeypatch):
    (old := tmp_path / "0.1.0").mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=old, check=True)
    own = {
        "datasets": {"mine": {"url": f"{served.address}/set.zip"}},
        "expertise": {"faces": "mine", "sample": {"images": 8}},
    }
    configure(
        study := tmp_path / "study",
        yaml.safe_load(SMALL),
        own,
        {"cost": {"images": "photos", "patterns": 4}},
    )
    picture_folder(study / "photos", labels=["x"], images=2)
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(old))  # Its jobs would import the installed package.
        snakemake(study, root=old)

    for folder in (study, clean := tmp_path / "clean"):
        configure(folder, TINY, own)
    shutil.copytree(study / "downloads", clean / "downloads")
    for folder in (study, clean):
        snakemake(folder)
    assert contents(study) == contents(clean)
    assert len(served.requests) == 1
