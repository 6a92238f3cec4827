"""The docstrings of the public API are complete, and their examples run."""

import doctest
import inspect
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from perceptlab import api

RELEASED_NETWORKS = Path(__file__).parents[1] / "released/0.2.0-networks.npz"


def public_methods():
    """The methods that our classes define themselves, by their dotted names."""
    methods = {}
    for class_name, owner in EXPORTED.items():
        if not inspect.isclass(owner):
            continue
        for name, member in vars(owner).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                methods[f"{class_name}.{name}"] = member
    return methods


EXPORTED = {name: getattr(api, name) for name in api.__all__}
PUBLIC = EXPORTED | public_methods()
FUNCTIONS = [name for name, member in PUBLIC.items() if inspect.isfunction(member)]
WITH_PARAMETERS = [name for name in PUBLIC if name != "InputError"]


def section(name, heading):
    """The text under a heading of a numpydoc docstring, or an empty string."""
    _, *parts = re.split(r"^(\w[\w ]*)\n-+\n", inspect.getdoc(PUBLIC[name]), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    return sections.get(heading, "")


def described_entries(text):
    """The names in a section that have an indented description under them."""
    return re.findall(r"^\*{0,2}(\w+)(?: : .+)?\n {4}\S", text, flags=re.MULTILINE)


def listed_columns(text):
    return re.findall(r"^ +- ``(.+?)``:", text, flags=re.MULTILINE)


def parameters_of(name):
    parameters = inspect.signature(PUBLIC[name]).parameters
    return [parameter for parameter in parameters.values() if parameter.name != "self"]


@pytest.fixture
def beside_a_run(tmp_path, monkeypatch):
    """Work in a folder that holds the run my_study, as the examples assume."""
    results = tmp_path / "my_study/results/expertise"
    results.mkdir(parents=True)
    shutil.copy(RELEASED_NETWORKS, results / "networks.npz")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", WITH_PARAMETERS)
def test_every_parameter_is_documented_in_order(name):
    expected = [parameter.name for parameter in parameters_of(name)]
    assert described_entries(section(name, "Parameters")) == expected


@pytest.mark.parametrize("name", WITH_PARAMETERS)
def test_documented_defaults_are_the_real_ones(name):
    """Most come from config.yaml, and so can change with no edit to the docstring."""
    text = section(name, "Parameters")
    documented = dict(re.findall(r"^(\w+) : .*, default=(.+)$", text, flags=re.MULTILINE))
    expected = {}
    for parameter in parameters_of(name):
        if parameter.default == np.pi:
            expected[parameter.name] = "pi"
        elif parameter.default not in (None, parameter.empty):
            expected[parameter.name] = repr(parameter.default).replace("'", '"')
    assert documented == expected


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_says_what_it_returns(name):
    assert described_entries(section(name, "Returns"))


@pytest.mark.parametrize("name", EXPORTED)
def test_every_exported_name_has_an_example(name):
    assert ">>>" in section(name, "Examples")


@pytest.mark.usefixtures("beside_a_run")
@pytest.mark.parametrize("name", [name for name in PUBLIC if section(name, "Examples")])
def test_the_examples_run(name):
    examples = doctest.DocTestParser().get_doctest(section(name, "Examples"), {}, name, None, 0)
    report = []
    results = doctest.DocTestRunner(verbose=False).run(examples, out=report.append)
    assert results.attempted > 0
    assert results.failed == 0, "".join(report)


def test_every_column_and_key_is_documented():
    picture = np.random.default_rng(0).random((40, 40))
    scores = api.score_image(picture, starts=1, size=40)
    assert listed_columns(section("score_image", "Returns")) == list(scores)
    assert listed_columns(section("measure_image", "Returns")) == list(api.measure_image(picture))

    inputs = np.random.default_rng(0).normal(size=(4, 2, 3))
    labels = ["a", "b"]
    faces = inputs[0], labels, inputs[1], labels
    birds = inputs[2], labels, inputs[3], labels
    cohort = api.train_cohort(faces, {"birds": birds}, hidden=[2], epochs=[1])
    assert listed_columns(section("train_cohort", "Returns")) == list(cohort)

    networks = api.load_networks(RELEASED_NETWORKS)
    assert listed_columns(section("SavedNetworks", "Attributes")) == list(networks.subjects)
    fixed_columns = [column for column in networks.respond([picture], "cars") if "/" not in column]
    documented = listed_columns(section("SavedNetworks.respond", "Returns"))
    assert documented == [*fixed_columns, "<data set>/<label>"]
