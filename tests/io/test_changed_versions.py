"""How a user's changed pictures find their originals: by their names, or by their looks."""

import pytest

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.generated import generate
from perceptlab.io.datasets.manifests import read_manifest
from perceptlab.io.datasets.settings import Source
from perceptlab.io.datasets.versions import link_to_originals, refuse_unmatched
from perceptlab.models.expertise.changes import apply_changes


def read_entries(folder, rows, header="path,label,condition"):
    """Write a manifest with an empty file for each row, and read it."""
    for row in rows:
        path = row.split(",")[0]
        (folder / path).touch()
    manifest = folder / "set.csv"
    manifest.write_text("\n".join([header, *rows]))
    return read_manifest(Source(kind="manifest", place=str(manifest)))[0]


def test_a_manifest_s_changed_pictures_find_their_originals(tmp_path):
    rows = [
        "a1.png,a,",
        "a11.png,a,Original",
        "A11_flip.png,a,flip",
        "x-a1.jpg,a,Flip",
        "z.png,a,flip",
    ]
    entries = read_entries(tmp_path, rows)
    assert [(entry["condition"], entry.get("original")) for entry in entries] == [
        ("original", None),
        ("original", None),
        ("flip", "a11.png"),
        ("flip", "a1.png"),
        ("flip", ""),
    ]


def test_a_picture_with_no_match_must_be_declared_new(tmp_path):
    rows = ["1.png,a,", "1_mix.png,a,mix", "z.png,a,mix"]
    original, *changed = read_entries(tmp_path, rows)
    with pytest.raises(InputError, match=r"set.csv.*'mix'.* for z.png\. .*`original`.*empty"):
        refuse_unmatched(changed, [original], "set.csv")

    header = "path,label,condition,original"
    original, *changed = read_entries(tmp_path, [f"{row}," for row in rows], header)
    refuse_unmatched(changed, [original], "set.csv")


def test_new_identities_need_no_original(tmp_path):
    strangers = [f"{label}{number}.png,{label},new" for label in "bcd" for number in range(4)]
    original, *changed = read_entries(tmp_path, ["1.png,a,", *strangers])
    refuse_unmatched(changed, [original], "set.csv")


def test_the_one_condition_that_is_trained_on_is_the_original(tmp_path):
    header = "path,label,condition,split"
    rows = ["1.png,a,upright,train", "2.png,a,upright,test", "3.png,a,flip,"]
    entries = read_entries(tmp_path, rows, header)
    assert [entry["condition"] for entry in entries] == ["original", "original", "flip"]

    with pytest.raises(InputError, match="every picture has a condition"):
        read_entries(tmp_path, [*rows, "4.png,a,flip,train"], header)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1.png,a,", "2.png,a,flip", "3.png,b,flip"], "trained labels, and also b"),
        (["1.png,a,", "2.png,a,", "blur1_2.png,a,blur"], "could be made from 1.png, 2.png"),
        (["1.png,a,", "2.png,b,new", "3.png,b,new"], "needs 3 of them.*b has 2"),
    ],
)
def test_a_condition_that_cannot_be_tested_is_refused(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_entries(tmp_path, rows)


@pytest.mark.parametrize("steps", [{"rotate": 180}, {"reverse_contrast": True, "noise": 0.02}])
def test_a_changed_picture_is_known_by_its_looks_and_a_new_one_is_not(steps):
    images, index = generate("faces", 0, 64, 5, 16)
    entries = [entry | {"original": ""} for entry in index["entries"][:16]]
    changed_images = next(apply_changes([images[:16].copy()], list(steps.items()), 64, (0,)))

    link_to_originals(entries, changed_images.astype(float), index["entries"][:8], images[:8])

    known = entries[:8]
    new = entries[8:]
    assert [entry["original"] for entry in known] == [entry["name"] for entry in known]
    assert sum(entry["original"] != "" for entry in new) <= 2
