"""Which role a draw gives each picture of a data set."""

import pytest
from support import picture_folder

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.models.expertise.settings import Sample


@pytest.fixture
def folder(tmp_path):
    return picture_folder(tmp_path / "set", labels=("a", "b", "z"), images=8)


def read_entries(folder):
    source = Source(kind="path", place=str(folder))
    _, index = read_dataset(source, folder, size=32, copy_tolerance=4)
    return index["entries"]


def draw_roles(entries, classes, images, draw=0):
    sample = Sample(classes=classes, images=images, test_share=0.25, draw=draw)
    return assign_roles(entries, sample, 0, "x")


def test_sampling_counts(folder):
    roles = draw_roles(read_entries(folder), classes=2, images=4)
    assert [roles.count(role) for role in ("train", "test", "spare", "novel")] == [6, 2, 8, 8]


def test_asking_for_more_images_than_the_classes_have_is_refused(folder):
    entries = read_entries(folder)
    with pytest.raises(InputError, match=r"under 2 classes.*z has 8 of 16.*sample\.images"):
        draw_roles(entries, classes="all", images=16)


def test_a_short_class_is_never_drawn_and_stops_nothing(folder):
    (folder / "z/1.png").unlink()
    entries = read_entries(folder)
    for draw in range(5):
        roles = draw_roles(entries, classes=2, images=8, draw=draw)
        assert [entry["label"] == "z" for entry in entries] == [role == "short" for role in roles]
