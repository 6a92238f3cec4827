# Each rule gets its inputs and settings from the plan (perceptlab/planning), by its own name.
import shlex

from perceptlab.planning.config import PACKAGE

# Snakemake puts this path into shell commands as it is, which fails if it holds a space.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)

# Rules that can refuse a user's file run first, so that no long work starts in vain.
CHECKS_INPUT = 50


wildcard_constraints:
    key=r"\w+",
    root=r"results|work/variants/\w+",
    place=r"results(/\w+)?",
    target=r"\w+",
    experiment="nectar_guides|foliage|symmetry",


def caption(name):
    return str(PACKAGE / "report" / "captions" / f"{name}.rst")


def figure(stem, category):
    """A figure's two outputs: a captioned PNG and a PDF."""
    name, part = Path(stem).name, Path(stem).parent.name
    png = report(f"{stem}.png", caption=caption(name), category=category, subcategory=part)
    return {name: png, f"{name}_pdf": f"{stem}.pdf"}
