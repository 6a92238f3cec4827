"""Each participant's scores under the conditions, against their networks' plain answers."""

import numpy as np
import pytest

from perceptlab.lab.recognition.conditions.battery import design_battery
from perceptlab.lab.recognition.conditions.participants import score_participants
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.training import train

CLASSES = 4
PICTURES = 12  # of each class
NAMES = ["faces", "cars", "leaves"]
ROLES = np.tile(["train", "test"], CLASSES * PICTURES // 2)
LABELS = np.repeat(np.arange(CLASSES), PICTURES)
SUBJECTS = [
    {"subject": "zoe", "hidden": 8, "epochs": 30},
    {"subject": "007", "hidden": 3, "epochs": 10, "by_category": {"cars": None}},
]


def data_set(name, random):
    values = random.normal(size=(CLASSES, 6))[LABELS] + random.normal(0, 0.5, (len(LABELS), 6))
    entries = [
        {"name": f"{name}{row}", "fingerprint": f"{name}{row}", "label": f"{name}{label}"}
        for row, label in enumerate(LABELS)
    ]
    return Vectors(name, entries, values.astype(np.float32))


def test_each_participant_is_scored_by_the_copies_that_they_have(config):
    settings = config.expertise
    scaling = settings.pca.scaling
    random = np.random.default_rng(0)
    sets = {name: data_set(name, random) for name in NAMES}
    split = Split(ROLES, None)
    changed = {}
    for name, original in sets.items():
        noise = random.normal(0, 1.5, original.values.shape).astype(np.float32)
        changed[name, "noisy"] = original._replace(values=original.values + noise)
    from_training = sets["faces"].entries[0] | {"original": "faces0"}
    changed["faces", "leaked"] = Vectors("faces", [from_training], sets["faces"].values[:1])

    faces, *objects = [original.category(split, scaling) for original in sets.values()]
    snapshots = list(train(SUBJECTS, (0,), faces, objects, settings.network))
    splits = {name: (original, split) for name, original in sets.items()}
    battery = design_battery("faces", splits, changed, scaling, settings.memory, (0,))
    table = score_participants(snapshots, battery, "all_outputs")

    copies = {snapshot.category: snapshot.networks for snapshot in snapshots}

    def accuracy(network, learnt, pictures):
        outputs = copies[learnt].respond(pictures.values[ROLES == "test"]).outputs[:, network]
        right = LABELS[ROLES == "test"] + (0 if pictures.name == "faces" else CLASSES)
        return np.mean(outputs.argmax(axis=1) == right)

    assert list(table["subject"]) == ["zoe"] * 7 + ["007"] * 5
    scores = table.set_index(["subject", "category", "condition"])
    for network, subject, learnt in [(0, "zoe", ["cars", "leaves"]), (1, "007", ["leaves"])]:
        for category in ["faces", *learnt]:
            tested = learnt if category == "faces" else [category]
            noisy = np.mean([accuracy(network, c, changed[category, "noisy"]) for c in tested])
            original = np.mean([accuracy(network, c, sets[category]) for c in tested])
            row = scores.loc[subject, category, "noisy"]
            expected = [noisy, original, original - noisy]
            assert list(row[["accuracy", "original", "drop"]]) == pytest.approx(expected)

        leaked = scores.loc[subject, "faces", "leaked"]
        assert leaked["trials"] == 0
        assert np.isnan(leaked["accuracy"])
    assert scores.loc[("zoe", "faces", "noisy"), "drop"] > 0.1
