"""Config files as people type them."""

import re

import pytest
from support import ROOT, blocks

from perceptlab.base.errors import InputError
from perceptlab.config.reading import read_file
from perceptlab.config.resolving import defaults, resolve


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "mine.yaml").write_text(text)
        return read_file(tmp_path / "mine.yaml")

    return read_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: {b: {c: 1}}\nz: 1\na: {b: {d: 2}}", {"a": {"b": {"c": 1, "d": 2}}, "z": 1}),
        ("a: {b: [1]}\na: {b: [1]}\na:", {"a": {"b": [1]}}),
        ("a.b.c: 1\na: {b.d: 2}", {"a": {"b": {"c": 1, "d": 2}}}),
        ("a: &a {b: 1, c: 1}\nd: {<<: *a, c: 2}", {"a": {"b": 1, "c": 1}, "d": {"b": 1, "c": 2}}),
        ('{"a": {"b": 1e-3},\n\t"a": {"c": 2}}', {"a": {"b": 0.001, "c": 2}}),
        ("robustness.vary: [{a.b: [1]}]", {"robustness": {"vary": [{"a.b": [1]}]}}),
        ("datasets: {v1.2: {path: a}}", {"datasets": {"v1.2": {"path": "a"}}}),
        ("datasets.mine.path: a", {"datasets": {"mine": {"path": "a"}}}),
        ("expertise.conditions.b1.5: {b: 1}", {"expertise": {"conditions": {"b1.5": {"b": 1}}}}),
        ("figures.names: {a.png: A}", {"figures": {"names": {"a.png": "A"}}}),
    ],
)
def test_repeated_sections_and_dotted_keys_are_joined(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "key", "lines"),
    [
        ("cost:\n  starts: 2\ncost:\n  starts: 3", "cost.starts", "2 and 4"),
        ("cost.starts: 2\ncost: {starts: null}", "cost.starts", "1 and 2"),
        ("cost: {starts: 2}\ncost: 3", "cost", "1 and 2"),
        ("vary:\n- seed: [1]\n  seed: [2]", "vary.1.seed", "2 and 3"),
    ],
)
def test_two_values_of_one_setting_are_refused(read, text, key, lines):
    message = f"mine.yaml gives {key} two different values, on lines {lines}."
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


def test_the_defaults_are_read_as_yaml_reads_them():
    assert read_file(ROOT / "config.yaml") == defaults()


def test_both_tutorials_fit_in_one_file(read):
    pages = ["docs/tutorial-cost.md", "docs/tutorial-expertise.md"]
    pasted = "".join(text for page in pages for _, text in blocks(page, "yaml"))
    config = resolve(read(pasted + "cost:\n  channel: blue\n"))
    assert (config.cost.starts, config.cost.channel) == (50, "blue")
    assert config.expertise.faces == "generated_faces"
