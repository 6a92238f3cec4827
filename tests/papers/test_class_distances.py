import numpy as np

from perceptlab.papers.expertise.representation.class_distances import class_distances


def test_distances_between_and_within_classes():
    points = np.array([[0, 1], [0, -1], [6, 9], [6, 7.0]])
    labels = np.array([0, 0, 1, 1])
    assert class_distances(points, labels) == {"between": 10, "within": 1}
