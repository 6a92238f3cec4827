"""The task of the basic-level control."""

from support import clusters

from perceptlab.models.expertise.category import basic_level


def test_at_the_basic_level_each_category_is_one_class():
    merged = basic_level([clusters("cars", 0), clusters("birds", 1)])
    assert list(merged.classes) == ["birds", "cars"]
    _, test_labels = merged.part("test")
    assert list(test_labels) == [1] * 40 + [0] * 40
