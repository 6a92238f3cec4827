"""The layers of this run's config, and WORKFLOW, by which a parent workflow finds our Snakefile."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakemake.common.configfile import load_configfile
from snakemake.utils import update_config

from perceptlab.base.paths import WORKFLOW
from perceptlab.config.reading import read_file, read_mapping
from perceptlab.config.resolving import Layer, defaults
from perceptlab.planning.refusals import refusing

if TYPE_CHECKING:  # Snakemake cannot import this module before its others.
    from snakemake.workflow import Workflow

__all__ = ["WORKFLOW", "overrides", "quote_for_cluster_jobs"]

_FILES_OPEN_WITHOUT_A_PARENT = 2  # The Snakefile, and rules/common/plan.smk.


def _files(workflow: "Workflow") -> list[Path]:
    """The folder's config.yaml, if there is one, and then those after --configfile."""
    settings = workflow.config_settings
    named = list(settings.configfiles)
    if settings.replace_workflow_config and settings.overwrite_config:
        return named
    return [*map(Path, workflow.configfiles[len(named) :]), *named]


def _read(file: Path) -> Layer:
    is_template = b"__use_yte__" in file.read_bytes()  # Only Snakemake can fill that in.
    if is_template:
        return read_mapping(load_configfile(file), file)
    return read_file(file)


def _layers(workflow: "Workflow", config: Layer) -> list[Layer]:
    """Snakemake's `config` has lost the first of any two equal keys, so the files are read again.

    That cannot be done for what a parent workflow hands us, or for a pipe.
    """
    files = _files(workflow)
    has_parent = len(workflow.included_stack) > _FILES_OPEN_WITHOUT_A_PARENT
    if has_parent or not all(file.is_file() for file in files):
        return [read_mapping(config, "The config")]
    return [*map(_read, files), read_mapping(workflow.config_settings.config, "--config")]


def _without_empty_sections(layer: Layer, default: Layer) -> dict[str, Any]:
    """A section whose lines are all commented out must not wipe out an earlier layer's."""
    kept = dict(layer)
    for name, value in layer.items():
        section = default.get(name)
        if not (section and isinstance(section, Mapping)):
            continue
        if value is None:
            del kept[name]
        elif isinstance(value, Mapping):
            kept[name] = _without_empty_sections(value, section)
    return kept


def overrides(workflow: "Workflow", config: Layer) -> Layer:
    """All that the user has set: config.yaml, under each --configfile, under --config.

    A cluster's job is given the same files and arguments, and so comes to the same.
    """
    merged: dict[str, Any] = {}
    with refusing():
        for layer in _layers(workflow, config):
            update_config(merged, _without_empty_sections(layer, defaults()))
    return merged


def quote_for_cluster_jobs(workflow: "Workflow") -> None:
    """Snakemake quotes --config as for Python, so a shell would bend an apostrophe or a backslash.

    It leaves alone what has quotes already.
    """
    settings = workflow.config_settings
    settings.config_args = [
        argument if argument.startswith("'") else shlex.quote(argument)
        for argument in settings.config_args
    ]
