"""The promises of docs/running.md on what reruns, asked of Snakemake itself."""

import json
import shutil

import pandas as pd
import pytest
from PIL import Image
from support import STUDY, configure, pending_rules, picture_folder, project_copy, snakemake

TARGETS = "all", "follow_ups", "power"
WRAP_UP = {"scorecard", "record", "page", "publish", *TARGETS}


def test_a_second_run_does_nothing_even_after_a_touch(again):
    for file in again.glob("photos/*/*"):
        file.touch()
    assert "Nothing to be done" in snakemake(again, *TARGETS)


def test_the_learning_rate_reruns_training_and_nothing_before_it(again):
    configure(again, STUDY, {"expertise": {"network": {"learning_rate": 0.02}}})
    pending = pending_rules(again)
    assert {"train", "analyse_moderation", "plot_moderation"} < pending
    assert not pending & {"generate_images", "front_end", "pca", "score_patterns", "plot_patterns"}


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        ({"figures": {"font_size": 8}}, {"plot"}),
        ({"expertise": {"scoring": "all_outputs"}}, {"judge", "analyse", "plot"}),
        ({"expertise": {"memory": {"trials": 30}}}, {"design", "take", "judge", "analyse", "plot"}),
    ],
)
def test_another_look_scoring_or_test_trains_nothing(again, change, kinds):
    configure(again, STUDY, change)
    assert {rule.partition("_")[0] for rule in pending_rules(again, *TARGETS) - WRAP_UP} == kinds


def test_changed_library_code_reruns_the_rules_that_import_it(again, tmp_path):
    root = project_copy(tmp_path / "a clone")
    with (root / "perceptlab/papers/cost/bees.py").open("a") as module:
        module.write("EDITED = True\n")
    assert pending_rules(again, root=root) - WRAP_UP == {"compare_with_bees", "plot_readings"}


def test_the_settings_beside_a_job_s_outputs_show_why_it_ran_again(again):
    configure(again, STUDY, {"evidence": {"psnr_margin": 0.25}})
    snakemake(again, "results/cost/fit.csv")
    files = again.glob("work/cost/bees/*/settings.json")
    first, second = (json.loads(file.read_text()) for file in files)
    assert {first["settings"].pop("margin"), second["settings"].pop("margin")} == {0.5, 0.25}
    assert first == second
    assert first["rule"] == "compare_with_bees"
    assert "code digest" in first["software"]
    assert all((again / path).exists() for path in first["inputs"]["scores"])


def test_variants_share_what_they_have_in_common(again):
    configure(again, STUDY, {"robustness": {"vary": [{"expertise.network.momentum": [0.5]}]}})
    pending = pending_rules(again, "robustness")
    assert "train_population" in pending
    assert not pending & {
        "front_end",
        "pca_draws",
        "draw_stimuli",
        "score_patterns",
        "compare_with_bees",
    }


def test_a_variant_may_bring_its_own_data_set(again):
    picture_folder(again / "set")
    configure(
        again,
        STUDY,
        {"robustness": {"vary": [{"datasets.mine.path": ["set"], "expertise.faces": ["mine"]}]}},
    )
    assert "read_images" in pending_rules(again, "robustness")


def test_a_picture_is_scored_once(again):
    folder = again / "photos"
    ranking = "results/cost/images/ranking.csv"

    def psnr():
        return pd.read_csv(again / ranking).query("model == 'ica'").set_index("image")["psnr"]

    def scored():
        shutil.rmtree(again / "logs")
        snakemake(again, ranking)
        return sum(log.read_text().count("Scored") for log in again.glob("logs/cost/**/*.log"))

    first = psnr()
    Image.new("RGB", (30, 20), "red").save(folder / "flat.png")
    (folder / "x/1.png").unlink()
    (folder / "x/2.png").rename(folder / "=2.png")
    assert scored() == 1
    assert dict(psnr()) == {
        "'=2.png": first["x/2.png"],
        "x/3.png": first["x/3.png"],
    }
    assert pd.read_csv(again / ranking)[["psnr", "low", "high"]].notna().all(axis=None)
