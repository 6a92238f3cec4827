"""The workflow from end to end, at a tiny size."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from types import SimpleNamespace

import pandas as pd
import pytest
from PIL import Image
from support import (
    ROOT,
    STUDY,
    TINY,
    command,
    configure,
    picture_folder,
    snakemake,
    study_pictures,
    tables,
)

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.planning import code
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise.weights import Weights
from perceptlab.planning.model_folders import ModelFolders


def test_the_main_tables_have_their_fixed_columns(finished):
    for name, columns, rows in [
        (
            "expertise/moderation/subjects",
            "subject hidden epochs group face_accuracy object_accuracy",
            64,
        ),
        ("expertise/moderation/regression", "group n r r2 r2_low r2_high", 6),
        ("expertise/single_category/regression", "category epochs n r r2 r2_low r2_high", 12),
        ("cost/symmetry/scores", "image model start psnr", 6 * 3 * (2 + 2 + 1 + 1)),
        ("claims", "study claim data published measured low high verdict", 40),
        ("follow_ups/claims", "study claim verdict", 8),
        ("power/power", "design n power monte_carlo_error", 36),
    ]:
        table = pd.read_csv(finished / f"results/{name}.csv")
        assert (set(columns.split()) - set(table), len(table)) == (set(), rows), name


def test_snakemake_s_own_report_has_captions(again):
    snakemake(again, "--report", again / "bundle.zip")
    with zipfile.ZipFile(again / "bundle.zip") as bundle:
        assert b"Each dot is one subject" in bundle.read("bundle/report.html")


@pytest.mark.slow
def test_a_killed_run_with_other_job_sizes_resumes_to_the_same_tables(finished, tmp_path):
    configure(tmp_path, STUDY, {"jobs": {"subjects": 25, "pictures": 2}})
    study_pictures(tmp_path)
    names = (
        "expertise/moderation/subjects.csv",
        "cost/symmetry/scores.csv",
        "cost/images/scores.csv",
    )
    targets = [f"results/{name}" for name in names]
    with subprocess.Popen(
        command(tmp_path, *targets, "--cores", 1), start_new_session=True, stderr=subprocess.DEVNULL
    ) as run:
        # Once some training is done, wait for a job that is halfway through writing.
        while not (
            list(tmp_path.glob("work/expertise/moderation/networks/*/*/networks.npz"))
            and list(tmp_path.glob("work/**/.partial.*"))
        ):
            assert run.poll() is None
            time.sleep(0.005)
        os.killpg(run.pid, signal.SIGKILL)
    kept = {
        file: file.stat().st_mtime_ns
        for file in tmp_path.glob("work/expertise/front_end/*/*/*/vectors.npy")
    }
    snakemake(tmp_path, "--unlock")
    snakemake(tmp_path, *targets)
    assert kept
    assert kept == {file: file.stat().st_mtime_ns for file in kept}
    assert tables(tmp_path) == {name: tables(finished)[name] for name in names}


@pytest.mark.slow
def test_robustness_draws_a_curve_for_each_claim(again):
    snakemake(again, "robustness")
    results = again / "results/robustness"
    variants = pd.read_csv(results / "variants.csv")
    summary = pd.read_csv(results / "summary.csv")
    assert variants.groupby("study")["variant"].unique().map(list).to_dict() == {
        "cost": ["as configured", "cost.model.features = 2"],
        "expertise": ["as configured", "expertise.network.output = softmax"],
    }
    assert variants[variants["name"] == "representation_between"]["measured"].nunique() == 2
    assert all((results / figure).exists() for figure in summary["figure"])
    assert (results / "report.html").read_text("utf-8").count("<img") == len(summary) + 3
    outcomes = pd.read_csv(results / "outcomes.csv")
    psnr = outcomes.query("outcome == 'symmetry: PSNR of the pca baseline'")
    by_features = psnr.groupby("cost.model.features")["value"].mean()
    conditions = pd.read_csv(again / "results/cost/symmetry/conditions.csv").query("model == 'pca'")
    assert by_features[2] < by_features[3] == pytest.approx(conditions["psnr"].mean())
    ranks = pd.read_csv(results / "ranks.csv")
    assert list(ranks["variant"].unique()) == [
        "as configured",
        "features_only",
        "cost.model.features = 2",
    ]


@pytest.mark.slow
def test_changing_a_test_image_changes_nothing_that_was_fitted(tmp_path):
    picture_folder(tmp_path / "set")
    expertise = {"faces": "mine", "sample": {"images": 8}, "pca": {"fit": "pooled"}}
    configure(tmp_path, TINY, {"datasets": {"mine": {"path": "set"}}, "expertise": expertise})
    fitted = "results/expertise/representation/points.csv"
    index = "results/expertise/data/images.csv"

    def after_editing(role):
        if role:
            name = (
                pd.read_csv(tmp_path / index)
                .query(f"dataset == 'mine' and role == '{role}'")["name"]
                .iloc[0]
            )
            Image.open(tmp_path / "set" / name).rotate(90).save(tmp_path / "set" / name)
        assert "train_representation" in snakemake(tmp_path, fitted, index)
        return (tmp_path / fitted).read_bytes()

    assert after_editing(None) == after_editing("test") != after_editing("train")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"expertise": {"netwrk": {"momentum": 0}}}, "Did you mean 'network'?"),
        ({"expertise": {"participants": "nobody.csv"}}, "no table at nobody.csv"),
        ({"expertise": {"faces": "nimstim"}}, "Set datasets.nimstim.path"),
        ({"datasets": {"faces": {"path": "set"}}}, "b/2.png cannot be read"),
        ({"cost": {"images": "set"}}, "b/2.png cannot be read"),
        ({"cost": {"images": "work/mine"}}, "where the workflow writes its own files"),
    ],
)
def test_refusals_come_early_and_without_a_traceback(tmp_path, settings, message):
    (picture_folder(tmp_path / "set") / "b/2.png").write_text("not a picture")
    configure(tmp_path, TINY, settings)
    # A second core would be free to start on something else.
    output = snakemake(tmp_path, "--cores", 1, fails=True, quiet=True)
    assert message in "".join(output.splitlines()[-2:])
    assert len(output.splitlines()) < 15
    assert "Traceback" not in output
    assert not list(tmp_path.glob("work/**/networks.npz"))
    if "cannot be read" in message:
        assert message in "".join(log.read_text() for log in tmp_path.glob("logs/**/*.log"))


def test_a_file_of_the_user_s_under_one_of_our_names_stops_the_run_before_any_work(tmp_path):
    configure(tmp_path, TINY)
    theirs = [
        "results/references.bib",
        "results/cost/foliage/stimuli/generated_red_plain_00001.png",
    ]
    for name in theirs:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("mine")
    output = snakemake(tmp_path, fails=True, quiet=True)
    assert all(name in output for name in theirs)
    assert theirs[0] in snakemake(tmp_path, theirs[0], fails=True, quiet=True)
    assert [(tmp_path / name).read_text() for name in theirs] == ["mine", "mine"]
    assert not list(tmp_path.glob("work/**/*.npy"))


def test_a_run_that_ends_early_on_request_is_no_failure_and_shows_no_old_findings(again):
    configure(again, STUDY, {"evidence": {"psnr_margin": 0.25}})
    output = snakemake(again, "--until", "compare_with_bees", quiet=True)
    assert "results/ is not up to date for `all`" in output
    assert "stopped" not in output
    assert "ICA" not in output


def test_without_pytorch_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(code, "version", lambda *_: code.ABSENT)
    config = resolve({"expertise": {"front_end": {"model": "resnet18"}}})
    with pytest.raises(InputError, match=r'pip install -e ".\[networks\]"'):
        Weights(ModelFolders("", None)).layer(Case(SimpleNamespace(conda=False), config))


def test_check_names_all_that_is_passed_over_and_trains_nothing(tmp_path):
    picture_folder(tmp_path / "set")
    (tmp_path / "set/c/1.png").unlink()
    (tmp_path / "set/notes.txt").touch()
    (tmp_path / "people.csv").write_text("id,cfmt,experience,age\na,0.5,2,20\nb,NA,3,21\n")
    expertise = {"participants": "people.csv", "sample": {"images": 8}}
    configure(
        tmp_path,
        {
            "datasets": {"faces": {"path": "set"}},
            "expertise": expertise,
            "cost": {"images": "set/a"},
        },
    )
    output = snakemake(tmp_path, "check")
    notes = pd.read_csv(tmp_path / "results/check/expertise/read.csv").query("kind != 'read'")
    assert list(notes["item"]) == ["c (7 of 8)", "notes.txt", "3"]
    assert all(words in output for words in ("read 23 items", "notes.txt", "read 8 pictures"))
    assert not list(tmp_path.glob("work/expertise/[fp]*"))


@pytest.mark.slow
def test_clean_frees_only_what_the_config_does_not_use(again):
    before = set(again.glob("work/**/*.csv"))
    configure(again, STUDY, {"seed": 5, "robustness": {"vary": [{"sede": [0]}]}})
    assert "robustness.vary" in snakemake(again, "clean", fails=True)
    configure(again, STUDY, {"cost": {"starts": 9}})
    lock = again / ".snakemake/locks/0.output.lock"
    lock.parent.mkdir(exist_ok=True)
    lock.write_text("work/a\n")
    assert "another run" in snakemake(again, "clean", fails=True)
    snakemake(again, "downloads")
    assert lock.exists()
    assert all(file.exists() for file in before)
    snakemake(again, "--unlock")
    assert not lock.exists()
    assert "Freed" in snakemake(again, "clean")
    gone = {file.relative_to(again / "work").parts[:2] for file in before if not file.exists()}
    assert {parts for parts in gone if parts[0] != "records"} == {("cost", "images")}


@pytest.mark.slow
def test_a_full_disk_leaves_no_partial_result(tmp_path):
    def limit():  # Writes past this size fail, as they do on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    configure(tmp_path, TINY)
    table = "results/expertise/data/datasets.csv"
    launch = command(tmp_path, table, quiet=True)
    failed = subprocess.run(launch, preexec_fn=limit, capture_output=True, text=True)
    assert failed.returncode
    assert "Error: The disk is full" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert not list(tmp_path.glob("work/expertise/generated/*/*/*"))
    snakemake(tmp_path, table)
    assert len(pd.read_csv(tmp_path / table)) == 2


@pytest.mark.parametrize("place", ["José", "José García"])
@pytest.mark.slow
def test_as_a_module_it_leaves_the_parent_s_python_working(again, place):
    environment = again / place
    environment.symlink_to(sys.prefix)
    (again / "Snakefile").write_text(
        f"module lab:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n    config: {STUDY!r}\n\n"
        "use rule * from lab as lab_*\n\n"
        "rule mine:\n    input: 'results/cost/fit.csv'\n    output: 'results/mine.txt'\n"
        "    params: python=sys.executable\n    shell: '{params.python:q} -V > {output}'\n"
    )
    shutil.rmtree(again / "work/cost/bees")
    launch = command(again, "lab_cost", "mine", root=again)
    subprocess.run([environment / "bin/python", *launch[1:]], check=True, capture_output=True)
    assert (again / "results/mine.txt").read_text().startswith("Python 3")
    assert list(again.glob("work/cost/bees/*/fit.csv"))
