"""A data set's manifest, features and labels take the settings of any table."""

import numpy as np
import pytest

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.features import read_features
from perceptlab.io.datasets.members import list_members
from perceptlab.io.datasets.settings import Dataset


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def test_features_in_several_files(tmp_path):
    first = "label,layer,f1,f2\n1,top,.5,1.5\n1,low,7,7\n"
    second = "f2,f1,label,layer\n2.5,3.5,2,top\n-99,1,2,top\n"
    write(tmp_path, {"a.csv": first, "b.csv": second})
    settings = {"where": {"layer": "top"}, "missing": [-99], "recode": {"label": {1: "a", 2: "b"}}}
    source = Dataset(features={"path": str(tmp_path), **settings}).source

    entries, vectors, notes = read_features(source)

    assert [entry["label"] for entry in entries] == ["a", "b"]
    assert vectors.tolist() == [[0.5, 1.5], [3.5, 2.5]]
    assert [note.item for note in notes if note.reason == "a feature is missing"] == ["3 of b.csv"]
    assert len(list_members(source).files) == 2


def test_some_of_the_labels(tmp_path):
    np.savez(tmp_path / "f.npz", features=np.eye(3) / 2, names=["x", "y", "z"])
    write(tmp_path, {"l.csv": "name,label,use\nz,b,yes\ny,c,no\nx,a,yes\n"})
    labels = {"path": str(tmp_path / "l.csv"), "where": {"use": "yes"}}
    source = Dataset(features=str(tmp_path / "f.npz"), labels=labels).source
    entries, vectors, _ = read_features(source)
    assert [entry["label"] for entry in entries] == ["a", "b"]
    assert vectors.tolist() == [[0.5, 0, 0], [0, 0, 0.5]]


def test_a_manifest_in_several_files_of_one_folder(tmp_path):
    lists = {"x/a.csv": "path,label\n1.png,a\n", "x/b.csv": "label,path\nb,2.png\n"}
    write(tmp_path, {**lists, "x/1.png": "", "x/2.png": ""})
    source = Dataset(manifest=f"{tmp_path}/*/*.csv").source
    assert sorted(file.name for file in list_members(source).files.values()) == [
        "1.png",
        "2.png",
        "a.csv",
        "b.csv",
    ]
    write(tmp_path, {"y/a.csv": "path,label\n1.png,c\n", "y/1.png": ""})
    with pytest.raises(InputError, match="several folders"):
        list_members(source)


def test_arrays_take_no_settings_of_a_table():
    with pytest.raises(ValueError, match="give them to `labels`"):
        Dataset(features={"path": "f.npz", "where": {"set": "main"}})
