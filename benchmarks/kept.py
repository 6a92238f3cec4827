"""The three fits that we write ourselves, each against the library that could do it."""

from typing import Any

import numpy as np
import skimage
from sklearn.decomposition import PCA
from sklearn.feature_extraction.image import extract_patches_2d
from statsmodels.discrete.conditional_models import ConditionalLogit

from benchmarks.timing import best_of, compare
from perceptlab.evidence import regression
from perceptlab.evidence.crossed import Responses
from perceptlab.models.cost.patches import whiten
from perceptlab.papers.expertise.population.finite import interaction


def run() -> None:
    random = np.random.default_rng(0)
    cohorts = random.normal(size=(500, 3, 256))

    slow = best_of(lambda: [regression.interaction(x, y, z, 0.95) for x, y, z in cohorts])
    objects, faces, experience = cohorts.swapaxes(0, 1)
    ours = best_of(lambda: np.transpose(interaction(objects, faces, experience, 0.95)))
    compare(
        "the interaction in `power`", len(cohorts), "cohorts", ours, {"statsmodels": slow}, 1e-9
    )

    x, sets = random.normal(size=6000), np.repeat(np.arange(2000), 3)
    utility = (x + random.gumbel(size=6000)).reshape(-1, 3)
    chosen = (utility == utility.max(axis=1, keepdims=True)).ravel() * 1
    slow = best_of(
        lambda: ConditionalLogit(chosen, x, groups=sets).fit(method="newton", disp=0).params, 1
    )
    ours = best_of(lambda: Responses(sets, sets, sets, chosen, True).fit(x[:, None]).slopes)
    compare("a conditional logit, 2,000 triples", 1, "fits", ours, {"statsmodels": slow}, 1e-5)

    image = skimage.data.camera()[100:300:2, 150:350:2] / 255

    def with_scikit_learn() -> Any:
        rows = extract_patches_2d(image, (3, 3)).reshape(-1, 9)
        return np.abs(PCA(whiten=True, svd_solver="covariance_eigh").fit_transform(rows).T)

    ours = best_of(lambda: np.abs(whiten(image, 3, "mean_patch").white), 20)
    compare(
        "whitening patches",
        1,
        "pictures",
        ours,
        {"scikit-learn": best_of(with_scikit_learn, 20)},
        1e-3,
    )
