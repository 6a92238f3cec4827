"""What a reader gets: the terminal, the pages, their sentences and their methods."""

import re
import shutil

import pandas as pd
import pytest
import yaml
from support import STUDY, check_in_a_browser, configure, snakemake

from perceptlab.base.paths import PACKAGE
from perceptlab.config.resolving import merge
from perceptlab.report.findings import Findings
from perceptlab.report.methods import write_methods
from perceptlab.report.sections import SENTENCES


def read_findings(results):
    return Findings({file.relative_to(results): file for file in results.glob("*/**/*.csv")})


def test_the_terminal_is_short_and_ends_with_the_findings_and_the_page(finished):
    lines = (finished / "terminal.txt").read_text().splitlines()
    assert len(lines) < 60
    assert lines[-3] == f"The page: {finished}/results/report.html"
    assert any(line.startswith("Expertise. ") for line in lines)
    assert "rule train:" in "".join(log.read_text() for log in finished.glob(".snakemake/log/*"))


def test_a_page_opens_with_its_sentences_and_shows_no_picture_of_the_user_s(finished):
    page = (finished / "results/report.html").read_text("utf-8")
    landmarks = [
        "says nothing about the paper",
        "ICA agrees with",
        'id="verdicts"',
        "of your pictures",
        "<img",
    ]
    assert sorted(landmarks, key=page.index) == landmarks
    judged = pd.read_csv(finished / "results/claims.csv").query("primary").dropna(subset="verdict")
    assert page.count('<svg class="track"') == len(judged)
    assert page.count("may be private") == 2
    assert str(finished) not in page
    assert "Does experience tie" not in (finished / "results/cost/report.html").read_text("utf-8")


@pytest.mark.slow
def test_pictures_and_svg_come_on_request(again):
    page = again / "results/cost/images/report.html"
    svg = again / "results/cost/images/ranking.svg"
    request = {
        "report": {"pictures": True},
        "figures": {"svg": True, "width": 6, "names": {"ica": "x"}},
    }
    configure(again, STUDY, request)
    snakemake(again, "pictures")
    assert "may be private" not in page.read_text("utf-8")
    assert 'width="432pt"' in svg.read_text("utf-8")

    configure(again, STUDY)
    snakemake(again, "pictures")
    assert not svg.exists()


def sentences_under(verdict, results):
    """Give every claim in `results` this verdict, and return the sentences that rest on claims."""
    for file in results.glob("*/**/claims.csv"):
        pd.read_csv(file).assign(verdict=verdict, reason="").to_csv(file, index=False)
    findings = read_findings(results)
    return {
        folder: write_sentence(findings)
        for folder, write_sentence in SENTENCES.items()
        if folder != "power" and (results / folder / "claims.csv").exists()
    }


def test_the_sentences_follow_the_results(finished, tmp_path):
    results = shutil.copytree(finished / "results", tmp_path / "results")
    holds = sentences_under("holds", results)
    fails = sentences_under("fails", results)
    inconclusive = sentences_under("inconclusive", results)
    for folder in holds:
        assert len({holds[folder], fails[folder], inconclusive[folder]}) == 3
    assert "experience does not tie" in fails["expertise/moderation"]
    assert "the rise holds for cars and leaves" in holds["expertise/single_category"]
    top_group_r = pd.read_csv(results / "expertise/moderation/population.csv")["r"][5]
    assert f"{top_group_r:.2f} in the most" in holds["expertise/moderation"]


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
    results = finished / "results"
    template_files = (PACKAGE / "report/templates").iterdir()
    config = yaml.safe_load((results / "records/all/config.yaml").read_text())
    methods = write_methods(
        templates={file.name: file.read_text("utf-8") for file in template_files},
        config=merge(config, change),
        findings=read_findings(results),
        datasets=pd.read_csv(results / "expertise/data/datasets.csv", keep_default_na=False),
        versions={"perceptlab": "1", "snakemake": "9"},
    )
    assert words in methods.text
    assert words not in (results / "methods.txt").read_text("utf-8")
    citations = re.findall(r", \d{4}\)", methods.text)
    assert len(citations) == methods.references.count("@")


@pytest.mark.deployment
def test_every_page_loads_in_a_browser(finished):
    check_in_a_browser(finished, pages=6)
