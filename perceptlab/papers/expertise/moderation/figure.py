"""The paper's Figure 2, and the same for each category."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.papers.expertise import groups, panels, published
from perceptlab.plots import marks, style


def draw(
    subjects: pd.DataFrame,
    regression: pd.DataFrame,
    category_regression: pd.DataFrame,
    population: pd.DataFrame,
    stand_ins: published.StandIns,
    edges: list[float],
    people: pd.DataFrame | None = None,
    people_regression: pd.DataFrame | None = None,
    people_by_category: pd.DataFrame | None = None,
) -> dict[str, Figure]:
    figure, (*rows, bottom) = style.bands(*[2.1] * (1 + (people is not None)), 3)
    summaries = {"this cohort" if people is None else "their networks": regression}
    if people is not None:
        summaries["participants"] = people_regression
        panels.scatter_row(
            rows[0], people, people_regression, edges, "vet", "cfmt", "Participants", style.ORANGE
        )
    panels.scatter_row(
        rows[-1], subjects, regression, edges, "object_accuracy", "face_accuracy", "Model"
    )
    r, r2 = panels.summary_row(bottom, summaries, edges)
    for axes, name in ((r, "r"), (r2, "r2")):
        panels.behind(axes, population[population["category"] == groups.ALL], name)
    if published.has_all_sets(stand_ins) and published.has_end_groups(edges):
        ends = [0, len(regression) - 1]
        style.published(r2, ends, published.MODEL_R2, "published model")
        style.published(
            r2, ends, published.PEOPLE_R2, "published people", color="black", fillstyle="none"
        )
    marks.legend_above(bottom, r2, ncols=3)
    by_category, tops = panels.category_columns(
        category_regression, population, edges, people_by_category
    )
    marks.legend_above(by_category, *tops.values())
    return {"moderation": figure, "by_category": by_category}
