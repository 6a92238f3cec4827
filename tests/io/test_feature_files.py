"""Data sets that are rows of features, in tables and in NumPy and MATLAB files."""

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
