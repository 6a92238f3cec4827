"""The paper's Figure 2, and the same for each category."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.papers.expertise import groups, panels, published
from perceptlab.plots import marks, style

_SUMMARY_HEIGHT = 3


def _mark_published(axes: Axes, group_count: int) -> None:
    ends = [0, group_count - 1]
    style.published(axes, ends, published.MODEL_R2, "published model")
    style.published(
        axes, ends, published.PEOPLE_R2, "published people", color="black", fillstyle="none"
    )


def draw(
    subjects: pd.DataFrame,
    regression: pd.DataFrame,
    category_regression: pd.DataFrame,
    population: pd.DataFrame,
    stand_ins: published.StandIns,
    edges: list[float],
    participants: pd.DataFrame | None = None,
    participant_regression: pd.DataFrame | None = None,
    participants_by_category: pd.DataFrame | None = None,
) -> dict[str, Figure]:
    """The last three tables are the participants', if the run has any."""
    regressions = {panels.cohort_label(participants is not None): regression}
    if participants is None:
        figure, (model_band, summary_band) = style.bands(panels.SCATTER_HEIGHT, _SUMMARY_HEIGHT)
    else:
        figure, (participant_band, model_band, summary_band) = style.bands(
            panels.SCATTER_HEIGHT, panels.SCATTER_HEIGHT, _SUMMARY_HEIGHT
        )
        regressions["participants"] = participant_regression
        panels.scatter_row(
            participant_band,
            participants,
            participant_regression,
            edges,
            "Participants",
            x="vet",
            y="cfmt",
            colour=style.ORANGE,
        )
    panels.scatter_row(model_band, subjects, regression, edges, "Model")

    r_axes, r2_axes = panels.summary_row(summary_band, regressions, edges)
    overall = population[population["category"] == groups.ALL]
    panels.population_band(r_axes, overall, "r")
    panels.population_band(r2_axes, overall, "r2")
    if published.has_all_sets(stand_ins) and published.has_end_groups(edges):
        _mark_published(r2_axes, len(regression))
    marks.legend_above(summary_band, r2_axes, ncols=3)

    by_category, category_axes = panels.category_columns(
        category_regression, population, edges, participants_by_category
    )
    marks.legend_above(by_category, *category_axes.values())
    return {"moderation": figure, "by_category": by_category}
