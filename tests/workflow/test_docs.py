"""The examples in the docs, run as written."""

import hashlib
import re
import runpy
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from PIL import Image
from simulated_raters import made_up_measures
from support import ROOT, TINY, blocks, configure, picture_folder, project_copy, snakemake

from perceptlab import api
from perceptlab.base import limits

AWKWARD = "<b>$x$<b>"


@pytest.fixture
def study(tmp_path):
    """The files that the docs speak of."""
    picture_folder(tmp_path / "photos/faces", labels=("anna", AWKWARD, r"$\frac$"))
    picture_folder(tmp_path / "birds", "leaves", ("wren", "robin"))
    for file in picture_folder(tmp_path / "raw", "butterflies", ("001", "002")).glob("*/*"):
        name = f"{file.parent.name}{file.stem}"
        for part, picture in (
            (f"images/{name}", Image.open(file)),
            (f"segmentations/{name}_seg0", Image.new("1", (48, 48), 1)),
        ):
            (tmp_path / "moths" / part).parent.mkdir(parents=True, exist_ok=True)
            picture.save(tmp_path / f"moths/{part}.png")
    flowers = tmp_path / "photos/flowers"
    flowers.mkdir()
    for number, name in enumerate(("rose", "lily", "daisy", "iris", AWKWARD), start=1):
        Image.open(tmp_path / f"raw/001/{number}.png").save(flowers / f"{name}.png")
    return tmp_path


@pytest.mark.slow
def test_the_pages_on_your_own_data(study):
    pages = [f"docs/{name}.md" for name in ("own-data", "face-lab", "preferences")]
    for name, content in (block for page in pages for block in blocks(page, "csv") if block[0]):
        (study / name).write_text(content)
    (study / "people.csv").write_text("id,cfmt,experience,vet\np01,0.8,4.5,0.7\np02,0.6,2,0.6")
    given = {file: hashlib.sha256(file.read_bytes()).digest() for file in study.rglob("*.*")}
    examples = [
        yaml.safe_load(text) for page in pages for name, text in blocks(page, "yaml") if not name
    ]
    catalogue = {
        "datasets": {"my_faces": {"credit": "<b>$x$</b>", "path": str(study / "photos/faces")}}
    }
    few = {"participants": "people.csv", "pca": {"components": 1}}  # The examples are short.
    configure(study, TINY, *examples, catalogue, {"expertise": few})
    snakemake(study)

    def table(name):
        return pd.read_csv(study / f"results/{name}.csv")

    assert list(table("expertise/data/datasets")["classes"]) == [3, 2, 2, 2]
    assert table("expertise/moderation/subjects")[["subject", "hidden", "epochs"]].iloc[
        0
    ].tolist() == ["p01", 6, 45]
    assert table("expertise/moderation/people_regression")["n"].sum() == 2
    assert list(table("cost/choices/prediction")["choices"].unique()) == [4]
    assert AWKWARD in set(table("expertise/data/images")["label"])
    page = (study / "results/report.html").read_text("utf-8")
    assert "&lt;b&gt;$x$&lt;/b&gt;" in page
    assert "<b>" not in page
    assert "people.csv: read 2 participants" in page
    assert "are generated, and" not in page
    assert str(study) not in page
    assert page.count("may be private") == 4
    assert page.index("your participants?") < page.index("Does experience tie")
    assert given == {file: hashlib.sha256(file.read_bytes()).digest() for file in given}

    scores = api.score_image(
        study / "photos/flowers/rose.png",
        20,
        viewer=examples[-2]["cost"]["viewer"],
        **TINY["cost"]["model"],
    )
    np.testing.assert_allclose(
        table("cost/images/scores").query("image == 'rose.png'")["psnr"], scores["psnr"]
    )


def test_the_api_page(study, monkeypatch):
    monkeypatch.chdir(study)
    (study / "example.py").write_text(blocks("docs/api.md", "python")[0][1])
    variables = runpy.run_path("example.py")
    assert variables["cohort"]["object_all_outputs"].iloc[1] > 0.7
    assert len(variables["scores"]) == 42
    (study / "Snakefile").write_text(blocks("docs/api.md", "snakemake")[0][1])
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    assert "lab_train" in snakemake(
        study, "lab_all", "--dry-run", "--config", "perceptlab={seed: 1}", root=study
    )


def test_the_api_page_predicts_choices(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = Path("results/cost/images")
    folder.mkdir(parents=True)
    measures = made_up_measures(0, pictures=12)
    measures.to_csv(folder / "measures.csv", index=False)
    ranking = measures.melt("image", ["ica", "febam"], "model").assign(sd=1, starts=20)
    ranking.to_csv(folder / "ranking.csv", index=False)
    pairs = pd.DataFrame(combinations(measures["image"], 2), columns=["image_a", "image_b"])
    pairs.assign(chose_a=3, chose_b=2).to_csv("trials.csv", index=False)
    Path("example.py").write_text(dict(blocks("docs/api.md", "python"))["responses"])
    tables = runpy.run_path("example.py")["tables"]
    assert "busyness" in set(tables["single_measures"]["measure"])


def test_the_api_page_opens_a_run_s_networks(again, monkeypatch):
    monkeypatch.chdir(again)
    picture_folder(again, labels=["new"], images=3)
    Path("example.py").write_text(dict(blocks("docs/api.md", "python"))["networks"])
    variables = runpy.run_path("example.py")
    sizes = pd.read_csv("results/expertise/moderation/subjects.csv")["hidden"]
    assert len(variables["answers"]) == 2 * len(sizes)
    assert [layer.shape for layer in variables["hidden"].values()] == [(2, size) for size in sizes]


def test_the_walk_through_adds_an_experiment(again, tmp_path):
    root = project_copy(tmp_path / "clone")
    for name, text in blocks("docs/contributing.md", "(?:python|rst|snakemake)"):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    last = 'include: "rules/report/pages.smk"'
    snakefile = (root / "Snakefile").read_text()
    (root / "Snakefile").write_text(
        snakefile.replace(last, f'include: "rules/papers/forgetting.smk"\n{last}')
    )
    assert "rule train" not in snakemake(again, "follow_ups", root=root)
    assert "forgetting" in set(pd.read_csv(again / "results/follow_ups/claims.csv")["name"])
    assert "Forgetting faces" in (again / "results/follow_ups/report.html").read_text("utf-8")


def test_every_link_in_the_docs_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                titles = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles
                ]


def test_the_limits_are_documented():
    page = (ROOT / "docs/own-data.md").read_text("utf-8")
    assert [
        name
        for name, value in vars(limits).items()
        if name.isupper() and f" {value:,} " not in page
    ] == []
