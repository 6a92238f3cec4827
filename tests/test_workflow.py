"""The workflow from end to end, at a tiny size."""

import os
import resource
import shutil
import signal
import subprocess
import time
import zipfile

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from support import ROOT, TINY, command, configure, pending_rules, picture_folder, snakemake, tables

TARGETS = "all", "follow_ups", "power"
shares_one_run = pytest.mark.xdist_group("finished run")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A copy of the project with a whole run, both in paths that hold a space."""
    root = tmp_path_factory.mktemp("a clone")
    for name in ("Snakefile", "config.yaml", "perceptlab", "rules", "scripts", "envs", "profiles"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy2)(ROOT / name, root / name)
    configure(folder := root / "my study", TINY)
    snakemake(folder, *TARGETS, root=root)
    return folder, root


@pytest.fixture
def again(finished, tmp_path):
    return shutil.copytree(finished[0], tmp_path / "again"), finished[1]


@shares_one_run
def test_the_main_tables_have_their_fixed_columns(finished):
    for name, columns, rows in [
        (
            "expertise/moderation/subjects",
            "subject hidden epochs group face_accuracy object_accuracy",
            64,
        ),
        ("expertise/moderation/regression", "group n r r2 r2_low r2_high", 6),
        ("expertise/single_category/regression", "category epochs n r r2 r2_low r2_high", 6),
        ("cost/symmetry/scores", "image model start psnr", 6 * 3 * (2 + 2 + 1 + 1)),
        ("claims", "study claim data published measured low high verdict", 37),
        ("follow_ups/claims", "study claim verdict", 8),
        ("power/power", "design n power monte_carlo_error", 24),
    ]:
        table = pd.read_csv(finished[0] / f"results/{name}.csv")
        assert (set(columns.split()) - set(table), len(table)) == (set(), rows), name
    page = (finished[0] / "results/report.html").read_text("utf-8")
    assert (
        page.index("says nothing about the paper")
        < page.index('id="verdicts"')
        < page.index("<img")
    )
    assert page.count('<img src="data:image/png') == 19


@shares_one_run
def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in snakemake(finished[0], *TARGETS, root=finished[1])


@shares_one_run
def test_snakemake_s_own_report_has_captions(finished):
    snakemake(finished[0], "--report", finished[0] / "bundle.zip", root=finished[1])
    with zipfile.ZipFile(finished[0] / "bundle.zip") as bundle:
        assert b"Each dot is one subject" in bundle.read("bundle/report.html")


@shares_one_run
def test_changed_settings_rerun_what_the_plan_says(again):
    folder, root = again
    configure(folder, TINY, {"expertise": {"network": {"learning_rate": 0.02}}})
    found = pending_rules(folder, root=root)
    assert "train" in found
    assert not found & {
        "generate_images",
        "gabor",
        "fit_features",
        "score_pictures",
        "plot_patterns",
    }
    configure(folder, TINY, {"figures": {"font_size": 8}})
    assert {r for r in pending_rules(folder, root=root) if not r.startswith("plot_")} == {
        "record",
        "page",
        "all",
    }


@shares_one_run
def test_changed_library_code_reruns_the_rules_that_import_it(again):
    folder, root = again
    module = root / "perceptlab/cost/bees.py"
    source = module.read_bytes()
    try:
        module.write_bytes(source + b"\nEDITED = True\n")
        assert pending_rules(folder, root=root) == {
            "compare_with_bees",
            "scorecard",
            "record",
            "page",
            "all",
        }
    finally:
        module.write_bytes(source)


@shares_one_run
def test_going_back_to_old_settings_is_noticed_even_without_snakemake_s_records(again):
    (folder, root), table = again, "results/expertise/moderation/regression.csv"
    first = (folder / table).read_bytes()
    for seed in (1, 0):
        shutil.rmtree(folder / ".snakemake")
        configure(folder, TINY, {"seed": seed})
        snakemake(folder, table, root=root)
        assert ((folder / table).read_bytes() == first) == (seed == 0)


@shares_one_run
def test_a_killed_run_with_other_job_sizes_resumes_to_the_same_tables(finished, tmp_path):
    configure(tmp_path, TINY, {"jobs": {"subjects": 25, "pictures": 2}})
    with subprocess.Popen(
        command(tmp_path, "--cores", 1), start_new_session=True, stderr=subprocess.DEVNULL
    ) as run:
        # Once some training is done, wait for a job that is halfway through writing.
        while not (
            list(tmp_path.glob("work/train/*/scores.csv"))
            and list(tmp_path.glob("*/*/*/.partial.*"))
        ):
            assert run.poll() is None
            time.sleep(0.005)
        os.killpg(run.pid, signal.SIGKILL)
    kept = {file: file.stat().st_mtime_ns for file in tmp_path.glob("work/gabor/*/vectors.npy")}
    snakemake(tmp_path, "--unlock")
    snakemake(tmp_path)
    assert kept
    assert kept == {file: file.stat().st_mtime_ns for file in kept}
    assert tables(tmp_path) == {
        k: v for k, v in tables(finished[0]).items() if not k.startswith(("power", "follow"))
    }


def test_robustness_draws_a_curve_for_each_claim(tmp_path):
    configure(tmp_path, TINY)
    snakemake(tmp_path, "robustness")
    variants, summary = (
        pd.read_csv(tmp_path / f"results/robustness/{n}.csv") for n in ("variants", "summary")
    )
    assert variants.groupby("study")["variant"].unique().map(list).to_dict() == {
        "cost": ["as configured", "cost.model.centre = each_patch"],
        "expertise": ["as configured", "expertise.network.output = softmax"],
    }
    assert variants[variants["name"] == "representation_between"]["measured"].nunique() == 2
    assert all((tmp_path / "results/robustness" / figure).exists() for figure in summary["figure"])
    assert (tmp_path / "results/robustness/report.html").read_text("utf-8").count("<img") == len(
        summary
    )


def test_changing_a_test_image_changes_nothing_that_was_fitted(tmp_path):
    picture_folder(tmp_path / "set")
    own = {"faces": "mine", "sample": {"images": 8}, "pca": {"fit": "pooled"}}
    configure(tmp_path, TINY, {"datasets": {"mine": {"path": "set"}}, "expertise": own})
    fitted, index = (
        "results/expertise/representation/points.csv",
        "results/expertise/data/images.csv",
    )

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


def test_own_pictures_are_scored_once_and_leave_no_trace_when_gone(tmp_path):
    folder, ranking = (
        picture_folder(tmp_path / "photos", labels=["x"], images=3),
        "results/cost/images/ranking.csv",
    )
    configure(tmp_path, TINY, {"cost": {"images": "photos"}})

    def run():
        snakemake(tmp_path, ranking)
        scored = sum(
            log.read_text().count("Scored") for log in tmp_path.glob("logs/score_pictures/*")
        )
        shutil.rmtree(tmp_path / "logs")
        return scored, pd.read_csv(tmp_path / ranking).query("model == 'ica'").set_index("image")[
            "psnr"
        ]

    scored, first = run()
    assert (scored, len(first)) == (3, 3)
    Image.new("RGB", (30, 20), "red").save(folder / "flat.png")
    scored, second = run()
    assert (scored, second["flat.png"]) == (1, 100)
    (folder / "x/1.png").unlink()
    (folder / "x/2.png").rename(folder / "=2.png")
    scored, third = run()
    assert (scored, sorted(third.index), third["'=2.png"]) == (
        0,
        ["'=2.png", "flat.png", "x/3.png"],
        first["x/2.png"],
    )
    assert not np.isnan(pd.read_csv(tmp_path / ranking)[["psnr", "low", "high"]]).any(axis=None)
    configure(tmp_path, TINY)
    snakemake(tmp_path, "results/records/cost/config.yaml")
    assert not (tmp_path / ranking).exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"expertise": {"netwrk": {"momentum": 0}}}, "Did you mean 'network'?"),
        ({"expertise": {"participants": "nobody.csv"}}, "no table at nobody.csv"),
        ({"expertise": {"faces": "nimstim"}}, "Set datasets.nimstim.path"),
        ({"datasets": {"faces": {"path": "set"}}}, "b/2.png is damaged"),
        ({"cost": {"images": "set"}}, "b/2.png is damaged"),
    ],
)
def test_refusals_come_early_and_without_a_traceback(tmp_path, settings, message):
    (picture_folder(tmp_path / "set") / "b/2.png").write_text("not a picture")
    configure(tmp_path, TINY, settings)
    output = snakemake(tmp_path, fails=True)
    assert message in output
    assert "Traceback" not in output
    assert not list(tmp_path.glob("work/train*/*/*.csv"))
    if "damaged" in message:
        assert message in "".join(log.read_text() for log in tmp_path.glob("logs/read_*/*.log"))


def test_a_full_disk_leaves_no_partial_result(tmp_path):
    def limit():  # Writes past this size fail, as they do on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    configure(tmp_path, TINY)
    table = "results/expertise/data/datasets.csv"
    assert subprocess.run(
        command(tmp_path, table), preexec_fn=limit, capture_output=True
    ).returncode
    assert not list(tmp_path.glob("work/generate_images/*/*"))
    snakemake(tmp_path, table)
    assert len(pd.read_csv(tmp_path / table)) == 2


def test_the_workflow_runs_as_a_module(tmp_path):
    (tmp_path / "Snakefile").write_text(
        f"module lab:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n    config: {TINY!r}\n\n"
        "use rule * from lab as lab_*\n"
    )
    snakemake(tmp_path, "lab_expertise", root=tmp_path)
    assert len(pd.read_csv(tmp_path / "results/expertise/moderation/subjects.csv")) == 64
