"""Data sets that are rows of features, in tables and in files of arrays."""

import tracemalloc

import h5py
import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.features import read_features
from perceptlab.io.datasets.settings import Source

LABELS = list("aaabbbccc")
VALUES = np.random.default_rng(0).integers(-99, 99, (9, 3)) / 8


def read(file, **settings):
    """The labels, the values, and the rows and columns that were passed over."""
    entries, vectors, notes = read_features(Source(kind="features", place=str(file), **settings))
    labels = [entry["label"] for entry in entries]
    passed_over = [(note.kind, note.item) for note in notes if note.kind != "read"]
    return labels, vectors.tolist(), passed_over


@pytest.mark.parametrize(
    "numbers", [range(1, 10), [3, 9, 1, 4, 2, 8, 5, 7, 6], range(100, 190, 10)]
)
def test_row_numbers_and_the_label_again_are_not_features(tmp_path, numbers):
    file = tmp_path / "codes.csv"
    table = pd.DataFrame(VALUES).assign(X=numbers, label=LABELS, target=np.repeat([0, 1, 2], 3))
    table.to_csv(file)
    passed_over = [("column", "number 1"), ("column", "X"), ("column", "target")]
    assert read(file) == (LABELS, VALUES.tolist(), passed_over)


def test_flags_for_classes_go_and_a_measure_in_whole_numbers_stays(tmp_path):
    file = tmp_path / "codes.csv"
    labels = list("+++---000")
    areas = [50, 811, 93, 420, 77, 615, 88, 302, 940]
    table = pd.DataFrame({"label": labels, "area": areas, "is_plus": [1] * 3 + [0] * 6})
    table.to_csv(file, index=False)
    assert read(file) == (labels, [[area] for area in areas], [("column", "is_plus")])


def test_features_line_up_by_header_and_gaps_cost_only_their_row(tmp_path):
    file = tmp_path / "codes.csv"
    file.write_text("f10;remark;Class;f2\n1,5;fine;a;2\n3;;b;4\nNA;;b;5\n")
    labels, values, passed_over = read(file, columns={"label": "class"})
    assert labels == ["a", "b"]
    assert values == [[2, 1.5], [4, 3]]
    assert passed_over == [("column", "remark"), ("row", "4")]


def test_a_word_among_features_is_refused(tmp_path):
    file = tmp_path / "codes.csv"
    file.write_text("f1,label,f2\n1.5,a,2\nabc,b,4\n3,b,4\n")
    with pytest.raises(InputError, match="row 3: column 'f1' is 'abc'"):
        read(file)


def test_features_in_numpy_and_matlab_files(tmp_path):
    label_file = tmp_path / "labels.csv"
    label_file.write_text("\n".join(["label", *LABELS]))
    np.save(tmp_path / "f.npy", VALUES)
    np.savez(tmp_path / "f.npz", features=VALUES, label=LABELS)
    savemat(tmp_path / "f.mat", {"codes": VALUES.T, "label": np.array(LABELS, object)})
    expected = (LABELS, VALUES.tolist(), [])
    assert read(tmp_path / "f.npy", labels=str(label_file)) == expected
    assert read(tmp_path / "f.npz") == expected
    assert read(tmp_path / "f.mat") == expected


def test_a_matrix_without_labels_is_refused(tmp_path):
    np.save(tmp_path / "f.npy", VALUES)
    with pytest.raises(InputError, match="holds no `label`"):
        read(tmp_path / "f.npy")


def test_a_matrix_with_too_few_labels_is_refused(tmp_path):
    np.savez(tmp_path / "f.npz", features=VALUES, label=LABELS[1:])
    with pytest.raises(InputError, match="there are 8 labels"):
        read(tmp_path / "f.npz")


NAMES = [f"im{number}.png" for number in range(8, 17)]
ORDER = [4, 0, 8, 2, 6, 1, 7, 3, 5]


def write_labels(folder, header="filename", names=NAMES):
    """A table of the labels in another order than the features'."""
    file = folder / "labels.csv"
    pd.DataFrame({header: names, "label": LABELS}).iloc[ORDER].to_csv(file, index=False)
    return str(file)


def summaries(file, **settings):
    notes = read_features(Source(kind="features", place=str(file), **settings)).notes
    return " ".join(note.item for note in notes)


@pytest.mark.parametrize(
    ("variable", "stored", "header", "listed"),
    [
        ("filename", NAMES, "filename", NAMES),
        ("paths", [f"/gpu/set/{name}" for name in NAMES], "", [f"C:\\set\\{n}" for n in NAMES]),
        ("shown", NAMES, "photo", [name.upper().replace("PNG", "jpg") for name in NAMES]),
        ("ids", range(11, 20), "id", range(11, 20)),
    ],
)
def test_labels_join_by_name(tmp_path, variable, stored, header, listed):
    np.savez(tmp_path / "f.npz", features=VALUES, **{variable: stored})
    labels = write_labels(tmp_path, header, listed)
    assert read(tmp_path / "f.npz", labels=labels) == (LABELS, VALUES.tolist(), [])
    assert "by name" in summaries(tmp_path / "f.npz", labels=labels)


def test_pairing_by_position_is_said(tmp_path):
    np.save(tmp_path / "f.npy", VALUES)
    assert "by position" in summaries(tmp_path / "f.npy", labels=write_labels(tmp_path))


@pytest.mark.parametrize(
    ("stored", "listed", "message"),
    [
        (NAMES, [f"other{number}.png" for number in range(9)], "is not a picture in .*f.npz"),
        (NAMES, [*NAMES[:8], NAMES[0]], "listed twice"),
        ([*NAMES[:8], NAMES[0]], NAMES, "im8.png more than once"),
        (NAMES[:8], NAMES, "8 names in `names`"),
    ],
)
def test_names_that_do_not_agree_are_refused(tmp_path, stored, listed, message):
    np.savez(tmp_path / "f.npz", features=VALUES, names=stored)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "f.npz", labels=write_labels(tmp_path, names=listed))


def test_a_variable_for_each_picture(tmp_path):
    pictures = {name.removesuffix(".png"): row for name, row in zip(NAMES, VALUES, strict=True)}
    savemat(tmp_path / "f.mat", pictures | {"layer": 7})
    labels, values, passed_over = read(tmp_path / "f.mat", labels=write_labels(tmp_path))
    assert sorted(zip(labels, values, strict=True)) == sorted(
        zip(LABELS, VALUES.tolist(), strict=True)
    )
    assert passed_over == [("column", "layer")]


def test_features_in_hdf5(tmp_path):
    with h5py.File(tmp_path / "f.h5", "w") as file:
        file["run/codes"] = VALUES
        file["run/labels"] = LABELS
    assert read(tmp_path / "f.h5") == (LABELS, VALUES.tolist(), [])


def test_a_square_matrix_in_matlab_7_3_keeps_its_rows(tmp_path):
    square = np.random.default_rng(1).integers(-99, 99, (9, 9)) / 8

    def add(file, name, values, matlab_class):
        file[name] = np.transpose(values)
        file[name].attrs["MATLAB_class"] = np.bytes_(matlab_class)
        return file[name].ref

    with h5py.File(tmp_path / "f.mat", "w", userblock_size=512) as file:
        add(file, "codes", square, "double")
        links = [
            [add(file, f"#refs#/{row}", np.uint16([[ord(label), ord("é")]]), "char")]
            for row, label in enumerate(LABELS)
        ]
        add(file, "label", np.array(links, h5py.ref_dtype), "cell")
    assert read(tmp_path / "f.mat") == ([f"{label}é" for label in LABELS], square.tolist(), [])


def test_tokens_and_maps_are_pooled(tmp_path):
    tokens = np.random.default_rng(2).normal(size=(9, 1, 17, 5))
    np.savez(tmp_path / "f.npz", features=tokens, label=LABELS)
    grid = tokens[:, 0, 1:].reshape(9, 2, 2, 2, 2, 5).mean(axis=(2, 4))
    maps = np.moveaxis(grid, 3, 1).reshape(9, -1)
    vectors = read_features(Source(kind="features", place=str(tmp_path / "f.npz")), 25).vectors
    np.testing.assert_allclose(vectors, np.hstack([tokens[:, 0, 0], maps]), atol=1e-6)

    # MATLAB's layers are row x column x channel x picture.
    layer = np.moveaxis(tokens[:, 0, 1:].reshape(9, 4, 4, 5), 0, 3)
    savemat(tmp_path / "f.mat", {"layer": layer, "label": np.array(LABELS, object)})
    vectors = read_features(Source(kind="features", place=str(tmp_path / "f.mat")), 25).vectors
    np.testing.assert_allclose(vectors, maps, atol=1e-6)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with h5py.File(tmp_path / "f.h5", "w") as file:
        file.create_dataset("features", (9, 10**11), "f4", chunks=(1, 1000))
        file["label"] = LABELS
    with pytest.raises(InputError, match="over the limit"):
        read(tmp_path / "f.h5")


def test_a_large_file_is_held_once(tmp_path):
    values = np.random.default_rng(3).random((4000, 4000), np.float32)
    values[:, 1] = range(4000)
    values[5, 0] = np.nan
    with h5py.File(tmp_path / "f.h5", "w") as file:
        file["features"] = values
        file["label"] = np.arange(4000) % 3
    tracemalloc.start()
    vectors = read_features(Source(kind="features", place=str(tmp_path / "f.h5"))).vectors
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.5 * values.nbytes
    assert np.array_equal(vectors, np.delete(np.delete(values, 5, axis=0), 1, axis=1))


@pytest.mark.parametrize("ending", ["npy", "npz", "mat", "h5"])
def test_a_damaged_file_is_refused(tmp_path, ending):
    file = tmp_path / f"f.{ending}"
    file.write_bytes(b"no arrays" * 50)
    with pytest.raises(InputError, match="cannot be read"):
        read(file)
