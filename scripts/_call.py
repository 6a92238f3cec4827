"""Call an experiment's function with the inputs and settings that its parameters name."""

from _job import Job

from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

import pandas as pd

from perceptlab.io.tables import frames


def _load_as(kind: Any, paths: list[Path]) -> Any:
    if kind == list[pd.DataFrame]:
        return [frames.read(path) for path in paths]
    if pd.DataFrame in (kind, *get_args(kind)):
        return frames.read(*paths)
    return paths[0] if kind is Path else paths


def call(job: Job, function_name: str, script_settings: Collection[str] = ()) -> Any:
    """Call a function of the rule's `module`, with each argument as the type that it declares.

    Several files make one DataFrame. The function need not take the `script_settings`.
    """
    module = f"perceptlab.{job.setting('module', str)}"
    function = getattr(import_module(module), function_name)
    kinds = get_type_hints(function)
    if unknown := {*job.inputs, *job.settings} - {*kinds, *script_settings, "module"}:
        raise TypeError(f"{module}.{function_name} takes no {', '.join(sorted(unknown))}.")

    arguments = {name: _load_as(kinds[name], paths) for name, paths in job.inputs.items()}
    for name in kinds.keys() & job.settings.keys():
        arguments[name] = job.setting(name, kinds[name])
    if "progress" in kinds:
        arguments["progress"] = job.progress
    return function(**arguments)
