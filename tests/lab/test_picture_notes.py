"""A colour behind transparent parts, and what `check` says of single pictures."""

import imagecodecs
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from perceptlab import api
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.lab.preference.pictures.decoding import decode_batch
from perceptlab.report import input_notes

INK = np.random.default_rng(0).integers(0, 256, (100, 100), np.uint8)
ON_NOTHING = np.dstack([np.zeros_like(INK), INK])
ON_WHITE = 255 - INK
LINEAR = imagecodecs.cms_profile("gray", gamma=1.0)


@pytest.mark.parametrize("white", ["white", "#fff", "#FFFFFF", [255, 255, 255]])
def test_ink_on_a_background_is_its_opaque_twin(white):
    assert api.measure_image(ON_NOTHING, background=white) == api.measure_image(ON_WHITE)


@pytest.mark.parametrize("colour", ["whit", "#ffffff80", [1, 2], [0, 0, 256], 128])
def test_a_bad_background_is_refused(colour):
    with pytest.raises(InputError, match="background"):
        resolve({"cost": {"background": colour}})


def check_says(folder, **cost):
    batch = {file.name: (str(file), "") for file in sorted(folder.iterdir())}
    seeing = resolve({"cost": cost}).seeing
    descriptions = {}
    rows = []
    for description, planes in decode_batch(
        batch, lambda file: (folder / file).read_bytes(), seeing
    ):
        descriptions[description["name"]] = description
        rows.append({"sha256": description["name"], "contrast": np.nanstd(planes["seen"])})
    checksums = {name: name for name in batch}
    notes = input_notes.picture_notes(pd.DataFrame(rows), descriptions, checksums, 1)
    return input_notes.summarise(input_notes.to_table(notes))


def test_check_names_ink_copies_and_converted_pictures(tmp_path):
    Image.new("RGBA", (20, 20), "red").save(tmp_path / "card.png")
    Image.fromarray(ON_NOTHING).save(tmp_path / "clear.png")
    Image.fromarray(INK).save(tmp_path / "linear.png", icc_profile=LINEAR)
    Image.fromarray(ON_WHITE).save(tmp_path / "white.png")

    card, ink, converted = check_says(tmp_path)
    assert card.endswith("(nothing to encode): card.png.")
    assert ink.endswith("set cost.background): clear.png.")
    assert "converted 1 picture to sRGB" in converted
    assert converted.endswith(": linear.png.")
    _, _, copies = check_says(tmp_path, background="white")
    assert copies.endswith(": white.png (of clear.png).")


def test_a_data_set_notes_its_converted_pictures(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    Image.fromarray(ON_WHITE).save(tmp_path / "b/plain.png")
    Image.fromarray(INK).save(tmp_path / "a/linear.png", icc_profile=LINEAR)
    means = []
    for profiles, named in (("ignore", []), ("convert", ["a/linear.png"])):
        source = Source(kind="path", place=str(tmp_path), colour_profiles=profiles)
        images, index = read_dataset(source, tmp_path, 32, 0)
        assert [note.item for note in index["notes"]] == named
        means.append(images[0].mean() / 65535)
    assert means == pytest.approx([0.5, 0.69], abs=0.01)
