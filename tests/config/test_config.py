import re

import pytest
import yaml
from support import ROOT

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import defaults, leaves, nested, resolve
from perceptlab.io.datasets.settings import Dataset
from perceptlab.planning.variants import variants


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        (
            "expertise.network.learning_rat",
            1,
            "learning_rat is not a setting. Did you mean 'learning_rate'",
        ),
        ("momentum", 0.5, "Did you mean expertise.network.momentum"),
        ("expertise.network.learning_rate", -1, "learning_rate is -1: it should be greater than 0"),
        ("expertise.network.learning_rate", "nan", "learning_rate.*finite"),
        ("expertise.network.output", "sofmax", "Did you mean 'softmax'"),
        ("expertise.objects", ["car"], "Did you mean 'cars'"),
        ("expertise.objects", ["faces"], "twice"),
        ("expertise.single_category.hidden", [5000], "hidden.*1024"),
        ("expertise.sample.images", "some", "`all`, or a whole number"),
        ("expertise.conditions.up.rotat", 180, "conditions.up.*Did you mean 'rotate'"),
        ("expertise.conditions.dim.noise", -1, "`noise` is -1.*greater than or equal to 0"),
        ("expertise.conditions.original.blur", 1, "'original' is taken"),
        ("seed", True, "seed.*number"),
        ("datasets.mine.pth", "x", "Did you mean 'path'"),
        ("datasets.mine", "photos", "datasets.mine.*mapping"),
        ("datasets.mine.pattern", "(?P<label>", "not a regular expression"),
        ("datasets.mine.crop", [28, 20, 100, 92], "as shares of the picture"),
        ("datasets.cars.crop", [0, 0, 1, 0.5], "`crop` goes with"),
        ("datasets.mine.mask", "{id}.png", "not a group"),
        ("cost.model.febam.eta", 0.07, "eta is 0.07.*below 0.06944"),
    ],
)
def test_bad_settings_are_refused_by_name(key, value, message):
    with pytest.raises(InputError, match=message):
        resolve(nested(key, value))


def test_text_from_the_command_line_is_coerced():
    network = {"learning_rate": "1e-3", "face_epochs": "9", "biases": "false"}
    resolved = resolve({"expertise": {"network": network, "participants": "null"}}).expertise
    assert [getattr(resolved.network, key) for key in network] == [0.001, 9, False]
    assert resolved.participants is None


@pytest.mark.parametrize(
    "file",
    [*sorted(ROOT.glob("presets/*.yaml")), ROOT / "perceptlab/starter.yaml"],
    ids=lambda f: f.stem,
)
def test_shipped_configs_and_their_variants_are_valid(file):
    assert len(list(variants(resolve(yaml.safe_load(file.read_text()))))) > 1


def test_keys_in_one_entry_of_the_grid_are_crossed():
    config = resolve(
        {"robustness": {"vary": [{"seed": [1, 2], "cost.starts": [3, 4]}, {"seed": [5]}]}}
    )
    resolved = [(variant.seed, variant.cost.starts) for _, variant in variants(config)]
    assert resolved == [(0, 300), (1, 3), (1, 4), (2, 3), (2, 4), (5, 300)]


def test_every_key_is_documented():
    text = (ROOT / "config.yaml").read_text()
    lines = (text[: text.index("\ndatasets:")] + text[text.index("\nexpertise:") :]).splitlines()
    commented = [m[1] for line in lines if (m := re.match(r" *(\w+): .*# \S", line))]
    keys = [key for key, _ in leaves(defaults()) if not key.startswith("datasets.")]
    assert commented == [key.rpartition(".")[2] for key in keys]
    page = (ROOT / "docs/own-data.md").read_text()
    assert [name for name in Dataset.model_fields if f"| `{name}` |" not in page] == []
