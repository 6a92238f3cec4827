"""What a rule file writes under `output`: several tables or figures in one folder."""

from snakemake.io import report

from perceptlab.base.paths import PACKAGE
from perceptlab.planning.keys import labels_in
from perceptlab.planning.plan import Plan


def tables(folder: str, *names: str) -> dict[str, str]:
    """The file <folder>/<name>.csv for each name."""
    return {name: f"{folder}/{name}.csv" for name in names}


def caption(captions: str, name: str) -> str:
    """The caption of the figure `name`, in the library's folder `captions`."""
    return str(PACKAGE / captions / f"{name}.rst")


def figures(plan: Plan, folder: str, *names: str, captions: str) -> dict[str, str]:
    """The files <folder>/<name>.png and .pdf for each name, and .svg if the config asks for it."""
    vector_formats = ["pdf", "svg"] if plan.main.config.figures.svg else ["pdf"]
    # These two sort the figures in Snakemake's own report.
    study = folder.split("/")[1].replace("_", "-").capitalize()
    labels = {label: f"{{{label}}}" for label in labels_in(folder)}

    outputs = {}
    for name in names:
        outputs[name] = report(
            f"{folder}/{name}.png",
            caption=caption(captions, name),
            category=study,
            labels={"figure": name} | labels,
        )
        for ending in vector_formats:
            outputs[f"{name}_{ending}"] = f"{folder}/{name}.{ending}"
    return outputs
