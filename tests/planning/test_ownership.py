"""Publishing and cleaning change only the files that we wrote."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml
from support import ROOT, picture_folder

from perceptlab.base.errors import InputError
from perceptlab.io.images.files import walk
from perceptlab.planning.cleaning import remove_unused
from perceptlab.planning.results.earlier_releases import files_of_record
from perceptlab.planning.results.ownership import list_path
from perceptlab.planning.results.publishing import Delivery, publish

KEY = "0123456789abcdef0123"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text="mine"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def run(*places, curves=(), target="robustness"):
    """Publish files at these places, and a zip file of curves."""
    deliveries = []
    for place in places:
        source = write(f"work/made/{Path(place).name}", "ours")
        deliveries.append(Delivery(source, Path("results", place), target))
    if curves:
        with zipfile.ZipFile("work/made/curves.zip", "w") as archive:
            for name in curves:
                archive.writestr(name, "ours")
        deliveries.append(Delivery(Path(archive.filename), Path("results/curves"), target))
    return publish(deliveries, [target])


def results():
    files = (file for file in Path("results").rglob("*") if file.is_file())
    named = {file.relative_to("results").as_posix(): file for file in files}
    return {name: file.read_text() for name, file in named.items() if not name.endswith(".json")}


def test_our_old_files_go_and_an_edited_copy_stays():
    run("a.csv", "b/b.csv", curves=["01_trend.pdf", "02_order.pdf"])
    write("results/curves/01_trend_edited.pdf")
    write("results/a.csv", "changed")
    write("results/b/b.csv", "changed")
    run("a.csv", curves=["01_trend.pdf"])
    assert results() == {
        "a.csv": "ours",
        "curves/01_trend.pdf": "ours",
        "curves/01_trend_edited.pdf": "mine",
    }
    assert not Path("results/b").exists()


def test_a_name_that_we_have_given_up_is_the_user_s():
    run("a.csv", "b.csv")
    run("a.csv")
    write("results/b.csv")
    run("a.csv", "c.csv")
    assert results()["b.csv"] == "mine"


@pytest.mark.parametrize("theirs", ["b/b.csv", "b", "b/b.csv/notes.txt", "curves/01_trend.pdf"])
def test_a_file_of_the_user_s_in_the_way_is_named_and_nothing_changes(theirs):
    run("a.csv")
    write(f"results/{theirs}")
    before = results()
    with pytest.raises(InputError, match=f"replace results/{theirs.removesuffix('/notes.txt')},"):
        run("b/b.csv", curves=["01_trend.pdf"])
    assert results() == before


def test_a_link_in_place_of_our_file_is_replaced_not_written_through():
    run("a.csv")
    Path("results/a.csv").unlink()
    Path("results/a.csv").symlink_to(write("thesis.csv").resolve())
    run("a.csv")
    assert (results()["a.csv"], Path("thesis.csv").read_text()) == ("ours", "mine")


def test_one_target_leaves_another_s_files():
    run("a.csv", target="power")
    run("b.csv")
    assert results().keys() == {"a.csv", "b.csv"}


def test_without_its_list_only_the_unchanged_last_copies_are_ours():
    run("a.csv", "b.csv", "c.csv")
    list_path("robustness").write_text('{"written": ["a.c')
    write("results/c.csv")
    run("a.csv")
    assert results() == {"a.csv": "ours", "c.csv": "mine"}


def test_an_old_result_that_the_user_puts_back_stays():
    receipt = run("a.csv", "b.csv")
    write(f"work/publish/robustness/{KEY}/receipt.json", json.dumps(receipt))
    run("a.csv")
    write("results/b.csv", "ours")
    run("a.csv", "c.csv")
    assert "b.csv" in results()


def test_a_copy_of_a_record_s_folder_keeps_no_stale_result():
    run("a.csv", "b.csv")
    shutil.copytree("results/records/robustness", "results/records/first try")
    run("a.csv")
    assert results().keys() == {"a.csv"}


def test_an_edited_list_reaches_nothing_outside_results():
    thesis = write("thesis.csv")
    write(
        list_path("robustness"), json.dumps({"written": ["../thesis.csv", str(thesis.resolve())]})
    )
    run("a.csv")
    assert thesis.exists()


@pytest.mark.parametrize(("release", "wrote_references"), [("0.1.0", False), ("0.2.0", True)])
def test_a_record_stands_for_just_what_its_release_wrote(release, wrote_references):
    record = yaml.safe_load((ROOT / f"tests/released/{release}-record.yaml").read_text())
    record["cost"]["patterns"] = 2
    files = set()
    for target in ("all", "cost", "expertise"):
        files |= files_of_record(
            write(f"results/records/{target}/config.yaml", yaml.dump(record)).parent
        )
    assert Path("results/cost/symmetry/stimuli/generated_4axis_low_00002.png") in files
    assert Path("results/cost/symmetry/stimuli/generated_4axis_low_00003.png") not in files
    assert Path("results/cost/symmetry/psnr.svg") not in files
    assert Path("results/expertise/moderation/people.csv") not in files
    assert (Path("results/references.bib") in files) == wrote_references


def test_another_project_s_config_is_no_record_of_ours():
    assert not files_of_record(write("results/records/all/config.yaml", "seed: 1").parent)


def job_folder(folder):
    write(f"{folder}/.seal.json", json.dumps({"fit.csv": {"": "a checksum"}}))
    return write(f"{folder}/fit.csv", "ours")


def test_clean_removes_only_sealed_files_in_our_rules_folders():
    unused = job_folder(f"work/cost/bees/{KEY}")
    kept = [
        job_folder(f"work/cost/bees/{KEY[::-1]}"),
        job_folder(f"work/projectA/work/cost/bees/{KEY}"),
        job_folder(f"work/projectA/downloads/{KEY}"),
        job_folder(f"downloads/{KEY}"),
        write(f"work/cost/bees/{KEY}/fit_edited.csv"),
    ]
    assert remove_unused(["work/cost/bees/{key}", "downloads/{key}"], {KEY[::-1]}) > 0
    assert not unused.exists()
    assert all(file.exists() for file in kept)


def test_the_working_folder_as_a_source_holds_nothing_that_a_run_writes():
    picture_folder(Path("downloads"), labels=["mine"], images=1)
    before = walk(Path())
    for name in ("logs/a.log", "work/a.png", "results/a.png", f"downloads/{KEY}/archive"):
        write(name)
    write(f"downloads/models/{KEY}/model/config.json")
    assert walk(Path()) == before == {"downloads/mine/1.png": Path("downloads/mine/1.png")}


def test_a_file_that_moves_to_another_target_goes_when_that_drops_it():
    run("paper.csv", "lab.csv", target="expertise")
    run("lab.csv", "other.csv", target="recognition")
    run("other.csv", target="recognition")
    assert set(results()) == {"paper.csv", "other.csv"}
