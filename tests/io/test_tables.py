import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat
from support import changed

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.features import read_features
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables import frames, writer
from perceptlab.lab.recognition.participants import read_participants
from perceptlab.models.expertise.cohort_designs import Participant
from perceptlab.models.expertise.settings import Scales

CLEAN = "id,cfmt,experience\nZoë,0.75,2.5\n007,0.5,9\n"
PEOPLE = [
    Participant(id="Zoë", cfmt=0.75, experience=2.5),
    Participant(id="007", cfmt=0.5, experience=9),
]


CONFIG = resolve()


def with_notes(folder, content, out_of=None, name="people.csv", **columns):
    if content:
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    scales = Scales(cfmt_out_of=out_of, vet_out_of=None)
    headers = changed(CONFIG.expertise.columns, **columns)
    return read_participants(folder / name, scales, [1, 9], headers, {"toy": "cars", "birds": None})


def people(*arguments, **options):
    return with_notes(*arguments, **options)[0]


def passed_over(notes):
    return [(note.kind, note.item) for note in notes if note.kind != "read"]


def features(file, **more):
    entries, values, notes = read_features(Source(kind="features", place=str(file), **more))
    return [entry["label"] for entry in entries], values.tolist(), passed_over(notes)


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
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"id" "cfmt" "experience"\n"1" "Zoë" 0.75 2.5\n"2" "007" 0.5 9\n',
        "id\tcfmt\texperience\n4\tZoë\t0.75\t2.5\n9\t007\t0.5\t9\n",
        CLEAN.replace(
            "\nZ", "\nYour name,Score,How often?\n" + '"{""ImportId"":""QID1""}",' * 2 + "x\nZ"
        ),
        CLEAN.replace("\n007", "\nid,cfmt,experience\n007"),
        CLEAN.replace("experience", "experience,RT,RT").replace("2.5", "2.5,1,2,,rainy day"),
        CLEAN.replace("experience", "experience,notes").replace("2.5", '2.5,"tired,\ncame at 9"'),
        CLEAN.replace("experience", "experience,notes").replace("2.5", '2.5,5" tall'),
        CLEAN + "\nMean,0.625,5.75\nSD,0.18,4.6\nScores are proportions.\n",
        CLEAN.replace("\nZ", "\nM,0.6,5.8\nSD,0.2,4.6\nZ") + "Group 2 mean,0.6,5.8\n",
        CLEAN.replace("experience", "experience,notes").replace(
            "2.5", '2.5,"Owls, cars, bats, bees.\nSince 2010"'
        ),
        '"id","cfmt","experience"\n"first","Zoë",0.75,2.5\n"second","007",0.5,9\n',
        CLEAN + "p3,NA,4\np4,0.6,\n",
        'notes,experience,cfmt,id\n"a, b","2,5","0,75",Zoë\n,9,"0,5",007',
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, content):
    assert [changed(own, others={}) for own in people(tmp_path, content)] == PEOPLE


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
    found = people(tmp_path, None, 72, "people.xlsx")
    assert found == [PEOPLE[0], Participant(id="7", cfmt=0.5, experience=9)]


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
        (CLEAN[19:], "", "no rows"),
    ],
)
def test_bad_participants_are_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"people.csv.*{message}"):
        people(tmp_path, CLEAN.replace(old, new))


def test_all_bad_rows_are_named_at_once(tmp_path):
    with pytest.raises(
        InputError, match=r"(?s)row 4: cfmt is 'x'.*rows 5, 7: experience is 0.*row 6: the id"
    ):
        people(tmp_path, CLEAN + "a,x,2\nb,0.5,0\na,0.5,2\nc,0.5,0\n")


@pytest.mark.parametrize("name", ["β2", "Дарья", "é"])
def test_short_names_in_any_script(tmp_path, name):
    assert people(tmp_path, CLEAN.replace("Zoë", name))[0].id == name


def test_other_headers_and_gaps_are_used_and_reported(tmp_path):
    text = "Participant,CFMT total,experience,vet,age\na,0.5,2,NA,20\nb,,3,0.5,21\n"
    text += ",0.7,4,0.6,22\nc,0.6,6,0.4,24\nMax,0.9,5,0.5,23\n"
    found, notes = with_notes(tmp_path, text, id="participant", cfmt="CFMT_total")
    assert [(person.id, person.vet) for person in found] == [
        ("a", None),
        ("row 4", 0.6),
        ("c", 0.4),
        ("Max", 0.5),
    ]
    assert passed_over(notes) == [("row", "3"), ("row", "2")]
    assert [person.others for person in found] == [{"age": age} for age in (20, 22, 24, 23)]


WIDE = "id,cfmt,EXP cars,exp_birds,vet_toy,VET_birds,code\na,0.5,2,8,0.6,0.9,007\nb,0.7,,3,0.4,,x\n"
LONG = """id,category,cfmt,experience,vet,code,rt
a,Cars,0.5,2,0.6,007,1
b,cars,0.7,NA,0.4,x,2
a,birds,,8,0.9,007,3
B,birds,0.7,3,,x,4
a,owls,0.5,1,0.1,007,5
"""


def test_scores_by_category_read_alike_wide_and_long(tmp_path):
    wide, (long, notes) = (
        people(tmp_path, WIDE, experience="EXP_{category}"),
        with_notes(tmp_path, LONG),
    )
    assert wide == long
    assert [tuple(own.model_dump().values()) for own in wide] == [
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
        people(tmp_path, text)


def test_summary_rows_are_known_by_their_values_too(tmp_path):
    rows = "id,cfmt,experience\nSD,60,2\nb,48,3\nc,66,7\nd,39,5\n"
    assert len(people(tmp_path, rows + "M,53.25,4.25\nSD,12.09,2.22\n", 72)) == 4
    with pytest.raises(InputError, match="row 6: this looks like a summary"):
        people(tmp_path, rows + "Gruppe,53.25,4.25\n", 72)


def test_an_spss_file_keeps_its_ratings_as_numbers(tmp_path):
    table = pd.DataFrame(
        [person.model_dump(include={"id", "cfmt", "experience"}) for person in PEOPLE]
    )
    pyreadstat.write_sav(
        table, str(tmp_path / "p.sav"), variable_value_labels={"experience": {9: "expert"}}
    )
    assert people(tmp_path, None, name="p.sav") == PEOPLE


def test_a_table_over_the_row_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 2)
    assert people(tmp_path, CLEAN) == PEOPLE
    with pytest.raises(InputError, match="over the limit of 2 rows"):
        people(tmp_path, CLEAN + "c,0.5,2\n")


def test_proportions_under_a_stated_scale_are_refused(tmp_path):
    with pytest.raises(InputError, match="a proportion, but"):
        people(tmp_path, CLEAN, out_of=72)


LABELS, VALUES = list("aaabbbccc"), np.random.default_rng(0).integers(-99, 99, (9, 3)) / 8


@pytest.mark.parametrize(
    "numbers", [range(1, 10), [3, 9, 1, 4, 2, 8, 5, 7, 6], range(100, 190, 10)]
)
def test_row_numbers_and_the_label_again_are_not_features(tmp_path, numbers):
    table = pd.DataFrame(VALUES).assign(X=numbers, label=LABELS, target=np.repeat([0, 1, 2], 3))
    table.to_csv(file := tmp_path / "codes.csv")
    assert features(file) == (
        LABELS,
        VALUES.tolist(),
        [("column", name) for name in ("number 1", "X", "target")],
    )


def test_flags_for_classes_go_and_a_measure_in_whole_numbers_stays(tmp_path):
    areas = [50, 811, 93, 420, 77, 615, 88, 302, 940]
    table = pd.DataFrame({"label": list("+++---000"), "area": areas, "is_plus": [1] * 3 + [0] * 6})
    table.to_csv(file := tmp_path / "codes.csv", index=False)
    assert features(file) == (list("+++---000"), [[n] for n in areas], [("column", "is_plus")])


def test_features_line_up_by_header_and_gaps_cost_only_their_row(tmp_path):
    (file := tmp_path / "codes.csv").write_text(
        "f10;remark;Class;f2\n1,5;fine;a;2\n3;;b;4\nNA;;b;5\n"
    )
    assert features(file, columns={"label": "class"}) == (
        ["a", "b"],
        [[2, 1.5], [4, 3]],
        [("column", "remark"), ("row", "4")],
    )
    file.write_text("f1,label,f2\n1.5,a,2\nabc,b,4\n3,b,4\n")
    with pytest.raises(InputError, match="row 3: column 'f1' is 'abc'"):
        features(file)


def test_features_in_numpy_and_matlab_files(tmp_path):
    np.save(tmp_path / "f.npy", VALUES)
    (tmp_path / "labels.csv").write_text("\n".join(["label", *LABELS]))
    np.savez(tmp_path / "f.npz", features=VALUES, label=LABELS)
    savemat(tmp_path / "f.mat", {"codes": VALUES.T, "label": np.array(LABELS, object)})
    for name, more in (
        ("f.npy", {"labels": str(tmp_path / "labels.csv")}),
        ("f.npz", {}),
        ("f.mat", {}),
    ):
        assert features(tmp_path / name, **more) == (LABELS, VALUES.tolist(), [])
    np.savez(tmp_path / "f.npz", features=VALUES, label=LABELS[1:])
    for name, message in (("f.npy", "holds no `label`"), ("f.npz", "there are 8 labels")):
        with pytest.raises(InputError, match=message):
            features(tmp_path / name)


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
