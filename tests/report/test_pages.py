"""What a reader gets: the terminal, the pages, their sentences and their methods."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml
from support import STUDY, check_in_a_browser, configure, snakemake

from perceptlab.base.paths import PACKAGE
from perceptlab.config.resolving import merge
from perceptlab.plots import names
from perceptlab.report import methods
from perceptlab.report.findings import Findings
from perceptlab.report.private import without_folders
from perceptlab.report.sections import ANSWERS


def findings(results):
    return Findings({file.relative_to(results): file for file in results.glob("*/**/*.csv")})


def test_the_terminal_is_short_and_ends_with_the_findings_and_the_page(finished):
    lines = (finished / "terminal.txt").read_text().splitlines()
    assert len(lines) < 60
    assert lines[-3] == f"The page: {finished}/results/report.html"
    assert any(line.startswith("Expertise. ") for line in lines)
    assert "rule train:" in "".join(log.read_text() for log in finished.glob(".snakemake/log/*"))


def test_a_page_opens_with_its_answers_and_shows_no_picture_of_the_user_s(finished):
    page = (finished / "results/report.html").read_text("utf-8")
    order = (
        "says nothing about the paper",
        "ICA agrees with",
        'id="verdicts"',
        "of your pictures",
        "<img",
    )
    assert sorted(order, key=page.index) == list(order)
    judged = pd.read_csv(finished / "results/claims.csv").query("primary").dropna(subset="verdict")
    assert page.count('<svg class="track"') == len(judged)
    assert (page.count("may be private"), str(finished) in page) == (2, False)
    assert "Does experience tie" not in (finished / "results/cost/report.html").read_text("utf-8")


def test_pictures_and_svg_come_on_request(again):
    asked = {
        "report": {"pictures": True},
        "figures": {"svg": True, "width": 6, "names": {"ica": "x"}},
    }
    configure(again, STUDY, asked)
    snakemake(again, "pictures")
    assert "may be private" not in (again / "results/cost/images/report.html").read_text("utf-8")
    assert 'width="432pt"' in (svg := again / "results/cost/images/ranking.svg").read_text("utf-8")
    configure(again, STUDY)
    snakemake(again, "pictures")
    assert not svg.exists()


def test_the_sentences_follow_the_results(finished, tmp_path):
    results, said = shutil.copytree(finished / "results", tmp_path / "results"), {}
    for verdict in ("holds", "fails", "inconclusive"):
        for file in results.glob("*/**/claims.csv"):
            pd.read_csv(file).assign(verdict=verdict, reason="").to_csv(file, index=False)
        answered = (name for name in ANSWERS if (results / name / "claims.csv").exists())
        said[verdict] = {
            name: ANSWERS[name](findings(results)) for name in answered if name != "power"
        }
    assert all(len({own[name] for own in said.values()}) == 3 for name in said["holds"])
    assert "experience does not tie" in said["fails"]["expertise/moderation"]
    assert "the rise holds for cars and leaves" in said["holds"]["expertise/single_category"]
    top = pd.read_csv(results / "expertise/moderation/population.csv")["r"][5]
    assert f"{top:.2f} in the most" in said["holds"]["expertise/moderation"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"expertise": {"network": {"learning_rate": 0.25}}}, "a learning rate of 0.25,"),
        (
            {"expertise": {"front_end": {"model": "vgg16", "layer": "fc"}}},
            "vgg16, as far as the layer fc",
        ),
        ({"cost": {"model": {"centre": "mean_patch"}}}, "The mean patch was removed"),
        (
            {"cost": {"viewer": {"acuity": 2.0, "width_mm": 1, "distance_mm": 9}}},
            "Caves & Johnsen, 2018",
        ),
    ],
)
def test_the_methods_follow_the_settings(finished, change, words):
    results, templates = finished / "results", Path(PACKAGE, "report/templates").iterdir()
    config = yaml.safe_load((results / "records/all/config.yaml").read_text())
    text, references = methods.write(
        {file.name: file.read_text("utf-8") for file in templates},
        merge(config, change),
        findings(results),
        pd.read_csv(results / "expertise/data/datasets.csv", keep_default_na=False),
        {"perceptlab": "1", "snakemake": "9"},
    )
    assert words in text
    assert words not in (results / "methods.txt").read_text("utf-8")
    assert len(re.findall(r", \d{4}\)", text)) == references.count("@")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/Ann O'Neil/my study/faces", "…/faces"),
        ("~/data/a.csv: read 3 rows (of /x/y/b.png)", "…/a.csv: read 3 rows (of …/b.png)"),
        ("C:\\Users\\ann\\a.png", "…/a.png"),
        *((same, same) for same in ("https://a.org/b/c.zip", "photos/a/1.png", "a / b", "[^/_]+")),
    ],
)
def test_absolute_paths_lose_their_folders(text, shown):
    assert without_folders(text) == shown


def test_display_names_replace_whole_names_but_no_part_of_a_path():
    assert names.prose("for uci_leaves, in x/uci_leaves/a") == "for UCI leaves, in x/uci_leaves/a"


@pytest.mark.deployment
def test_every_page_loads_in_a_browser(finished):
    check_in_a_browser(finished, pages=6)
