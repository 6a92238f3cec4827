"""Networks that an earlier release stored must keep giving the same responses."""

from pathlib import Path

import numpy as np
import pandas as pd

from perceptlab import api

RELEASED = Path(__file__).parents[1] / "released"


def test_the_networks_of_0_2_0_still_give_their_responses():
    row, column = np.indices((64, 64))
    gratings = [0.5 + 0.5 * np.sin(column / k + row / 7) for k in (2, 3, 5)]
    networks = api.load_networks(RELEASED / "0.2.0-networks.npz")

    responses = networks.respond(gratings, "cars")

    expected = pd.read_csv(RELEASED / "0.2.0-responses.csv")
    # The outputs are float32, whose last digits depend on the processor and its BLAS.
    pd.testing.assert_frame_equal(responses, expected, check_dtype=False, rtol=1e-4, atol=1e-7)
