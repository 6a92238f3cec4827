"""The names by which a reader knows data sets and conditions."""

from perceptlab.plots import names


def test_display_names_replace_whole_names_but_no_part_of_a_path():
    assert names.prose("for uci_leaves, in x/uci_leaves/a") == "for UCI leaves, in x/uci_leaves/a"
