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
_TARGETS = [
    "all",
    "expertise",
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
    if folder.exists():
        sys.exit("Error: the folder `example` is already here. Move it away first.")
    getattr(examples, study)(folder)
    print("Wrote", ", ".join(map(str, sorted(folder.iterdir()))))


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
        _refuse_misspelt(arguments)
        from snakemake.cli import main as snakemake

        snakemake(["--snakefile", str(WORKFLOW / "Snakefile"), *map(_with_bundled_path, arguments)])
