import numpy as np

from perceptlab.papers.expertise.power import analysis as power


def test_the_size_for_a_power_is_interpolated():
    sizes = np.array([100, 400])
    assert power.size_for_power(sizes, np.array([0.7, 0.9]), 0.8) == 200
    assert np.isnan(power.size_for_power(sizes, np.array([0.1, 0.2]), 0.8))
