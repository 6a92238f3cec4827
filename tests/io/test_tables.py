"""The tables that the workflow writes, and reads back."""

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptlab.io.tables import frames, writer

AWKWARD_TEXT = st.text("=+-@'\",; 07NAé\n", min_size=1)
LOOKALIKE_VALUES = st.sampled_from(["NA", "nan", "007", "True"])


@settings(derandomize=True, deadline=None)
@given(st.lists(AWKWARD_TEXT | LOOKALIKE_VALUES, min_size=1))
def test_names_stay_text_in_a_spreadsheet_and_come_back_as_typed(tmp_path_factory, names):
    file = tmp_path_factory.getbasetemp() / "names.csv"
    writer.write(file, pd.DataFrame({"subject": names, "r": -0.5}))
    assert list(frames.read(file)["subject"]) == names
    first_row = file.read_text("utf-8").splitlines()[1]
    assert not first_row.lstrip('"').startswith(("=", "+", "-", "@"))
