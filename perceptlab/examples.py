"""Made-up files in the forms that a lab would bring, for the tutorials."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.streams import stream
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.generated import generate
from perceptlab.papers.cost import designs, stimuli

_PICTURE_SIZE = 96
_CLASSES = 10
_IMAGES_PER_CLASS = 16
_SIXTEEN_TO_EIGHT_BITS = 257
_PEOPLE = 80
_CFMT_TRIALS = 72
_STRANGERS = 6
_IMAGES_PER_STRANGER = 4
_TRIALS_PER_CONDITION = 30

_FLOWER_SIZE = 200
_FLOWERS_PER_CONDITION = 4
_MOST_FADING = 0.7
_CONTRAST_UNIT = 15  # The SD of green, out of 255, that is worth one unit of log odds to a bee.
_BEES = 12
_TRIALS_PER_BEE = 40


def _save_picture(picture: Image.Image, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    picture.save(file)


def _in_eight_bits(image: NDArray[np.uint16]) -> Image.Image:
    return Image.fromarray((image // _SIXTEEN_TO_EIGHT_BITS).astype(np.uint8))


def _write_picture_set(folder: Path, kind: str) -> None:
    """Write generated pictures with a folder for each class, as in generated_cars/car_1/1.png."""
    images, _ = generate(kind, 0, _PICTURE_SIZE, _CLASSES, _IMAGES_PER_CLASS)
    singular = kind.removesuffix("s")
    for number, image in enumerate(images):
        class_index, image_index = divmod(number, _IMAGES_PER_CLASS)
        class_folder = folder / f"generated_{kind}" / f"{singular}_{class_index + 1}"
        _save_picture(_in_eight_bits(image), class_folder / f"{image_index + 1}.png")


def _write_strangers(folder: Path) -> None:
    """Write faces that are not in the training set, both upright and inverted."""
    images, _ = generate("faces", 1, _PICTURE_SIZE, _STRANGERS, _IMAGES_PER_STRANGER)
    for number, image in enumerate(images):
        stranger, shot = divmod(number, _IMAGES_PER_STRANGER)
        upright = _in_eight_bits(image)
        _save_picture(upright, folder / _stranger_file("upright", stranger, shot))
        _save_picture(upright.rotate(180), folder / _stranger_file("inverted", stranger, shot))


def _stranger_file(condition: str, stranger: int, shot: int) -> str:
    return f"generated_strangers/{condition}_{stranger + 1}_{shot + 1}.png"


def _odd_one_out_trials() -> pd.DataFrame:
    """Each has two pictures of one stranger and one of another, in a random order."""
    random = stream("example", "trials")
    rows: list[dict[str, str]] = []
    for condition in ["upright", "inverted"] * _TRIALS_PER_CONDITION:
        twice, once = random.choice(_STRANGERS, 2, replace=False)
        shots = random.choice(_IMAGES_PER_STRANGER, 3, replace=False)
        strangers = random.permutation([twice, twice, once])
        row = {"trial": str(len(rows) + 1), "condition": condition}
        for letter, stranger, shot in zip("abc", strangers, shots, strict=True):
            row[f"image_{letter}"] = _stranger_file(condition, stranger, shot)
        row["answer"] = "abc"[list(strangers).index(once)]
        rows.append(row)
    return pd.DataFrame(rows)


def _simulate_people() -> pd.DataFrame:
    random = stream("example", "people")
    cfmt = random.integers(_CFMT_TRIALS // 2, _CFMT_TRIALS + 1, _PEOPLE)
    experience = random.integers(1, 10, _PEOPLE)
    noise = random.normal(0, 0.05, _PEOPLE)
    vet = 0.3 + cfmt / _CFMT_TRIALS * experience / 16 + noise
    return pd.DataFrame(
        {
            "id": [f"simulated_{number}" for number in range(1, _PEOPLE + 1)],
            "cfmt": cfmt,
            "experience": experience,
            "vet": vet.clip(0, 1).round(2),
        }
    )


def expertise(folder: Path) -> None:
    """Write two sets of pictures, 60 trials, and 80 people whose scores depend on experience."""
    _write_picture_set(folder, "faces")
    _write_picture_set(folder, "cars")
    _write_strangers(folder)
    _odd_one_out_trials().to_csv(folder / "odd_one_out.csv", index=False)
    _simulate_people().to_csv(folder / "simulated_people.csv", index=False)


def _write_flowers(folder: Path, random: np.random.Generator) -> dict[str, float]:
    """Write flowers that are faded by random amounts, and return the contrast of each by name."""
    settings = resolve().cost.stimuli.symmetry
    conditions = designs.conditions("symmetry") * _FLOWERS_PER_CONDITION
    contrasts = {}
    for number, condition in enumerate(conditions, start=1):
        flower = stimuli.draw(settings, condition, _FLOWER_SIZE, random)
        grey = Image.new("RGB", flower.size, "grey")
        flower = Image.blend(flower, grey, random.uniform(0, _MOST_FADING))

        name = f"flower_{number}"
        symmetry = condition.partition("_")[0]
        _save_picture(flower, folder / "generated_flowers" / symmetry / f"{name}.png")
        green = np.asarray(flower)[..., 1]
        contrasts[name] = green.std() / _CONTRAST_UNIT
    return contrasts


def _simulate_trials(contrasts: Mapping[str, float], random: np.random.Generator) -> pd.DataFrame:
    """Choices between pairs of flowers, by bees that each like contrast to their own degree."""
    flowers = list(contrasts)
    likings = random.normal(1, 0.3, _BEES)
    rows = []
    for number, liking in enumerate(likings, start=1):
        for _ in range(_TRIALS_PER_BEE):
            first, second = random.choice(flowers, 2, replace=False)
            log_odds = liking * (contrasts[first] - contrasts[second])
            rows.append(
                {
                    "bee": f"simulated_{number}",
                    "image_a": first,
                    "image_b": second,
                    "chosen": first if log_odds > random.logistic() else second,
                }
            )
    return pd.DataFrame(rows)


def cost(folder: Path) -> None:
    """Write 24 flowers, and the choices of 12 bees that like contrast and care for nothing else."""
    random = stream("example", "bees")
    contrasts = _write_flowers(folder, random)
    _simulate_trials(contrasts, random).to_csv(folder / "simulated_trials.csv", index=False)
