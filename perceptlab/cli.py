"""The `perceptlab` command: Snakemake on the bundled workflow, in the current folder."""

import sys
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path

from perceptlab import __version__
from perceptlab.base.paths import PACKAGE, WORKFLOW

_USAGE = """\
perceptlab init                     write a short config.yaml to start from
perceptlab example expertise|cost   write a tutorial's made-up files to ./example
perceptlab [TARGET] --cores 2       run the workflow here, with ./config.yaml if there is one

Targets: all (the default), expertise, cost, pictures, robustness, power, follow_ups, check,
downloads and clean. --verbose shows Snakemake's full output.
All other arguments go to Snakemake: see `snakemake --help`. The bundled presets/quick.yaml,
real.yaml, deep.yaml and authors.yaml, and profiles/slurm, can be named from any folder.
"""
_TARGETS = "all expertise cost pictures robustness power follow_ups check downloads clean".split()  # noqa: SIM905


def _example(study: str) -> None:
    from perceptlab import examples

    if study not in ("expertise", "cost"):
        sys.exit("Error: write `perceptlab example expertise` or `perceptlab example cost`.")
    if (folder := Path("example")).exists():
        sys.exit("Error: the folder `example` is already here. Move it away first.")
    getattr(examples, study)(folder)
    print("Wrote", ", ".join(map(str, sorted(folder.iterdir()))))


def _init() -> None:
    try:
        with Path("config.yaml").open("xb") as file:
            file.write((PACKAGE / "starter.yaml").read_bytes())
    except FileExistsError:
        sys.exit("Error: config.yaml is already here. Edit it, or move it away first.")
    print("Wrote config.yaml. Edit it, then run: perceptlab --cores 2")


def _bundled(argument: str) -> str:
    option, equals, name = argument.rpartition("=")
    shipped = name.startswith(("presets/", "profiles/")) and (WORKFLOW / name).exists()
    return f"{option}{equals}{WORKFLOW / name}" if shipped and not Path(name).exists() else argument


def _refuse_misspelt(arguments: list[str]) -> None:
    for word in takewhile(lambda own: not own.startswith("-"), arguments):
        if word not in _TARGETS and (close := get_close_matches(word.lower(), _TARGETS, 1, 0.8)):
            sys.exit(f"Error: there is no target '{word}'. Did you mean '{close[0]}'?")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["init"]:
        _init()
    elif arguments[:1] == ["example"]:
        _example(" ".join(arguments[1:]))
    elif arguments in ([], ["-h"], ["--help"]):
        print(_USAGE, end="")
    elif arguments == ["--version"]:
        print(__version__)
    else:
        _refuse_misspelt(arguments)
        from snakemake.cli import main as snakemake

        snakemake(["--snakefile", str(WORKFLOW / "Snakefile"), *map(_bundled, arguments)])
