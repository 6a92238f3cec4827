"""How a table's cells are matched to pictures."""

import pandas as pd
import pytest

from perceptlab.base.errors import InputError
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.lab.preference.pictures.manifest import read_stimuli

NAMES = ["aster 1.png", "rose.png", "wild rose.png", "x/lily.jpg", "y/lily.jpg", "1.png", "7.png"]
PICTURES = PictureNames([*NAMES, "iris.png", "iris.jpg", "1 11.png", "50%25.png"])


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("https://lab.example/s/aster%201.png?v=2#top", ["aster 1.png"]),
        ("https://lab.example/get?file=s%2Frose.png&v=1", ["rose.png"]),
        ("<p>Rate</p><IMG width=9 src='s/aster 1.png'>", ["aster 1.png"]),
        ('["img/rose.png"]', ["rose.png"]),
        (r"C:\Study\x\LILY.jpg", ["x/lily.jpg"]),
        ("Aster1.JPG", ["aster 1.png"]),
        ("50%25.png", ["50%25.png"]),
        ("iris.jpg", ["iris.jpg"]),
        ("iris.gif", ["iris.jpg", "iris.png"]),
        ("<img src=rose.png><img src=1.png>", ["1.png", "rose.png"]),
        ("<img src=rose.png><img src=tulip.png>", []),
        ("z/lily.jpg", []),
        ("rose.wav", []),
        ("rose#2.png", []),
        ("1.5", []),
        ("11 1.png", []),
        ("", []),
    ],
)
def test_what_a_cell_could_mean(cell, names):
    assert sorted(PICTURES.matches(cell)) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("From 1 to 7, how pretty is this rose? - aster 1.png", ["aster 1.png"]),
        ("How pretty is this rose? - 7", ["7.png"]),
        ("Do you like it?-rose.png", ["rose.png"]),
        ("How much do you like the wild rose?", ["wild rose.png"]),
        ("Look (https://lab.example/rose.png?v=2) and rate", ["rose.png"]),
        ("rose.png or 7.png?", ["7.png", "rose.png"]),
        ("From 1 to 7, how tired are you?", []),
        ("Do you like primroses?", []),
        ("rose_rt", []),
    ],
)
def test_names_within_a_question(text, names):
    assert sorted(PICTURES.find_within(text)) == names


def read(tmp_path, pictures, **columns):
    file = tmp_path / "trials.csv"
    pd.DataFrame(columns).to_csv(file, index=False)
    schema = Schema(name_columns=list(columns), required=list(columns), headers={}, setting="")
    table = read_table(file, schema)
    for column in columns:
        pictures.read_codes(table, column)
    table.check()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("practice/1.png", "main/1.png"),
        ("practice/img/1.png", "main/img/1.png"),
        ("https://lab.example/practice/1.png", "<img src='main/1.jpg'>"),
    ],
)
def test_two_folders_that_lead_to_one_picture_are_refused(tmp_path, first, second):
    for columns in ({"a": [first, second]}, {"a": [first], "b": [second]}):
        with pytest.raises(InputError, match=r"`where`.*`recode`") as refusal:
            read(tmp_path, PICTURES, **columns)
        assert first in str(refusal.value)
        assert second in str(refusal.value)


def test_one_folder_on_several_machines_is_accepted(tmp_path):
    folders = ["", "s/", "../s/", "https://lab.example/s/", "/Users/ann/s/", "/Users/bo/lab/s/"]
    read(tmp_path, PICTURES, a=[f"{folder}1.png" for folder in folders])


def test_a_refusal_fits_on_a_screen(tmp_path):
    pictures = PictureNames(f"a_long_name_for_stimulus_{number:04}.png" for number in range(500))
    numbers = [str(number) for number in range(500)] * 20
    with pytest.raises(InputError, match="'0' is not a picture") as refusal:
        read(tmp_path, pictures, a=numbers, b=numbers[::-1])
    assert len(str(refusal.value)) < 24 * 80


def test_a_manifest_s_id_names_a_picture_unless_it_is_another_s_name(tmp_path, config):
    for name in ("001_03.jpg", "2.jpg", "3.jpg"):
        (tmp_path / name).touch()
    manifest = tmp_path / "list.csv"
    manifest.write_text("ID,path\nX001,001_03.jpg\n007,2.jpg\n2,3.jpg")
    stimuli, _ = read_stimuli(manifest, config.cost.columns)
    ids = {stimulus.name: stimulus.id for stimulus in stimuli}
    pictures = PictureNames(ids, ids=ids)
    assert pictures.matches("x001") == {"001_03.jpg"}
    assert pictures.matches("007") == {"2.jpg"}
    assert pictures.matches("2") == {"2.jpg", "3.jpg"}
