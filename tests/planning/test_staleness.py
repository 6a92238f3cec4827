"""Ways to a stale, mislabelled or lost result, each of which must be closed."""

import os
import shutil
import signal
import subprocess
import sys

import pandas as pd
import pytest
from PIL import Image
from support import (
    ROOT,
    STUDY,
    configure,
    contents,
    everything,
    pending_rules,
    project_copy,
    running,
    snakemake,
)

FIT = "results/cost/fit.csv"
RANKING = "results/cost/images/ranking.csv"
OTHER_LEVEL = {"evidence": {"confidence": 0.5}}


@pytest.mark.slow
def test_code_that_is_edited_during_a_run_and_restored_leaves_no_trace(again, finished, tmp_path):
    root = project_copy(tmp_path / "a clone")
    module = root / "perceptlab/papers/cost/fit.py"
    source = module.read_text("utf-8")
    for folder in ("bees", "foliage/scores"):
        shutil.rmtree(again / "work/cost" / folder)
    with running(again, FIT, root=root):
        module.write_text(source + "EDITED = True\n", "utf-8")
    module.write_text(source, "utf-8")
    assert "changed while the workflow was running" in "".join(
        log.read_text() for log in again.glob("logs/cost/bees/*")
    )
    snakemake(again, FIT, root=root)
    assert (again / FIT).read_bytes() == (finished / FIT).read_bytes()


def test_a_table_that_is_edited_during_a_run_is_not_read_under_its_old_key(again):
    table = again / "trials.csv"
    table.write_text("image_a,image_b,chose_a,chose_b\n1,2,3,4\n")
    configure(again, STUDY, {"cost": {"choices": "trials.csv"}})
    with running(again, "results/cost/choices/pairs.csv") as run:
        table.write_text(table.read_text().replace("3,4", "90,1"))
    assert run.returncode
    assert not list(again.glob("work/cost/trials/*/*/trials.csv"))


def test_a_picture_that_is_edited_during_a_run_is_not_scored_under_its_old_key(again):
    shutil.rmtree(again / "work")
    with running(again, RANKING) as run:
        Image.new("L", (30, 30)).save(again / "photos/x/1.png")
    assert run.returncode
    assert not list(again.glob("work/cost/images/decoded/*/*/*.npz"))


@pytest.mark.parametrize("one_is_gone", [False, True])
def test_pictures_are_decoded_again_after_a_purge(again, one_is_gone):
    for file in again.glob("work/cost/images/decoded/*/*/pictures.npz"):
        file.unlink()
    if one_is_gone:
        (again / "photos/x/1.png").unlink()
    configure(again, STUDY, {"cost": {"starts": 3}})
    snakemake(again, RANKING)
    ranking = pd.read_csv(again / RANKING).query("model == 'ica'")
    assert list(ranking["starts"]) == [3] * (3 - one_is_gone)


@pytest.mark.slow
def test_an_interrupted_a_refused_and_a_touched_run_change_no_result(again, finished):
    configure(again, STUDY, {"seed": 1})
    with running(again, "all", "--prioritize", "record") as run:
        next(line for line in run.stdout if "(Rule: record)" in line)
        os.killpg(run.pid, signal.SIGINT)
    assert run.returncode
    configure(again, STUDY, OTHER_LEVEL)
    assert "Expertise." not in snakemake(again, "--touch", quiet=True)
    assert {"analyse_moderation", "record", "publish"} < pending_rules(again)
    (again / "photos/x/1.png").write_text("not a picture")
    assert "cannot be read" in snakemake(again, "cost", fails=True)
    assert contents(again) == contents(finished)


@pytest.mark.slow
def test_a_target_writes_only_its_own_folders(again, finished):
    configure(again, STUDY, {"expertise": {"objects": ["leaves"]}})
    snakemake(again, "power")
    differing = {
        name.split("/")[-2] for name, _ in contents(again).items() ^ contents(finished).items()
    }
    assert differing == {"power"}


def test_our_files_are_replaced_even_if_they_have_changed(again, finished):
    (again / FIT).write_text("an older table")
    (again / "results/cost/symmetry/stimuli/generated_random_low_00002.png").write_text("edited")
    (again / "results/expertise/moderation/subjects.csv").unlink()
    assert "publish" in pending_rules(again)
    snakemake(again)
    assert contents(again) == contents(finished)


def test_damaged_files_in_work_are_made_again(again, finished):
    (again / "work/.perceptlab").mkdir(exist_ok=True)
    for pattern, kept in [
        ("work/cost/bees/*/fit.csv", 0.5),
        ("work/cost/symmetry/scores/*/*/scores.csv", 0),
        ("work/cost/foliage/scores/*/*/.seal.json", 0.5),
        ("work/cost/foliage/stimuli/*/*/pictures.npz", 0.5),
        ("work/cost/images/batches/*", 0.5),
        ("work/.perceptlab/checksums.json", 0.5),
    ]:
        for file in list(again.glob(pattern)) or [again / pattern]:
            data = file.read_bytes() if file.exists() else b"[1"
            file.write_bytes(data[: int(len(data) * kept)])
    (again / FIT).unlink()
    damaged = everything(again)
    assert {"compare_with_bees", "score_patterns", "draw_stimuli"} < pending_rules(
        again, FIT, RANKING
    )
    snakemake(again, "--rulegraph")
    assert everything(again) == damaged
    snakemake(again, FIT, RANKING)
    assert contents(again) == contents(finished)


def test_a_damaged_kernel_cache_is_compiled_again(tmp_path):
    program = (
        "import numpy as np; from perceptlab.models.cost.patches import whiten; "
        "print(whiten(np.eye(9), 3, '').centred_image.std())"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}

    def run():
        return subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=ROOT)

    first = run()
    (machine_code,) = tmp_path.rglob("*.nbc")
    whole = machine_code.read_bytes()
    machine_code.write_bytes(whole[:200] + bytes(len(whole) // 2) + whole[200 + len(whole) // 2 :])
    assert run() == first
    compiled = machine_code.stat().st_mtime_ns
    assert (run(), machine_code.stat().st_mtime_ns) == (first, compiled)


@pytest.mark.slow
def test_a_single_file_follows_the_config_and_takes_an_untrue_record_away(again, finished):
    table = "results/cost/foliage/contrasts.csv"
    record = again / "results/records/cost/config.yaml"
    for change in (OTHER_LEVEL, {}):
        shutil.rmtree(again / ".snakemake")
        configure(again, STUDY, change)
        snakemake(again, table)
        assert ((again / table).read_bytes() == (finished / table).read_bytes()) == (not change)
        assert not record.exists()
    assert "Nothing to be done" in snakemake(again, table)


def test_a_table_that_was_asked_for_by_name_goes_with_its_setting(again, finished):
    (again / "trials.csv").write_text("image_a,image_b,chose_a,chose_b\n1,2,3,4\n")
    configure(again, STUDY, {"cost": {"choices": "trials.csv"}})
    pairs = "results/cost/choices/pairs.csv"
    snakemake(again, pairs)
    assert (again / pairs).exists()
    configure(again, STUDY)
    snakemake(again)
    assert contents(again) == contents(finished)
    assert not (again / pairs).parent.exists()


def test_the_users_files_in_results_are_never_deleted(again):
    mine = shutil.copy(again / "photos/x/1.png", again / "results/cost/symmetry/stimuli/mine.png")
    configure(again, STUDY, {"cost": {"images": "results/cost/symmetry/stimuli"}})
    assert "where the workflow writes" in snakemake(again, fails=True)
    configure(again, STUDY)
    (again / FIT).unlink()
    snakemake(again)
    assert mine.exists()


def test_the_working_folder_as_a_source_leaves_out_the_workflow_s_figures(again):
    configure(again, STUDY, {"cost": {"images": "."}})
    (again / "other run/.snakemake").mkdir(parents=True)
    shutil.copytree(again / "results/cost/foliage", again / "other run/results")
    snakemake(again, RANKING)
    assert set(pd.read_csv(again / RANKING)["image"]) == {f"photos/x/{n}.png" for n in (1, 2, 3)}
