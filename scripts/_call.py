"""Call an experiment's function with the inputs and settings that its parameters name."""

from _job import Job

from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

import pandas as pd

from perceptlab.io.tables import frames


def _loaded(paths: list[Path], kind: Any) -> Any:
    if kind == list[pd.DataFrame]:
        return list(map(frames.read, paths))
    if pd.DataFrame in (kind, *get_args(kind)):
        return frames.read(*paths)
    return paths[0] if kind is Path else paths


def call(job: Job, name: str, *others: str) -> Any:
    """Each argument takes the type that it is annotated with. Several files make one DataFrame.

    `others` are settings that the script itself uses.
    """
    function = getattr(import_module(job.orders["module"]), name)
    kinds = get_type_hints(function)
    if unknown := {*job.inputs, *job.orders["settings"]} - {*kinds, *others}:
        raise TypeError(f"{job.orders['module']}.{name} takes no {', '.join(sorted(unknown))}.")
    arguments = {name: _loaded(paths, kinds[name]) for name, paths in job.inputs.items()}
    arguments |= {
        name: job.setting(name, kinds[name]) for name in kinds.keys() & job.orders["settings"]
    }
    if "progress" in kinds:
        arguments["progress"] = job.progress
    return function(**arguments)
