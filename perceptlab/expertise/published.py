"""The values that Wang, Gauthier & Cottrell (2014) report."""

# R² in the least and the most experienced group. We do not have the groups between.
MODEL_R2 = 0.057, 0.698
PEOPLE_R2 = 0.0000062, 0.59
# Mean distances among cars, after 5 and after 200 epochs on them.
BETWEEN_CLASSES = 6.405, 8.448
WITHIN_CLASSES = 8.496, 2.849


def single_category_r2(category: str) -> float | None:
    """R² at the most epochs in Experiment 2, for a set named `cars`, `eth80_cars` and so on."""
    return {"cars": 0.683, "butterflies": 0.307}.get(category.lower().rpartition("_")[2])
