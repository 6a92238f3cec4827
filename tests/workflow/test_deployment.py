"""Installs, conda, SLURM and the real sets. .ci/run sets these up: pytest -m deployment."""

import io
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from support import (
    ROOT,
    STUDY,
    blocks,
    check_in_a_browser,
    command,
    configure,
    snakemake,
    study_pictures,
    tables,
    tables_of_all,
)

pytestmark = pytest.mark.deployment
REAL_SETS = ROOT.parent / "shared/data"


def run(*arguments, **options):
    done = subprocess.run(arguments, capture_output=True, text=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout + done.stderr


def study(folder):
    """The config and files of the run that the tests share."""
    configure(folder, STUDY)
    study_pictures(folder)
    return folder


def environment(folder, *packages):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", "--no-compile", *packages)
    return folder / "bin"


@pytest.mark.xdist_group("same environment")
def test_the_tutorials_run_as_written_from_the_wheel(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    programs = environment(tmp_path / "with space", *tmp_path.glob("*.whl"))
    path = {"PATH": f"{programs}:{os.environ['PATH']}", "PYTHONPATH": ""}
    for study in ("expertise", "cost"):
        folder = tmp_path / study
        folder.mkdir()
        page = f"docs/tutorial-{study}.md"
        for name, text in blocks(page, "yaml"):
            (folder / name).write_text(text)
        for _, script in blocks(page, "sh"):
            output = run("bash", "-ec", script, cwd=folder, env=os.environ | path)
        named = re.findall("`(results/.*?)`", (ROOT / page).read_text("utf-8"))
        assert [(folder / name).is_file() for name in named] == [True, True]
        assert output.endswith(f"{named[0]}\n")
        check_in_a_browser(folder, pages=1)
    verdicts = pd.read_csv(folder / "results/cost/choices/claims.csv").set_index("name")["verdict"]
    assert list(verdicts[["choices_ica", "choices_ica_beyond"]]) == ["fails", "fails"]
    run(programs / "perceptlab", "-n", "--configfile", "presets/quick.yaml", cwd=folder)


@pytest.mark.xdist_group("same environment")
def test_slurm_gives_the_same_tables(finished, tmp_path):
    # This cluster keeps no accounts, and answers at once.
    prompt = "--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "2"
    launch = command(study(tmp_path), "--profile", ROOT / "profiles/slurm", *prompt, "--cores", "8")
    output = run(
        ROOT / ".ci/with-slurm", *launch, "--seconds-between-status-checks", "2", timeout=600
    )
    assert output.count("has been submitted with SLURM jobid") >= 12
    assert "\nlocalrule plot_" in output
    assert not re.findall(r"^rule (?:analyse|judge|plot)_\w+", output, re.MULTILINE)
    assert tables(tmp_path) == tables_of_all(finished)


@pytest.mark.xdist_group("conda")
def test_conda_gives_the_same_tables_within_tolerance(finished, tmp_path):
    # The host's packages show through in a rule's environment, so this host has none to show.
    host = environment(tmp_path / "host", "snakemake>=9.27,<9.28", "pydantic")
    folder = study(tmp_path / "study")
    launch = command(folder, "--sdm", "conda")
    run(host / "python", *launch[1:])
    assert "numpy,2.5.4" in (folder / "results/records/all/versions.csv").read_text()
    local = tables(finished)
    in_conda = tables(folder)

    def gaps(name, *columns):
        expected = pd.read_csv(io.BytesIO(local[name]), usecols=columns)
        actual = pd.read_csv(io.BytesIO(in_conda[name]), usecols=columns)
        return np.abs(expected.to_numpy() - actual.to_numpy())

    for name in ("moderation", "single_category"):
        assert (
            gaps(f"expertise/{name}/subjects.csv", "face_accuracy", "object_accuracy").max() < 0.03
        )
    for name in ("nectar_guides", "foliage", "symmetry"):
        assert np.median(gaps(f"cost/{name}/scores.csv", "psnr")) < 0.001


@pytest.mark.xdist_group("conda")
@pytest.mark.skipif(not REAL_SETS.is_dir(), reason="the real data sets are not beside this clone")
def test_the_real_sets_run_at_the_published_size(tmp_path):
    files = {
        "cmu_faces": "cmu-faces.tar.gz",
        "leeds_butterflies": "leeds-butterflies.zip",
        "eth80_cars": "eth80-cars.tgz",
        "uci_leaves": "uci-leaves.zip",
    }
    configure(
        tmp_path,
        {"datasets": {name: {"path": str(REAL_SETS / file)} for name, file in files.items()}},
        {"expertise": {"population": {"draws": 4, "networks": 64}}},
    )
    snakemake(tmp_path, "expertise", "--configfile", ROOT / "presets/real.yaml")
    results = tmp_path / "results/expertise"
    sets = pd.read_csv(results / "data/datasets.csv")
    assert sets[["classes", "train", "test"]].to_numpy().tolist() == [[10, 120, 40]] * 4
    assert (sets["nearest_mean_accuracy"] > 0.3).all()
    assert len(pd.read_csv(results / "moderation/subjects.csv")) == 256
    assert len(pd.read_csv(results / "single_category/subjects.csv")) == 2400
    assert 0.8 < pd.read_csv(results / "moderation/subjects.csv")["face_accuracy"].median() < 0.98
