"""The step before every reader: many files, wide tables, the settings, and the stops."""

import csv
import random

import pandas as pd
import pyreadstat
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import blocks

from perceptlab.base.errors import InputError
from perceptlab.config.places import public_config
from perceptlab.config.reading import read_file
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.labelled import read_labels
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.rating_table import read_ratings
from perceptlab.lab.preference.pictures.manifest import read_stimuli
from perceptlab.lab.recognition.participants import read_participants
from perceptlab.planning.variants import variants
from perceptlab.report import input_notes
from perceptlab.report.page import public_notes

FLOWERS = ["iris", "lily", "rose", "wild rose"]
PICTURES = PictureNames([f"{name}.png" for name in [*FLOWERS, "99"]])
WORDS = ["Hate it", "Dislike", "None", "Like", "Love it"]
TIDY = "rater,image,rating\n" + "".join(
    f"{rater},{flower},{rating}\n"
    for rater in ("ann", "ben")
    for rating, flower in enumerate(FLOWERS, start=1)
)


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def read(tmp_path):
    """Read one file's text, or several files' by name, under settings as a config has them."""

    def read_with(files, table="", columns="", kind="ratings"):
        (tmp_path / "data").mkdir(exist_ok=True)
        for name, text in ({"t.csv": files} if isinstance(files, str) else files).items():
            (tmp_path / "data" / name).write_text(text)
        config = tmp_path / "config.yaml"
        config.write_text(
            f"cost: {{images: x, {kind}: {{path: data, {table}}}, columns: {{{columns}}}}}"
        )
        cost = resolve(read_file(config)).cost
        reader = read_ratings if kind == "ratings" else read_choices
        return reader(getattr(cost, kind), PICTURES, cost.columns)

    return read_with


def said(notes):
    return "\n".join(input_notes.summarise(input_notes.to_table(notes)))


def with_column(header, *values):
    """The tidy ratings once for each value of a further column."""
    first, *rows = TIDY.splitlines()
    return "\n".join([f"{first},{header}", *(f"{row},{value}" for value in values for row in rows)])


def twice(header, cells, ratings):
    """Two raters who each rate the flowers twice, with these eight cells in a further column."""
    trials = list(zip(FLOWERS * 2, ratings, cells, strict=True))
    rows = [f"{rater},{flower},{y},{cell}" for rater in "ab" for flower, y, cell in trials]
    return "\n".join([f"rater,image,rating,{header}", *rows])


class Layout:
    """One random way to write a study's ratings, and the settings that it needs."""

    def __init__(self, chance):
        self.chance = chance
        self.shape = chance.choice(["long", "wide", "survey"])
        self.has_file_each = chance.random() < 0.4
        self.says_who = self.shape != "long" or not self.has_file_each
        self.style = chance.choice(["plain", "words", "both"])
        self.gap = chance.choice(["", "NA", "-99"])
        self.tasks = chance.choice([["main"], ["main", "practice"]])

    def settings(self, folder):
        recoding = {word: number for number, word in enumerate(WORDS, start=1)}
        return {
            "path": str(self.chance.choice([folder, folder / "*.csv"])),
            "where": {"task": "main"},
            "missing": [-99],
            "recode": {"rating": recoding} if self.style == "words" else {},
        }

    def cell(self, rating, task):
        if rating is None:
            return self.gap
        rating = rating if task == "main" else 6 - rating
        word = WORDS[rating - 1]
        return {"plain": rating, "words": word, "both": f"{rating} ({word})"}[self.style]

    def rows(self, rater, ratings):
        for task in self.tasks:
            row = {"task": task, "remark": self.chance.choice(["", "Well, yes,\nand no, too"])}
            if self.says_who:
                row["participant"] = rater
            cells = {flower: self.cell(rating, task) for flower, rating in ratings.items()}
            if self.shape == "long":
                yield from (row | {"image": name, "rating": cell} for name, cell in cells.items())
            else:
                yield row | cells

    def write(self, file, rows):
        columns = self.chance.sample(list(rows[0]), len(rows[0]))
        self.chance.shuffle(rows)
        with file.open(
            "w", newline="", encoding=self.chance.choice(["utf-8-sig", "utf-16"])
        ) as out:
            writer = csv.writer(out, delimiter=self.chance.choice(",;\t"))
            if self.shape == "survey":
                headers = [f"Q{n}" if name in FLOWERS else name for n, name in enumerate(columns)]
                writer.writerow(headers)
                writer.writerow(
                    f"Rate this - {name}" if name in FLOWERS else name for name in columns
                )
                if self.chance.random() < 0.5:
                    writer.writerow(f'{{"ImportId":"{header}"}}' for header in headers)
            else:
                writer.writerow(columns)
            writer.writerows([row[name] for name in columns] for row in rows)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**9))
def test_a_study_reads_alike_in_any_layout(tmp_path_factory, seed):
    chance = random.Random(seed)
    layout = Layout(chance)
    expected = []
    rows_by_file = {}
    for rater in ("007", "7", "99", "zoë"):
        ratings = {flower: chance.randint(1, 5) for flower in FLOWERS}
        ratings[chance.choice(FLOWERS)] = None
        expected += [[rater, f"{name}.png", y] for name, y in ratings.items() if y]
        for row in layout.rows(rater, ratings):
            file = rater if layout.has_file_each else chance.choice("abc")
            rows_by_file.setdefault(file, []).append(row)
    folder = tmp_path_factory.mktemp("study")
    for file, rows in rows_by_file.items():
        layout.write(folder / f"{file}.csv", rows)

    cost = resolve({"cost": {"images": "x", "ratings": layout.settings(folder)}}).cost
    trials, _ = read_ratings(cost.ratings, PICTURES, cost.columns)
    assert trials[["chooser", "image", "y"]].to_numpy().tolist() == expected


def test_files_say_who_and_no_page_names_them(read):
    rows = "image,rating\nrose,1\nlily,2\niris,\n"
    files = {"ann.csv": rows, "ben.csv": rows, "cy.csv": "image\nrose\n", "read me.txt": "Hello"}
    trials, notes = read(files)
    assert set(trials["chooser"]) == {"ann", "ben"}
    for words in ("named by their files", "4 of ben.csv", "cy.csv", "rating from 1 to 2"):
        assert words in said(notes)
    assert ".csv" not in public_notes(input_notes.to_table(notes)).to_csv()


def test_a_survey_needs_one_question_and_its_rows_are_raters(read):
    texts = [f"How {what} is it? - {name}.png" for what in ("nice", "old") for name in FLOWERS[:2]]
    survey = f"Q1,Q2,Q3,Q4\n{','.join(texts)}\n1,2,3,4\n5,6,7,1\n"
    with pytest.raises(InputError, match=r"several questions.*How nice.*where"):
        read(survey)
    trials, _ = read(survey, "where: {question: old}")
    assert trials.groupby("chooser")["y"].agg(list).tolist() == [[3, 4], [7, 1]]


def test_spss_labels_name_the_pictures(tmp_path):
    data = pd.DataFrame({"v1": [1.0, 3], "v2": [2.0, 4]})
    pyreadstat.write_sav(data, "wide.sav", column_labels=["Liking: iris", "Liking: lily"])
    trials, _ = read_ratings(tmp_path / "wide.sav", PICTURES, resolve().cost.columns)
    assert trials["y"].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("files", "table", "message"),
    [
        (TIDY + "ben,rose,-99", "", r"row 10: rating is -99.*`missing: \[-99\]`"),
        (TIDY + "ben,rose,999.0", "missing: -99", r"`missing: \[-99, 999\]`"),
        (with_column("asked", "beauty", "age"), "", "`where: {asked: beauty}`"),
        (with_column("question", "Q1", "Q2"), "", "`where: {question: Q1}`"),
        (with_column("practice", "yes", "", ""), "", "column practice"),
        (twice("asked", ["beauty"] * 4 + ["age"] * 4, [1, 2, 1, 2, 30, 40, 30, 40]), "", "asked"),
        ("rater,iris,rose,of\n" + "a,1,2,x\na,1,2,y\nb,1,2,x\nb,1,2,y\n", "", "column of"),
        (TIDY + "image,rating,rater\nrose,1,cy", "", "row 10: this is a second header.*`path`"),
        (TIDY.replace("\n", "\nrating,image,rater\n", 1), "", "row 2: this is a second header"),
        ("iris,rose,question\n1,2,nice\n3,4,old", "", "`where: {question: nice}`"),
        ("iris,lily,rose\n1,2,3\n2,2,5\n4,3,3\n2.33,2.33,3.67", "", "row 5: this looks like a"),
        (TIDY + "who,image,,score\ncy,rose,,1", "", "row 10: this is a second header"),
        (with_column("site", "lab").replace("lab", '"', 2), "", "row 2: a quotation mark"),
        (TIDY.replace("iris,1", "iris,#DIV/0!", 1), "", "row 2: rating is '#DIV/0!'"),
        (TIDY.replace("iris,1", "iris,Like", 1), "", "row 2: rating is 'Like'.*`recode`"),
        (with_column("type", "trial") + "\nann,<p>Hi</p>,0,text", "", r"where: {type: \[trial\]}"),
        (TIDY, "where: {rater: anne}", "no row whose rater is 'anne'.*ann, ben"),
        (TIDY, "where: {task: main}", "no column task"),
        (TIDY, "recode: {ratings: {a: 1}}", "Did you mean 'rating'"),
        (TIDY, "were: {a: 1}", "Did you mean 'where'"),
        ({"a.csv": TIDY, "b.csv": "rating,image\n1,rose\nx,lily"}, "", r"b\.csv, row 3: rating is"),
        ({"a.csv": TIDY, "b.csv": TIDY.replace("rating", "score")}, "", r"b\.csv has no column"),
        ({"a.csv": TIDY, "a (1).csv": TIDY}, "", "have the same rows"),
        ({"a.csv": TIDY, "a.tsv": TIDY}, "", "Choose one format"),
        ({"a.csv": TIDY, "b.csv": "iris,rose\n1,2"}, "", "files of one layout"),
        ("iris,rose\n1,2\n3,x", "", r"row 3 \(rose\): rating is 'x'"),
        ("stimulus,score\n99,99\n", "", "no column image, rating"),
        ("rater,iris,rose\n", "", "no rows to use"),
    ],
)
def test_doubt_is_a_stop(read, files, table, message):
    with pytest.raises(InputError, match=message):
        read(files, table)


@pytest.mark.parametrize(
    ("text", "table", "count"),
    [
        (TIDY + "ben,rose,-99\n99,99,1\n99,rose,2", "missing: [-99, 99]", 10),
        (TIDY + "ben,rose,99", "missing: []", 9),
        (TIDY + "ben,rose,60\nben,iris,99", "", 10),
        (TIDY + "ben,rose,9", "", 9),
        (with_column("block", 1, 2), "", 16),
        (with_column("position", "Left", "Right"), "", 16),
        (twice("key", "fjfjjfjf", [1, 2, 1, 2, 2, 1, 2, 1]), "", 16),
        (twice("grade", "DCBACBAD", [1, 3, 5, 6, 3, 5, 6, 2]), "", 16),
        (TIDY + "ben,Mean,2.5", "", 8),
        (with_column("Status", "IP Address", "Survey Preview"), "where: {Status: IP Address}", 8),
        (with_column("block", "Block 1", "block_2"), "", 16),
        (with_column("date", "2024_Jan_30", "2024_Feb_02"), "", 16),
        (with_column("asked", "beauty", "age"), "where: {asked: [age, Beauty]}", 16),
        (with_column("a.b", "010", "8", "10"), "where: {a.b: 010}", 8),
        (with_column("real", "TRUE", "FALSE"), "where: {real: yes}", 8),
        (with_column("practice", "yes", "", "NA"), "where: {practice: null}", 16),
        (with_column("block", "1.0", "2"), "where: {block: 1}", 8),
        (with_column("text", '"Look, think, rate,\nthen go on, or, if not, stop"'), "", 8),
        (TIDY + "\ufeff" + TIDY, "", 16),
        (TIDY + "Mean,rose,3\nMean,lily,2", "", 8),
        ("rater,iris,rose\na,1,2\nb,2,4\nMean,1.5,3\nSD,0.7,1.4", "", 4),
    ],
)
def test_ordinary_tables_pass(read, text, table, count):
    trials, _ = read(text, table)
    assert len(trials) == count


def test_a_scale_is_reversed_once_even_under_its_words(read):
    text = "image,rating\niris,1 (not at all)\nlily,1.5\nrose,7 = very much"
    trials, _ = read(text, "recode: {rating: {1: 7, 1.5: 6.5, 7: 1}}")
    assert trials["y"].tolist() == [7, 6.5, 1]


def test_choices_take_keys_codes_and_several_columns_for_who(read):
    rows = ["n,1,iris,rose,1", "s,1,iris,rose,0", "s,1,iris,rose,99", "s,1,iris,rose,None"]
    text = "\n".join(["colony,bee,image_a,image_b,chosen,chose_c", *rows])
    table = "recode: {chosen: {1: a, 0: b}}, missing: 99"
    trials, _ = read(text, table, "chooser: [colony, bee]", "choices")
    chosen = trials[trials["y"] > 0]
    assert chosen[["chooser", "image"]].to_numpy().tolist() == [
        ["n/1", "iris.png"],
        ["s/1", "rose.png"],
    ]
    text = "image_a,image_b,chosen\n99.png,rose,99\niris,rose,99"
    assert read(text, "missing: 99", kind="choices")[0]["y"].tolist() == [1, 0]


def test_the_key_that_picked_a_picture_tells_no_repeats_apart(read):
    rows = [f"iris,{other},iris,f\niris,{other},{other},j" for other in ("rose", "lily")]
    trials, _ = read("\n".join(["image_a,image_b,chosen,key", *rows]), kind="choices")
    assert trials["y"].sum() == 4


@pytest.mark.parametrize(
    "rest",
    ["chosen\niris,rose,iris\niris,lily,-1", "chose_a,chose_b\niris,rose,1,0\niris,lily,-1,-1"],
)
def test_a_code_for_no_choice_points_to_missing(read, rest):
    with pytest.raises(InputError, match=r"'-1'.*`missing`"):
        read(f"image_a,image_b,{rest}", kind="choices")
    assert read(f"image_a,image_b,{rest}", "missing: -1", kind="choices")[0]["y"].sum() == 1


def test_total_is_no_stimulus_but_a_mean_face_is(tmp_path):
    for name in ("a.png", "mean face.png"):
        (tmp_path / name).touch()
    manifest = tmp_path / "list.csv"
    manifest.write_text("path,size\na.png,1\nmean face.png,2\nTotal,3\n")
    stimuli, _ = read_stimuli(manifest, resolve().cost.columns)
    assert [stimulus.name for stimulus in stimuli] == ["a.png", "mean face.png"]


def test_people_need_no_ids_if_none_has_one(tmp_path):
    file = tmp_path / "people.csv"
    file.write_text("id,cfmt,experience\n,0.5,1\n,0.7,4")
    expertise = resolve().expertise
    people, _ = read_participants(
        file, expertise.scales, [1, 9], expertise.columns, {"cars": None}, 5
    )
    assert [person.id for person in people] == ["row 2", "row 3"]


@pytest.mark.parametrize("slip", ["wren.", "\N{FULLWIDTH LATIN SMALL LETTER W}ren"])
def test_a_slip_in_a_label_makes_no_class(tmp_path, slip):
    file = tmp_path / "labels.csv"
    file.write_text(f"label\nwren\n{slip}\n", "utf-8")
    schema = Schema(name_columns=["label", "split"], required=["label"], headers={}, setting="")
    table = read_table(file, schema)
    read_labels(table)
    with pytest.raises(InputError, match="Spell them alike"):
        table.check()


def test_participants_take_the_same_settings(tmp_path):
    def read_people(**table):
        expertise = resolve({"expertise": {"participants": table}}).expertise
        source, scales, columns = expertise.participants, expertise.scales, expertise.columns
        return read_participants(source, scales, [1, 9], columns, {"cars": None}, 5)[0]

    (tmp_path / "99.csv").write_text("cfmt,experience_cars,vet_cars,age\n0.5,lots,99,99")
    (tmp_path / "p2.csv").write_text("vet_cars,cfmt,experience_cars\n0.6,0.7,2")
    first, second = read_people(path="*.csv", missing=[99], recode={"experience": {"lots": 9}})
    assert (first.id, first.experience, first.vet_by_category) == ("99", 9, {})
    assert first.others == {"age": None}
    assert second.vet_by_category == {"cars": 0.6}
    (tmp_path / "trials.csv").write_text("id,experience,cfmt\n" + "a,1,0\na,1,1\n" * 3)
    with pytest.raises(InputError, match="Sum each person's trials"):
        read_people(path="trials.csv")


def test_total_is_no_class(tmp_path):
    file = tmp_path / "labels.csv"
    file.write_text("label,size\nlow,1\naverage,2\naverage,3\nTotal,6\n")
    schema = Schema(name_columns=["label", "split"], required=["label"], headers={}, setting="")
    assert read_labels(read_table(file, schema))["label"].tolist() == ["low", "average", "average"]


def test_a_refusal_fits_on_a_screen(read):
    rows = [f"p{number},{number}.png,{'word' * 200}{number}" for number in range(500)]
    with pytest.raises(InputError) as refusal:
        read("\n".join([TIDY, *rows]))
    assert len(str(refusal.value)) < 2500


def test_a_record_keeps_a_plain_path_and_a_page_hides_a_private_one():
    private = {"path": "/home/ann/data", "recode": {"image": {"/home/ann/a.png": "rose"}}}
    config = resolve({"cost": {"images": "x", "choices": "t.csv", "ratings": private}})
    recorded = config.model_dump(mode="json")
    assert (recorded["cost"]["choices"], recorded["cost"]["ratings"]) == ("t.csv", private)
    assert "/ann" not in str(public_config(recorded))


def test_a_page_counts_the_values_that_may_be_ids():
    table = {"path": "t.csv", "where": {"id": ["ann", "ben"]}, "recode": {"id": {"anne": "ann"}}}
    vary = [{"expertise.participants.where.id": ["ann", "ben"]}]
    config = resolve({"expertise": {"participants": table}, "robustness": {"vary": vary}})
    shown = public_config(config.model_dump(mode="json"))
    counted = {"path": "t.csv", "where": {"id": "2 values"}, "recode": {"id": "1 value"}}
    assert shown["expertise"]["participants"] == counted
    names = {name for name, _ in variants(config)}
    assert len(names) == 3
    assert "ann" not in str([names, shown["robustness"]])


def test_the_manual_shows_valid_configs():
    examples = blocks("docs/tables.md", "yaml")
    assert examples
    for _, text in examples:
        resolve({"cost": {"images": "x"}}, yaml.safe_load(text))
