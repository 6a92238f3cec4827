"""Reading the user's tables of choices and ratings."""

import pytest
from support import changed

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.rating_table import read_ratings

COLUMNS = resolve().cost.columns
PICTURES = ["x/Rose.PNG", "x/lily.jpg", "y/lily.jpg", "iris.png"]


def read_rows(folder, text, reader=read_choices, **columns):
    """The set, chooser, image, y and any side of each row that `reader` makes of the text."""
    file = folder / "trials.csv"
    file.write_text(text)
    rows, _ = reader(file, PictureNames(PICTURES), changed(COLUMNS, **columns))
    return rows.to_numpy().tolist()


def test_counts_and_single_trials_read_alike(tmp_path):
    counts = (
        "Bee,Image A,Image B,Image C,Chose A,Chose B,Chose C,,\n"
        "1,rose,photos\\y\\lily.jpg,iris,2,0,1,,rainy day\n"
        "2,iris,rose,,1,0,\n"
        "Total,,,,2,1,1\n"
    )
    chosen_by_name = (
        "who,left,right,image_c,chosen\n"
        "1,rose,y/lily,iris,rose\n"
        "1,rose,y/lily,iris,Rose.png\n"
        "1,rose,y/lily,iris,iris\n"
        "2,iris,rose,,iris\n"
        "2,iris,rose,,NA\n"
        "2,iris,iris,,iris\n"
    )
    chosen_by_side = (
        "who,left,right,image_c,chosen\n"
        "1,rose,y/lily,iris,Left\n"
        "1,rose,y/lily,iris,a\n"
        "1,rose,y/lily,iris,c\n"
        "2,iris,rose,,left\n"
    )
    expected = [
        [0, "1", "x/Rose.PNG", 2, "a"],
        [0, "1", "y/lily.jpg", 0, "b"],
        [0, "1", "iris.png", 1, "c"],
        [1, "2", "iris.png", 1, "a"],
        [1, "2", "x/Rose.PNG", 0, "b"],
    ]
    assert read_rows(tmp_path, counts) == expected
    for text in (chosen_by_name, chosen_by_side):
        assert read_rows(tmp_path, text, chooser="who", image_a="left", image_b="right") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chose_a,chose_b\nrose,lily,1,1", "could be"),
        ("chose_a,chose_b\ny/rose.png,x/lily,1,1", "not a picture"),
        ("chose_a,chose_b\nrose,x/lily,1.000,1", "whole count"),
        ("chose_a,chose_b,chose_c\nrose,iris,1,1,4", "chose_c has no image_c"),
        ("image_c,chose_a,chose_b\nrose,iris,x/lily,1,1", "no column chosen, nor chose_c"),
        ("chosen,bee,observer\nrose,iris,rose,1,JK", "bee, observer. Set cost.columns.chooser"),
        ("chosen\nrose,iris,", "no rows to use"),
        ("chosen\nrose,iris,x/lily", "not just one of this row's pictures"),
        ("chosen\nx/lily,y/lily,lily", "not just one of this row's pictures"),
    ],
)
def test_bad_choices_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_rows(tmp_path, f"image_a,image_b,{text}\n")


def test_swapped_sides_stay_apart(tmp_path):
    rows = read_rows(tmp_path, "image_a,image_b,chosen\nrose,iris,rose\niris,rose,rose\n")
    assert {(number, side) for number, _, _, y, side in rows if y} == {(0, "b"), (1, "a")}


def test_ratings_are_read_by_rater(tmp_path):
    text = (
        "Participant ID;image;rating\n"
        "b;rose;1,5\n"
        "b;iris;3\n"
        "c;iris;3\n"
        "A;iris;7\n"
        "a;rose;NA\n"
        "a;x/lily;2\n"
    )
    assert read_rows(tmp_path, text, read_ratings) == [
        [0, "a", "iris.png", 7],
        [0, "a", "x/lily.jpg", 2],
        [1, "b", "iris.png", 3],
        [1, "b", "x/Rose.PNG", 1.5],
    ]
