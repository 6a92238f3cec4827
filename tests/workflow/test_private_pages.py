"""No page, nor anything that is sent with it, holds a private folder, address or person."""

import base64
import html
import re

import numpy as np
import pandas as pd
import pytest
from support import TINY, configure, picture_folder, snakemake

MARKER = "zqsecret"


def write_table(file, **columns):
    pd.DataFrame(columns).to_csv(file, index=False)
    return str(file)


def pictures_in_two_roots(folder, kind, images):
    """The absolute path and the label of each. The two roots have the same file names."""
    first = picture_folder(folder / f"one {MARKER}", kind, images=images)
    second = folder / f"two {MARKER}"
    second.mkdir()
    (first / "c").rename(second / "c")
    files = sorted(folder.glob("*/*/*.png"))
    return [str(file) for file in files], [file.parent.name for file in files]


def private_study(folder, address):
    """A config whose every source lies in `folder`, or behind a password."""
    random = np.random.default_rng(0)
    cars, labels = pictures_in_two_roots(folder / "cars", "cars", images=10)
    photos, conditions = pictures_in_two_roots(folder / "photos", "leaves", images=2)
    people = [f"{MARKER}{number}" for number in range(16)]
    participants = write_table(
        folder / "people.csv",
        id=[*people, f"{MARKER} left"],
        cfmt=[*random.uniform(0.4, 1, 16).round(2), None],
        experience=random.integers(1, 10, 17),
        vet=random.uniform(0.4, 1, 17).round(2),
    )
    ratings = write_table(
        folder / "ratings.csv",
        rater=[*np.repeat(people[:3], 6), people[3]],
        image=[*photos * 3, photos[0]],
        rating=random.integers(1, 8, 19),
    )
    choices = write_table(
        folder / "choices.csv",
        chooser=np.repeat(people[:3], 5),
        image_a=photos[1:] * 3,
        image_b=photos[:-1] * 3,
        chose_a=random.integers(1, 8, 15),
        chose_b=random.integers(1, 8, 15),
    )
    write_table(folder / "photos.csv", path=photos, condition=conditions)
    with_password = address.replace("//", f"//{MARKER}:{MARKER}@")
    return {
        "datasets": {
            "fetched": {"url": f"{with_password}/{MARKER}/set.zip?token={MARKER}"},
            "listed": {"manifest": write_table(folder / "cars.csv", path=cars, label=labels)},
        },
        "expertise": {
            "faces": "fetched",
            "objects": ["listed"],
            "participants": participants,
            "sample": {"classes": 3, "images": 8, "test_share": 0.5},
            "conditions": {"turned": {"rotate": 180}},
        },
        "cost": {
            "images": f"../{folder.name}/photos.csv",
            "ratings": ratings,
            "choices": choices,
            "starts": 2,
            "patterns": 2,
        },
        "robustness": {"vary": [{"cost.stimuli.foliage": [{"photograph": photos[0]}]}]},
        "report": {"pictures": True},
        "figures": {"svg": True, "names": {"listed": "Old cars", "turned": "Upside down"}},
    }


def readable_text(file):
    """With the tables and references that a page holds, and without its pictures' bytes."""
    text = file.read_text("utf-8")
    embedded = re.findall(r"data:text/\w+;base64,([\w+/=]*)", text)
    decoded = [base64.b64decode(content).decode() for content in embedded]
    return "\n".join([html.unescape(re.sub(r"base64,[^\"]*", "", text)), *decoded])


@pytest.mark.slow
def test_no_page_holds_a_marker_from_its_sources(tmp_path, served):
    study = tmp_path / f"{MARKER} study"
    configure(study, TINY, private_study(tmp_path / f"Smith, {MARKER}", served.address))
    snakemake(study, "all", "follow_ups", "power", "robustness")

    results = study / "results"
    pages = sorted(results.rglob("report.html"))
    assert len(pages) == 8
    assert results / "expertise/recognition/report.html" in pages
    texts = ["summary.txt", "methods.txt", "references.bib"]
    beside_pages = [page.with_name(name) for page in pages for name in texts]
    figures = list(results.rglob("*.svg"))  # Their text is that of the figures on the pages.
    assert figures
    sent = [*pages, *beside_pages, *figures]
    assert [str(file) for file in sent if MARKER in readable_text(file).lower()] == []

    whole = readable_text(results / "report.html")
    assert "listed,…/1.png (" in whole  # from a table inside the page
    assert "the cost of 'Upside down' changes with simulated experience of Old cars" in whole
    assert MARKER in (results / "records/all/config.yaml").read_text("utf-8")
