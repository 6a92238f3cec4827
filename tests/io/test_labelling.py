"""Classes, splits and masks, as the names of files give them."""

import pytest

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.labelling import label_files


@pytest.mark.parametrize(
    ("names", "pattern", "expected"),
    [
        (["set/a/day0/1", "set/a/day1/1", "set/b/1"], None, [("a", ""), ("a", ""), ("b", "")]),
        (["Train/a/1", "test/a/1", "val/a/1"], None, [("a", "train"), ("a", "test")]),
        (["a/train/1", "b/testing/1"], None, [("a", "train"), ("b", "test")]),
        (
            ["train/a/1", "test/a/1", "val/a/1"],
            r"(?P<split>train|val|test)/(?P<label>[^/]+)/[^/]+",
            [("a", "train"), ("a", "test")],
        ),
        (["training_set/a/1", "test_set/a/1"], None, [("a", "train"), ("a", "test")]),
        (["train/1", "bus/1"], None, [("train", ""), ("bus", "")]),
    ],
)
def test_the_usual_layouts(names, pattern, expected):
    listing = label_files(names, others=[], pattern=pattern, mask=None, where="set")
    assert [(entry["label"], entry["split"]) for entry in listing.entries] == expected
    assert [note.item for note in listing.notes] == [name for name in names if "val" in name]


@pytest.mark.parametrize(
    ("names", "pattern", "mask", "message"),
    [
        (["a/1.png", "2.png"], None, None, "class of 2.png is unclear"),
        (["images/a/1.png", "masks/a/1.png"], None, None, "is unclear"),
        (["a/1.png", "a/1_mask.png", "b/1.png"], None, None, "looks like a mask"),
        ([], None, None, "no pictures"),
        (["a/1.png"], r"(?P<label>\d)\.jpg", None, "no file matches"),
        (
            ["i/1.png", "i/2.png", "m/1.png"],
            r"i/(?P<label>\d)\.png",
            "m/{label}.png",
            "i/2.png has no mask m/2.png",
        ),
    ],
)
def test_unclear_layouts_are_refused(names, pattern, mask, message):
    with pytest.raises(InputError, match=message):
        label_files(names, others=[], pattern=pattern, mask=mask, where="set")


@pytest.mark.parametrize(
    ("dataset", "names", "label"),
    [
        ("nimstim", ["01F_AN_C.BMP", "01f_ha_o.bmp"], "01F"),
        (
            "epfl_cars",
            ["tripod-seq/tripod_seq_07_001.jpg", "tripod-seq/tripod_seq_07_002.jpg"],
            "07",
        ),
        (
            "cmu_faces",
            ["faces/an2i/an2i_up_sad_open.pgm", "faces/an2i/an2i_up_sad_sunglasses.pgm"],
            "an2i",
        ),
    ],
)
def test_shipped_patterns(config, dataset, names, label):
    decoys = ["faces/an2i/an2i_up_sad_open_2.pgm", "faces/an2i/an2i_up_sad_open.bad"]
    pattern = config.datasets[dataset].pattern
    listing = label_files(names + decoys, others=[], pattern=pattern, mask=None, where=dataset)
    assert [entry["label"] for entry in listing.entries] == [label, label]
