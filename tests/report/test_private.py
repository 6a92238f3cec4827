"""Keeping the user's folders out of a page."""

import pytest

from perceptlab.report.private import without_folders


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/Ann O'Neil/my study/faces", "…/faces"),
        ("~/data/a.csv: read 3 rows (of /x/y/b.png)", "…/a.csv: read 3 rows (of …/b.png)"),
        ("C:\\Users\\ann\\a.png", "…/a.png"),
    ],
)
def test_absolute_paths_lose_their_folders(text, shown):
    assert without_folders(text) == shown


@pytest.mark.parametrize("text", ["https://a.org/b/c.zip", "photos/a/1.png", "a / b", "[^/_]+"])
def test_other_slashes_are_left_alone(text):
    assert without_folders(text) == text
