"""The names that a page is given for the user's files, addresses and rows."""

from pathlib import Path

import pytest
from support import picture_folder

from perceptlab.base.notes import READ, ROW, Note
from perceptlab.base.public_names import public_name, short_public_names
from perceptlab.config.places import PLACES, public_config
from perceptlab.config.resolving import nested, resolve
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.lab.preference.pictures.manifest import read_stimuli
from perceptlab.planning.variants import variants
from perceptlab.report import input_notes
from perceptlab.report.page import public_notes


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("/home/Ann O'Neil/my study/faces", "…/faces"),
        ("/data/Smith, Ann: notes/a.csv", "…/a.csv"),
        ("~/ann/a.csv", "…/a.csv"),
        ("~ann", "…/"),
        ("/home/ann/", "…/"),
        ("../../home/ann/x", "…/x"),
        ("photos/../../ann/x", "…/x"),
        ("C:\\Users\\ann\\a.png", "…/a.png"),
        ("local-dir:/home/ann/model", "…/model"),
        ("https://ann:ann@a.org/ann/set.zip?token=ann#ann", "https://a.org/…/set.zip"),
        ("https://a.org/s/ann", "https://a.org/…"),
        ("https://ann:an/n@a.org/set.zip", "https://…"),
    ],
)
def test_a_place_loses_its_private_parts(place, shown):
    assert public_name(place).rpartition(" ")[0] == shown


@pytest.mark.parametrize("place", ["photos/a, b/1.png", "a..b/c", "hf-hub:owner/model", ""])
def test_other_places_stay_as_they_are(place):
    assert public_name(place) == place


def test_different_files_keep_different_names_and_one_file_has_one():
    places = ["/a/x.zip", "/b/x.zip", "../x.zip", "x.zip", "http://a.org?1", "http://a.org?2"]
    assert len({public_name(place) for place in places}) == len(places)
    assert public_name("~/a/") == public_name(str(Path.home() / "a"))


def test_listed_files_get_numbered_folders_only_if_they_need_them():
    assert list(short_public_names(["/ann/a.png", "~/b.png"]).values()) == ["a.png", "b.png"]
    names = short_public_names(["/bob/a.png", "/ann/a.png", "a.png"])
    assert list(names.values()) == ["folder 2/a.png", "folder 1/a.png", "a.png"]


@pytest.mark.parametrize("key", [place.replace("*", "faces") for place in PLACES])
@pytest.mark.parametrize("value", ["/ann/x", {"path": "/ann/x"}])
def test_a_place_is_hidden_in_its_setting_and_wherever_it_is_varied(key, value):
    section, _, rest = key.partition(".")
    vary = [{key: [value]}, {section: [nested(rest, value)]}]
    shown = str(public_config(nested(key, value) | {"robustness": {"vary": vary}}))
    assert "ann" not in shown
    assert shown.count("…/x") == 3


def test_the_shipped_config_and_other_text_are_shown_whole():
    config = resolve({"figures": {"names": {"cars": "/cars/ ~ ../vans"}}}).model_dump(mode="json")
    assert public_config(config) == config


def test_variants_have_public_names_and_real_settings():
    vary = [{"cost.images": ["/ann/x", "/bob/x"]}, {"cost": [{"images": "../ann/y"}]}]
    _, *varied = variants(resolve({"robustness": {"vary": vary}}))
    names = {name for name, _ in varied}
    assert len(names) == 3
    assert "ann" not in str(names)
    assert [config.cost.images.path for _, config in varied] == ["/ann/x", "/bob/x", "../ann/y"]


def test_a_page_counts_rows_and_names_none():
    notes = [
        Note("/ann/people.csv", READ, "3 participants"),
        Note("/ann/people.csv", ROW, "7 ('bob')", "no cfmt"),
    ]
    lines = input_notes.summarise(public_notes(input_notes.to_table(notes)))
    source = public_name("/ann/people.csv")
    assert lines == [f"{source}: read 3 participants.", f"{source}: passed over 1 row (no cfmt)."]


def test_trials_still_find_a_manifest_s_pictures_by_their_folders(tmp_path, config):
    files = sorted(picture_folder(tmp_path, labels=["ann", "bob"], images=1).glob("*/*.png"))
    manifest = tmp_path / "list.csv"
    manifest.write_text("\n".join(["path", *map(str, files)]))
    stimuli, _ = read_stimuli(manifest, config.cost.columns)
    aliases = {stimulus.name: stimulus.alias for stimulus in stimuli}
    assert list(aliases) == ["folder 1/1.png", "folder 2/1.png"]

    pictures = PictureNames(aliases.keys(), aliases)
    for spelling in (str(files[1]), "BOB/1", "folder 2/1.png"):
        assert pictures.matches(spelling) == {"folder 2/1.png"}
    assert len(pictures.matches("1.png")) == 2
