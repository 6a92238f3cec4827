"""The table of participants, in every form in which a lab may have saved it."""

import openpyxl
import pandas as pd
import pyreadstat
import pytest
from support import changed

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.lab.recognition.participants import read_participants
from perceptlab.models.expertise.cohort_designs import Participant
from perceptlab.models.expertise.settings import Scales

CLEAN_ROWS = "Zoë,0.75,2.5\n007,0.5,9\n"
CLEAN = "id,cfmt,experience\n" + CLEAN_ROWS
PARTICIPANTS = [
    Participant(id="Zoë", cfmt=0.75, experience=2.5),
    Participant(id="007", cfmt=0.5, experience=9),
]
DEFAULT_COLUMNS = resolve().expertise.columns
EXPERIENCE_RANGE = [1, 9]
CATEGORIES = {"toy": "cars", "birds": None}


def read_file(path, out_of=None, **headers):
    scales = Scales(cfmt_out_of=out_of, vet_out_of=None)
    columns = changed(DEFAULT_COLUMNS, **headers)
    return read_participants(
        path, scales, EXPERIENCE_RANGE, columns, CATEGORIES, usual_experience=4
    )


def read_with_notes(folder, content, **options):
    path = folder / "people.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_file(path, **options)


def read(folder, content, **options):
    participants, _ = read_with_notes(folder, content, **options)
    return participants


def passed_over(notes):
    return [(note.kind, note.item) for note in notes if note.kind != "read"]


def with_remark(cell):
    """The clean table, with a further column that only the first row fills."""
    return CLEAN.replace("experience", "experience,notes").replace("2.5", f"2.5,{cell}")


SURVEY_HEADERS = 'Your name,Score,How often?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID1""}",x'
LAYOUTS = {
    "clean": CLEAN,
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows encoding": CLEAN.encode("cp1252"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "title and empty rows": "My study, spring\n\n" + CLEAN.replace("\n", "\n,,\n"),
    "untidy header": CLEAN.replace("id,cfmt,experience", " ID , CFMT,Experience ,"),
    "percentage": CLEAN.replace("0.75", "75%"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces and row names": '"id" "cfmt" "experience"\n"1" "Zoë" 0.75 2.5\n"2" "007" 0.5 9\n',
    "row numbers": "id\tcfmt\texperience\n4\tZoë\t0.75\t2.5\n9\t007\t0.5\t9\n",
    "row names": '"id","cfmt","experience"\n"first","Zoë",0.75,2.5\n"second","007",0.5,9\n',
    "survey": CLEAN.replace("\nZ", f"\n{SURVEY_HEADERS}\nZ"),
    "joined files": CLEAN.replace("\n007", "\nid,cfmt,experience\n007"),
    "unused columns": (
        CLEAN.replace("experience", "experience,RT,RT").replace("2.5", "2.5,1,2,,rainy day")
    ),
    "remark on two lines": with_remark('"tired,\ncame at 9"'),
    "remark in inches": with_remark('5" tall'),
    "remark with many commas": with_remark('"Owls, cars, bats, bees.\nSince 2010"'),
    "summaries below": CLEAN + "\nMean,0.625,5.75\nSD,0.18,4.6\nScores are proportions.\n",
    "summaries of groups": (
        CLEAN.replace("\nZ", "\nM,0.6,5.8\nSD,0.2,4.6\nZ") + "Group 2 mean,0.6,5.8\n"
    ),
    "gaps": CLEAN + "p3,NA,4\np4,0.6,\n",
    "quoted commas": 'notes,experience,cfmt,id\n"a, b","2,5","0,75",Zoë\n,9,"0,5",007',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_tables_as_spreadsheets_save_them(tmp_path, layout):
    participants = read(tmp_path, LAYOUTS[layout])
    assert [changed(participant, others={}) for participant in participants] == PARTICIPANTS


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
    participants, _ = read_file(tmp_path / "people.xlsx", out_of=72)
    assert participants == [PARTICIPANTS[0], Participant(id="7", cfmt=0.5, experience=9)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.75", "60", "row 2: cfmt is over 1, so it could be a percentage.*cfmt_out_of"),
        ("0.75", "high", "row 2: cfmt is 'high'"),
        ("9", '9,"tired', "row 3: a quotation mark is left open"),
        ("2.5\n007,0.5,9", '2.5,"tired\n007,0.5,9,late"', "row 2: a quotation mark is left open"),
        ("0.75", "-0.1", "outside 0 to 1"),
        ("2.5", "12", "experience is 12, outside 1 to 9"),
        ("007", "zoë", "row 3: the id 'zoë' is also in row 2"),
        ("0.75", "0,75", "more cells than headers"),
        ("0.75", '"0,75"', "one decimal mark"),
        ("007", "", "row 3: this looks like a summary"),
        ("5\n007,0.5,9", "5,ok\n007,0.5,9,ok", "could be row names, or the last a note"),
        ("007", "SD", "row 3: this looks like a summary"),
        ("cfmt", "score", "no column cfmt.*id, score, experience.*expertise.columns"),
        ("experience", "experience,cfmt", "column cfmt twice"),
        (CLEAN_ROWS, "", "no rows"),
    ],
)
def test_bad_participants_are_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"people.csv.*{message}"):
        read(tmp_path, CLEAN.replace(old, new))


def test_all_bad_rows_are_named_at_once(tmp_path):
    with pytest.raises(
        InputError, match=r"(?s)row 4: cfmt is 'x'.*rows 5, 7: experience is 0.*row 6: the id"
    ):
        read(tmp_path, CLEAN + "a,x,2\nb,0.5,0\na,0.5,2\nc,0.5,0\n")


@pytest.mark.parametrize("name", ["β2", "Дарья", "é"])
def test_short_names_in_any_script(tmp_path, name):
    assert read(tmp_path, CLEAN.replace("Zoë", name))[0].id == name


def test_other_headers_and_gaps_are_used_and_reported(tmp_path):
    text = "Participant,CFMT total,experience,vet,age\na,0.5,2,NA,20\nb,,3,0.5,21\n"
    text += ",0.7,4,0.6,22\nc,0.6,6,0.4,24\nMax,0.9,5,0.5,23\n"
    participants, notes = read_with_notes(tmp_path, text, id="participant", cfmt="CFMT_total")
    assert [(participant.id, participant.vet) for participant in participants] == [
        ("a", None),
        ("row 4", 0.6),
        ("c", 0.4),
        ("Max", 0.5),
    ]
    assert passed_over(notes) == [("row", "3"), ("row", "2")]
    assert [participant.others for participant in participants] == [
        {"age": age} for age in (20, 22, 24, 23)
    ]


WIDE = """id,cfmt,EXP cars,exp_birds,vet_toy,VET_birds,code
a,0.5,2,8,0.6,0.9,007
b,0.7,,3,0.4,,x
"""
LONG = """id,category,cfmt,experience,vet,code,rt
a,Cars,0.5,2,0.6,007,1
b,cars,0.7,NA,0.4,x,2
a,birds,,8,0.9,007,3
B,birds,0.7,3,,x,4
a,owls,0.5,1,0.1,007,5
"""


def test_scores_by_category_read_alike_wide_and_long(tmp_path):
    wide = read(tmp_path, WIDE, experience="EXP_{category}")
    long, notes = read_with_notes(tmp_path, LONG)
    assert wide == long
    assert [tuple(person.model_dump(exclude={"has_experience"}).values()) for person in wide] == [
        ("a", 0.5, 5, {"toy": 2, "birds": 8}, None, {"toy": 0.6, "birds": 0.9}, {"code": "007"}),
        ("b", 0.7, 3, {"toy": None, "birds": 3}, None, {"toy": 0.4}, {"code": "x"}),
    ]
    assert passed_over(notes) == [("row", "6"), ("row", "3"), ("column", "rt")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WIDE, "no column experience, nor experience_toy, experience_birds"),
        (LONG.replace("B,birds,0.7", "B,birds,0.8"), "row 5: cfmt differs"),
        (LONG.replace("owls", "birds"), "row 6: the id 'a' is also in row 4"),
        (LONG.replace("birds", "fish"), "nobody's experience of birds"),
    ],
)
def test_bad_scores_by_category_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_summary_rows_are_known_by_their_values_too(tmp_path):
    rows = "id,cfmt,experience\nSD,60,2\nb,48,3\nc,66,7\nd,39,5\n"
    assert len(read(tmp_path, rows + "M,53.25,4.25\nSD,12.09,2.22\n", out_of=72)) == 4
    with pytest.raises(InputError, match="row 6: this looks like a summary"):
        read(tmp_path, rows + "Gruppe,53.25,4.25\n", out_of=72)


def test_an_spss_file_keeps_its_ratings_as_numbers(tmp_path):
    table = pd.DataFrame(
        [
            participant.model_dump(include={"id", "cfmt", "experience"})
            for participant in PARTICIPANTS
        ]
    )
    pyreadstat.write_sav(
        table, str(tmp_path / "p.sav"), variable_value_labels={"experience": {9: "expert"}}
    )
    participants, _ = read_file(tmp_path / "p.sav")
    assert participants == PARTICIPANTS


def test_a_table_over_the_row_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 2)
    assert read(tmp_path, CLEAN) == PARTICIPANTS
    with pytest.raises(InputError, match="over the limit of 2 rows"):
        read(tmp_path, CLEAN + "c,0.5,2\n")


def test_proportions_under_a_stated_scale_are_refused(tmp_path):
    with pytest.raises(InputError, match="a proportion, but"):
        read(tmp_path, CLEAN, out_of=72)


@pytest.mark.parametrize(
    "text",
    [
        "id,cfmt,vet\na,0.5,0.6\nb,0.7,0.8\n",
        "id,cfmt,experience,vet\na,0.5,,0.6\nb,0.7,NA,0.8\n",
        "id,category,cfmt,vet\na,cars,0.5,0.6\na,birds,0.5,0.7\nb,cars,0.7,0.8\n",
    ],
)
def test_a_table_may_lack_experience(tmp_path, text):
    participants, notes = read_with_notes(tmp_path, text)
    assert [(person.experience, person.has_experience) for person in participants] == [
        (4, False)
    ] * 2
    assert any("no experience" in note.item for note in notes)
