"""The three fits that we write ourselves, each against the library that could do it."""

import numpy as np
import skimage
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.feature_extraction.image import extract_patches_2d
from statsmodels.discrete.conditional_models import ConditionalLogit

from benchmarks.timing import best_of, compare
from perceptlab.evidence import regression
from perceptlab.evidence.crossed import Responses
from perceptlab.models.cost.patches import whiten
from perceptlab.papers.expertise.population.finite import interaction

_CONFIDENCE = 0.95


def race_interaction(random: Generator) -> None:
    cohorts = random.normal(size=(500, 3, 256))  # cohort x variable x subject
    objects, faces, experience = cohorts.swapaxes(0, 1)

    def with_statsmodels() -> list[object]:
        return [
            regression.interaction(objects[i], faces[i], experience[i], _CONFIDENCE)
            for i in range(len(cohorts))
        ]

    peers = {"statsmodels": best_of(with_statsmodels)}
    ours = best_of(lambda: np.transpose(interaction(objects, faces, experience, _CONFIDENCE)))
    compare("the interaction in `power`", len(cohorts), "cohorts", ours, peers, 1e-9)


def race_conditional_logit(random: Generator) -> None:
    trial_count = 2000
    options = 3
    trials = np.repeat(np.arange(trial_count), options)
    predictor = random.normal(size=len(trials))
    utility = (predictor + random.gumbel(size=len(trials))).reshape(trial_count, options)
    is_best = utility == utility.max(axis=1, keepdims=True)
    chosen = is_best.ravel().astype(int)

    def with_statsmodels() -> object:
        model = ConditionalLogit(chosen, predictor, groups=trials)
        return model.fit(method="newton", disp=0).params

    def with_perceptlab() -> object:
        responses = Responses(trials, trials, trials, chosen, True)
        return responses.fit(predictor[:, None]).slopes

    peers = {"statsmodels": best_of(with_statsmodels, 1)}
    ours = best_of(with_perceptlab)
    compare(f"a conditional logit, {trial_count:,} triples", 1, "fits", ours, peers, 1e-5)


def race_whitening() -> None:
    image = skimage.data.camera()[100:300:2, 150:350:2] / 255

    # Each library picks its own signs, so both give magnitudes.
    def with_perceptlab() -> NDArray[np.float64]:
        return np.abs(whiten(image, 3, "mean_patch").white)

    def with_scikit_learn() -> NDArray[np.float64]:
        rows = extract_patches_2d(image, (3, 3)).reshape(-1, 9)
        pca = PCA(whiten=True, svd_solver="covariance_eigh")
        white: NDArray[np.float64] = pca.fit_transform(rows).T
        return np.abs(white)

    ours = best_of(with_perceptlab, 20)
    peers = {"scikit-learn": best_of(with_scikit_learn, 20)}
    compare("whitening patches", 1, "pictures", ours, peers, 1e-3)


def run() -> None:
    random = np.random.default_rng(0)
    race_interaction(random)
    race_conditional_logit(random)
    race_whitening()
