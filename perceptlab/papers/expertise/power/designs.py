"""The names of a study's designs: all categories together, or one alone."""

from perceptlab.papers.expertise import groups
from perceptlab.plots.names import in_full

_ALONE = " alone"


def design_name(category: str | None) -> str:
    return category + _ALONE if category else groups.ALL


def design_in_full(design: str) -> str:
    """A design from a table, with its category under the names in use."""
    if design == groups.ALL:
        return design
    return design_name(in_full(design.removesuffix(_ALONE)))
