"""From a command line to a run's settings, its examples and its caches."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from snakemake.api import SnakemakeApi
from snakemake.cli import parse_args, parse_config
from snakemake.settings.types import ConfigSettings, ResourceSettings
from snakemake_interface_executor_plugins.utils import format_cli_arg
from support import ROOT

from perceptlab import cli
from perceptlab.planning import interpreter
from perceptlab.planning.config import quote_for_cluster_jobs


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())


def config_of(command_line):
    _, given = parse_args(cli._with_settings_gathered(shlex.split(command_line)))
    settings = ConfigSettings(config=parse_config(given.config), configfiles=given.configfile)
    with SnakemakeApi() as api:
        workflow = api.workflow(ResourceSettings(cores=1), settings, snakefile=ROOT / "Snakefile")
        return workflow._workflow.globals["plan"].main.config


def test_no_layer_loses_a_setting():
    Path("config.yaml").write_text("cost: {channel: blue}\ncost: {starts: 2, patterns: 4}\nseed: 1")
    Path("a.yaml").write_text("cost: {patterns: 5}\ncost: {choices: a.csv}\nseed: 2")
    Path("b.yaml").write_text("seed: 3\ncost:\n")
    config = config_of(
        "cost --configfile a.yaml --configfile b.yaml --config cost.starts=3 cost.choices=null "
        """'cost.images=my pictures, #1' -n -C 'cost={bit_depth: 12}' """
        "'cost.readings=[features_only]' figures.names.a.png=A "
        "expertise.conditions.inverted.rotate=180 expertise.network.learning_rate=1e-2"
    )
    cost = config.cost
    assert (config.seed, cost.channel, cost.patterns, cost.starts) == (3, "blue", 5, 3)
    assert (cost.choices, cost.images.path, cost.bit_depth) == (None, "my pictures, #1", 12)
    assert list(cost.readings) == ["features_only"]
    assert config.figures.names == {"a.png": "A"}
    assert config.expertise.conditions == {"inverted": {"rotate": 180}}
    assert config.expertise.network.learning_rate == 0.01


def test_a_cluster_s_job_gets_the_same_arguments():
    typed = ["seed=1", "cost.images=Bob's \\ $HOME", "cost.readings=[a, b]"]
    arguments = [cli._without_dots(setting) for setting in typed]
    settings = ConfigSettings(config_args=arguments)
    quote_for_cluster_jobs(SimpleNamespace(config_settings=settings))
    assert shlex.split(format_cli_arg("--config", settings.config_args))[1:] == arguments


@pytest.mark.parametrize("setting", ["pictures", "cost..starts=3", "a.b=1", "cost.readings=[a"])
def test_a_malformed_setting_is_refused(setting):
    with pytest.raises(SystemExit, match=r"Error: .*--config"):
        cli._with_settings_gathered(["--config", setting])


def test_the_tutorials_share_a_folder_and_overwrite_nothing():
    cli._write_example("cost")
    trials = Path("example/simulated_trials.csv")
    trials.write_text("mine")
    cli._write_example("expertise")
    with pytest.raises(SystemExit, match="already here"):
        cli._write_example("cost")
    assert trials.read_text() == "mine"
    assert Path("example/simulated_people.csv").is_file()


@pytest.fixture
def _read_only_home(tmp_path):
    (tmp_path / "file").touch()
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "NUMBA_CACHE_DIR", "MPLCONFIGDIR"):
        os.environ.pop(name, None)
    os.environ.update(HOME=str(tmp_path / "file/home"), PYTHONPATH=str(ROOT))


def run_python(*arguments):
    launch = [sys.executable, "-c", *arguments]
    done = subprocess.run(launch, env=os.environ, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.usefixtures("_read_only_home")
def test_the_command_and_the_kernels_do_without_a_home():
    run_python("from perceptlab.cli import main; main()", "--list-target-rules")
    assert Path(".snakemake/cache/snakemake").is_dir()
    folder = run_python("from perceptlab.base.compiled import cache; print(cache._CACHE_FOLDER)")
    assert Path(folder.strip()).parent == Path(".snakemake/cache").absolute()


@pytest.mark.usefixtures("_read_only_home")
def test_the_interpreter_s_link_does_without_a_home(tmp_path, monkeypatch):
    python = tmp_path / "my env/python"
    python.parent.mkdir()
    python.touch()
    monkeypatch.setattr(sys, "prefix", str(python.parent))
    monkeypatch.setattr(sys, "executable", str(python))
    interpreter.keep_whole_in_a_shell()
    assert " " not in sys.executable
    assert python.samefile(sys.executable)
