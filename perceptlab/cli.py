"""The `perceptlab` command: Snakemake on the bundled workflow, in the current folder."""

import json
import os
import re
import shutil
import sys
from argparse import ArgumentParser
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from platformdirs import user_cache_path

from perceptlab import __version__
from perceptlab.base import caches, disk
from perceptlab.base.paths import PACKAGE, WORKFLOW

_USAGE = """\
perceptlab init                     write a short config.yaml to start from
perceptlab example expertise|cost   write a tutorial's made-up files to ./example
perceptlab [TARGET] --cores 2       run the workflow here, with ./config.yaml if there is one

Targets: all (the default), expertise, recognition, cost, pictures, robustness, power, follow_ups,
check, downloads and clean. --config cost.starts=3 changes a setting for this run.
--verbose shows Snakemake's full output.
All other arguments go to Snakemake: see `snakemake --help`. The bundled presets/quick.yaml,
real.yaml, deep.yaml and authors.yaml, and profiles/slurm, can be named from any folder.
"""
_TARGETS = [
    "all",
    "expertise",
    "recognition",
    "cost",
    "pictures",
    "robustness",
    "power",
    "follow_ups",
    "check",
    "downloads",
    "clean",
]


def _write_example(study: str) -> None:
    from perceptlab import examples

    if study not in ("expertise", "cost"):
        sys.exit("Error: write `perceptlab example expertise` or `perceptlab example cost`.")
    folder = Path("example")
    with TemporaryDirectory() as draft:
        getattr(examples, study)(Path(draft))
        places = {part: folder / part.name for part in sorted(Path(draft).iterdir())}
        in_the_way = [place for place in places.values() if os.path.lexists(place)]
        if os.path.lexists(folder) and not folder.is_dir():
            in_the_way = [folder]
        if in_the_way:
            sys.exit(f"Error: `{in_the_way[0]}` is already here. Move it away first.")
        folder.mkdir(exist_ok=True)
        for part, place in places.items():
            shutil.move(part, place)
    print("Wrote", ", ".join(map(str, places.values())))


def _write_starter() -> None:
    try:
        with Path("config.yaml").open("xb") as file:
            file.write((PACKAGE / "starter.yaml").read_bytes())
    except FileExistsError:
        sys.exit("Error: config.yaml is already here. Edit it, or move it away first.")
    print("Wrote config.yaml. Edit it, then run: perceptlab --cores 2")


def _with_bundled_path(argument: str) -> str:
    """A shipped preset or profile can be named from any folder that has none of that name."""
    option, equals, name = argument.rpartition("=")
    is_shipped = name.startswith(("presets/", "profiles/")) and (WORKFLOW / name).exists()
    if is_shipped and not Path(name).exists():
        return f"{option}{equals}{WORKFLOW / name}"
    return argument


def _refuse_misspelt(arguments: list[str]) -> None:
    for word in takewhile(lambda argument: not argument.startswith("-"), arguments):
        close = get_close_matches(word.lower(), _TARGETS, n=1, cutoff=0.8)
        if close and word not in _TARGETS:
            sys.exit(f"Error: there is no target '{word}'. Did you mean '{close[0]}'?")


def _parse_value(key: str, text: str) -> Any:
    """A list, a mapping or text. As with Snakemake's nested values, the schema gives the types."""
    if not text.startswith(("[", "{")):
        is_quoted = re.fullmatch(r"""(['"]).*\1""", text)
        return text[1:-1] if is_quoted else text or "null"
    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError:
        sys.exit(f"Error: the value of --config {key} is not a list like [a, b], or a mapping.")


def _without_dots(setting: str) -> str:
    """Snakemake takes cost.starts=3 only as cost={"starts": "3"}."""
    key, equals, text = setting.partition("=")
    if not (equals and re.fullmatch(r"[a-zA-Z_][\w-]*\w(\.[^.]+)*", key)):
        sys.exit(
            f"Error: --config takes KEY=VALUE, such as cost.starts=3, and not '{setting}'. "
            "Name targets before any options."
        )
    section, *names = key.split(".")
    if not names:
        return setting
    if key.startswith("figures.names."):  # What follows is a name, dots and all.
        names = key.split(".", 2)[1:]
    value = _parse_value(key, text)
    for name in reversed(names):
        value = {name: value}
    return f"{section}={json.dumps(value, ensure_ascii=False)}"


def _with_settings_gathered(arguments: list[str]) -> list[str]:
    """Snakemake would heed only the last --config, and the last --configfile."""
    parser = ArgumentParser("perceptlab", add_help=False, allow_abbrev=False)
    parser.add_argument("--config", "-C", nargs="*", action="extend")
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend")
    given, others = parser.parse_known_args(arguments)
    gathered = []
    if given.config is not None:
        gathered += ["--config", *map(_without_dots, given.config)]
    if given.configfile:
        gathered += ["--configfile", *map(_with_bundled_path, given.configfile)]
    # The option between them ends those lists, so that they do not swallow a target.
    return [*gathered, "--snakefile", str(WORKFLOW / "Snakefile"), *map(_with_bundled_path, others)]


def _working_folder(arguments: list[str]) -> Path:
    parser = ArgumentParser("perceptlab", add_help=False, allow_abbrev=False)
    parser.add_argument("--directory", "-d", default=".")
    given, _ = parser.parse_known_args(arguments)
    return Path(given.directory)


def _move_caches_if_read_only(arguments: list[str]) -> None:
    """Snakemake needs its cache before it reads our Snakefile. Jobs inherit the new place."""
    if caches.can_write_in(user_cache_path("snakemake")):
        return
    cache = caches.first_writable(_working_folder(arguments) / caches.RUN_CACHE)
    # The hub's login and models can still be read where they are.
    os.environ.setdefault("HF_HOME", str(user_cache_path("huggingface")))
    os.environ.setdefault("MPLCONFIGDIR", str(cache / "matplotlib"))
    os.environ["XDG_CACHE_HOME"] = str(cache)


def _run_workflow(arguments: list[str]) -> None:
    _refuse_misspelt(arguments)
    for_snakemake = _with_settings_gathered(arguments)
    _move_caches_if_read_only(arguments)
    if disk.is_full(_working_folder(arguments)):  # Snakemake writes before it reads our Snakefile.
        sys.exit(f"Error: {disk.FULL}")
    from snakemake.cli import main as snakemake

    snakemake(for_snakemake)


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["init"]:
        _write_starter()
    elif arguments[:1] == ["example"]:
        _write_example(" ".join(arguments[1:]))
    elif arguments in ([], ["-h"], ["--help"]):
        print(_USAGE, end="")
    elif arguments == ["--version"]:
        print(__version__)
    else:
        _run_workflow(arguments)
