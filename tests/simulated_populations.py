"""Populations with a planted effect, and small ones of real networks on Gaussian clusters."""

from dataclasses import replace

import numpy as np
from support import changed

from perceptlab.config.resolving import resolve
from perceptlab.papers.expertise.population import training
from perceptlab.papers.expertise.population.draws import controlled
from perceptlab.papers.expertise.population.scores import Description, ScoredDraw
from perceptlab.papers.expertise.population.settings import Listed, RatedExperience, Run

CONFIG = resolve()
RATED = RatedExperience(
    experience=CONFIG.expertise.moderation.experience,
    mapping=CONFIG.expertise.mapping,
    edges=CONFIG.expertise.moderation.group_edges,
)
CATEGORIES = ["faces", "butterflies", "cars", "leaves"]
_EPOCHS = np.arange(91)
_PERSISTENCE = 0.97  # the correlation of a network's scores from one epoch to the next
_IMAGES_PER_CLASS = 16


def _drifting_normals(random, networks):
    """Two independent standard normal arrays, each as network x epoch."""
    values = random.normal(size=(len(_EPOCHS), 2, networks))
    fresh_weight = (1 - _PERSISTENCE**2) ** 0.5
    for epoch in _EPOCHS[1:]:
        values[epoch] = _PERSISTENCE * values[epoch - 1] + fresh_weight * values[epoch]
    return values.transpose(1, 2, 0)


def _for_each_object_category(scores):
    return np.repeat(scores[..., np.newaxis], len(CATEGORIES) - 1, axis=2)


def planted_population(seed, effect, draws=24, networks=128, ceiling=False):
    """Scores whose correlation is 0.4 + `effect` for each SD of experience, and drift with it."""
    random = np.random.default_rng(seed)
    r = (0.4 + effect * (_EPOCHS - 40) / 12).clip(-0.95, 0.95)
    population = []
    for draw in range(draws):
        ability, noise = _drifting_normals(random, networks)
        objects = 0.5 + 0.1 * (r * ability + np.sqrt(1 - r**2) * noise)
        faces = 0.8 + 0.05 * ability
        if ceiling:
            faces += 0.25
        description = Description(
            draw=draw,
            epochs=_EPOCHS.tolist(),
            categories=CATEGORIES,
            chance=[0.1] * len(CATEGORIES),
            nearest_mean_accuracy=[0.7] * len(CATEGORIES),
            own_split=[False] * len(CATEGORIES),
        )
        scores = {
            "face_accuracy": _for_each_object_category(np.minimum(faces, 1)),
            "object_all_outputs": _for_each_object_category(objects),
            "object_within_category": _for_each_object_category(objects),
        }
        population.append(ScoredDraw(description, scores))
    return population


def split_anew(categories, draw, control):
    """The categories with each class's roles shuffled, under the null `control` if there is one."""
    random = np.random.default_rng(draw)
    drawn = []
    for category in categories:
        roles_by_class = category.roles.reshape(-1, _IMAGES_PER_CLASS)
        roles = random.permuted(roles_by_class, axis=1).ravel()
        drawn.append(controlled(replace(category, roles=roles), control, (draw,)))
    return drawn


def trained_population(categories, draws, networks, epochs, control=None, face_epochs=30):
    """Real networks on draws that split the same clusters anew."""
    run = Run(
        name="",
        pieces=[],
        ability=Listed(levels=[2, 4, 8, 16], sd=2),
        most_epochs=epochs,
        saved_epochs=[],
        exact_epochs=[],
        as_frequency=None,
    )
    settings = changed(CONFIG.expertise.network, face_epochs=face_epochs)
    population = []
    for draw in range(draws):
        faces, *objects = split_anew(categories, draw, control)
        tally = training.Tally(faces, objects)
        for snapshot in training.train_draw(
            run, draw, range(networks), faces, objects, settings, 0
        ):
            tally.add(snapshot)
        population.append(tally.result(draw, own_split=[False] * len(categories)))
    return population
