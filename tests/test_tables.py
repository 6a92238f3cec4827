import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptlab.cost.choices.table import read_choices
from perceptlab.errors import InputError
from perceptlab.expertise.participants import read_participants
from perceptlab.expertise.settings import Scales
from perceptlab.expertise.subjects import Participant
from perceptlab.tables import frames, writer
from perceptlab.tables.labelled import read_features

CLEAN = "id,cfmt,experience\nZoë,0.75,2.5\n007,0.5,9\n"
PEOPLE = [
    Participant(id="Zoë", cfmt=0.75, experience=2.5),
    Participant(id="007", cfmt=0.5, experience=9),
]


def people(folder, content, out_of=None):
    file = folder / "people.csv"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_participants(file, Scales(cfmt_out_of=out_of, vet_out_of=None), [1, 9])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "My study, spring\n\n" + CLEAN.replace("\n", "\n,,\n"),
        CLEAN.replace("id,cfmt,experience", " ID , CFMT,Experience ,"),
        CLEAN.replace("0.75", "75%"),
        'notes,experience,cfmt,id\n"a, b","2,5","0,75",Zoë\n,9,"0,5",007',
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, content):
    assert people(tmp_path, content) == PEOPLE


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("scores")
    for row in (
        ["Title"],
        [],
        [None, "ID", "cfmt", "experience"],
        [None, "Zoë", 54, 2.5],
        [None, 7, 36, 9],
    ):
        sheet.append(row)
    book.save(tmp_path / "people.xlsx")
    found = read_participants(
        tmp_path / "people.xlsx", Scales(cfmt_out_of=72, vet_out_of=None), [1, 9]
    )
    assert found == [PEOPLE[0], Participant(id="7", cfmt=0.5, experience=9)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.75", "60", "row 2: cfmt is 60, which could be a percentage.*cfmt_out_of"),
        ("0.75", "", "row 2: cfmt is empty"),
        ("0.75", "NA", "row 2: cfmt is 'NA'"),
        ("0.75", "-0.1", "outside 0 to 1"),
        ("2.5", "12", "experience is 12, outside 1 to 9"),
        ("007", "zoë", "row 3: the id 'zoë' is also in row 2"),
        ("0.75", "0,75", "more cells than headers"),
        ("0.75", '"0,75"', "one decimal mark"),
        ("007", "Mean", "row 3: 'Mean' looks like a summary"),
        ("cfmt", "score", "no column cfmt"),
        ("experience", "experience,cfmt", "column cfmt twice"),
        (CLEAN[19:], "", "no rows"),
    ],
)
def test_bad_participants_are_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"people.csv.*{message}"):
        people(tmp_path, CLEAN.replace(old, new))


def test_proportions_under_a_stated_scale_are_refused(tmp_path):
    with pytest.raises(InputError, match="a proportion, but"):
        people(tmp_path, CLEAN, out_of=72)


def test_choices_find_their_pictures(tmp_path):
    file, names = tmp_path / "trials.csv", ["x/Rose.PNG", "x/lily.jpg", "y/lily.jpg"]
    file.write_text("Image A,Image B,Chose A,Chose B\nrose,photos\\y\\lily.jpg,3,0\n")
    assert read_choices(file, names, "photos") == [
        {"image_a": names[0], "image_b": names[2], "chose_a": 3, "chose_b": 0}
    ]
    for row, message in (
        ("rose,lily,1,1", "could be"),
        ("y/rose.png,x/lily,1,1", "not a picture"),
        ("rose,x/lily,1.000,1", "whole count"),
    ):
        file.write_text(f"image_a,image_b,chose_a,chose_b\n{row}\n")
        with pytest.raises(InputError, match=message):
            read_choices(file, names, "photos")


def test_a_row_index_is_not_a_feature(tmp_path):
    (file := tmp_path / "codes.csv").write_text(",label,split,0,1\n0,a,Train,1e-3,-2\n")
    assert list(read_features(file)) == [
        ({"label": "a", "split": "train", "name": "item 1"}, [0.001, -2])
    ]


def test_features_line_up_by_header_and_remarks_are_not_gaps(tmp_path):
    (file := tmp_path / "codes.csv").write_text("f10,remark,label,f2\n1.5,fine,a,2\n3,,b,4\n")
    assert [values for _, values in read_features(file)] == [[2, 1.5], [4, 3]]
    for rows, message in (("NA,a,2\n3,b,4", "row 2.*'NA'"), ("1.5,a,2\n,b,4", "row 3.*empty")):
        file.write_text(f"f1,label,f2\n{rows}\n")
        with pytest.raises(InputError, match=message):
            list(read_features(file))


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.text("=+-@'\",; 07NAé\n", min_size=1) | st.sampled_from(["NA", "nan", "007", "True"]),
        min_size=1,
    )
)
def test_names_stay_text_in_a_spreadsheet_and_come_back_as_typed(tmp_path_factory, names):
    file = tmp_path_factory.getbasetemp() / "names.csv"
    writer.write(file, pd.DataFrame({"subject": names, "r": -0.5}))
    assert list(frames.read(file)["subject"]) == names
    assert not file.read_text("utf-8").splitlines()[1].lstrip('"').startswith(("=", "+", "-", "@"))
