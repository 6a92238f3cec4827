"""The workflow's models for notebooks. docs/api.md has examples."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from perceptlab.api.networks import SavedNetworks
from perceptlab.api.transformers import BandpassPCA, GaborBank
from perceptlab.base import limits
from perceptlab.base.errors import InputError, about
from perceptlab.config.resolving import defaults, resolve
from perceptlab.config.schema import Config
from perceptlab.io.images import decode, framing, given
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.settings import Channel
from perceptlab.lab.preference.pictures.measures import measure
from perceptlab.lab.preference.pictures.settings import Seeing
from perceptlab.lab.preference.pictures.viewer import planes
from perceptlab.models.cost.scoring import fit_all
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.testing import score_subjects
from perceptlab.models.expertise.training import train as train_networks

__all__ = [
    "BandpassPCA",
    "GaborBank",
    "InputError",
    "load_image",
    "load_networks",
    "measure_image",
    "score_image",
    "train_cohort",
]

_EXPERTISE, _COST = defaults()["expertise"], defaults()["cost"]
Picture = str | Path | Image.Image | NDArray[Any]
# Training inputs, training labels, test inputs, test labels.
Split = tuple[ArrayLike, ArrayLike, ArrayLike, ArrayLike]


def _finite(values: ArrayLike, dimensions: int, wanted: str) -> NDArray[Any]:
    array = given.numbers(values, wanted)
    if array.ndim != dimensions:
        raise InputError(f"Expected {wanted}. Got the shape {array.shape}.")
    return array


def _depth(bits: int | None) -> decode.Depth:
    return decode.Depth(resolve({"cost": {"bit_depth": bits}}).cost.bit_depth, "bit_depth")


def load_image(
    path: str | Path, size: int = _EXPERTISE["image_size"], bit_depth: int | None = None
) -> NDArray[np.float32]:
    """A picture as the expertise model sees it: grey from 0 to 1, padded to a square."""
    size = resolve(
        {"expertise": {"image_size": size, "gabor": {"scales": 1, "grid": 1}}}
    ).expertise.image_size
    picture, name = given.picture(path, framing.enough(size), _depth(bit_depth))
    return framing.padded(*framing.grey_and_object(picture, None, name), size)


def load_networks(run: str | Path = ".") -> SavedNetworks:
    """Experiment 1's networks, from the folder of a run or from its networks.npz."""
    if not isinstance(run, str | PathLike):
        raise InputError(f"Expected the path of a run's folder, not {type(run).__name__}.")
    return SavedNetworks(Path(run).expanduser())


def _category(name: str, split: Split) -> Category:
    wanted = f"Give {name} as (train inputs, train labels, test inputs, test labels)."
    if not (isinstance(split, Sequence) and len(split) == 4):
        raise InputError(wanted)
    train, test = (
        _finite(part, 2, f"the inputs of {name} as image x feature") for part in split[::2]
    )
    try:
        known, asked = (np.asarray(part).astype(str) for part in split[1::2])
    except ValueError:
        raise InputError(wanted) from None
    if (known.shape, asked.shape, train.shape[1]) != ((len(train),), (len(test),), test.shape[1]):
        raise InputError(wanted)
    if not set(asked) <= set(known):
        raise InputError(f"{name} has a test label that no training image has.")
    if not (2 <= len(set(known)) <= limits.CLASSES and train.shape[1] <= limits.INPUTS):
        raise InputError(
            f"{name} needs 2 to {limits.CLASSES:,} classes, and at most {limits.INPUTS:,} inputs."
        )
    inputs, roles = np.r_[train, test], np.repeat(["train", "test"], [len(train), len(test)])
    return Category(
        name, inputs, np.r_[known, asked], roles, np.array([fingerprint(row) for row in inputs])
    )


def train_cohort(
    faces: Split,
    objects: Mapping[str, Split],
    hidden: Sequence[int],
    epochs: Sequence[int],
    seed: int = defaults()["seed"],
    **network: Any,
) -> pd.DataFrame:
    """Train one subject for each pair of `hidden` and `epochs`, and score each category.

    Further keywords override `expertise.network` in config.yaml.
    """
    config = resolve({"seed": seed, "expertise": {"network": network}})
    units, lengths = (
        _finite(own, 1, f"`{name}` as a number for each subject")
        for name, own in (("hidden", hidden), ("epochs", epochs))
    )
    whole = (
        np.isin(units, range(1, limits.HIDDEN_UNITS + 1)).all()
        and np.isin(lengths, range(limits.EPOCHS + 1)).all()
    )
    if not (
        isinstance(objects, Mapping)
        and objects
        and whole
        and len(units) == len(lengths) <= limits.SUBJECTS
    ):
        raise InputError(
            f"Give a mapping of at least one object category and, for each of up to "
            f"{limits.SUBJECTS:,} subjects, a whole number of hidden units from 1 to "
            f"{limits.HIDDEN_UNITS} and of epochs from 0 to {limits.EPOCHS}."
        )
    subjects = [
        {"subject": n, "hidden": int(h), "epochs": int(e)}
        for n, (h, e) in enumerate(zip(units, lengths, strict=True))
    ]
    categories = [_category(name, split) for name, split in objects.items()]
    first = _category("faces", faces)
    snapshots = train_networks(
        subjects, (config.seed, "network"), first, categories, config.expertise.network
    )
    return pd.DataFrame(score_subjects(snapshots, first, categories))


def _seen(image: Any, mask: Any, **settings: Any) -> tuple[NDArray[np.float32], str, Config]:
    config = resolve({"seed": settings.pop("seed", 0), "cost": settings})
    seeing = Seeing(**{name: getattr(config.cost, name) for name in Seeing.model_fields})
    enough = framing.enough(seeing.image_size) if mask is None else None
    picture, name = given.picture(image, enough, _depth(seeing.bit_depth))
    inside = None if mask is None else given.mask(mask)
    return planes(picture, inside, name, seeing)["seen"], name, config


def score_image(
    image: Picture,
    starts: int = _COST["starts"],
    seed: int = defaults()["seed"],
    size: int = _COST["image_size"],
    bit_depth: int | None = None,
    *,
    mask: Picture | None = None,
    channel: Channel = _COST["channel"],
    viewer: Mapping[str, float] | None = None,
    **model: Any,
) -> pd.DataFrame:
    """The PSNR of every start under each model and baseline, just as `cost.images` gives it.

    An array holds uint8, or floats from 0 to 1. Further keywords override `cost.model`.
    """
    seeing = {"image_size": size, "bit_depth": bit_depth, "channel": channel, "viewer": viewer}
    seen, name, config = _seen(image, mask, seed=seed, starts=starts, model=model, **seeing)
    with about(name):
        fits = fit_all(
            seen, config.cost.starts, (config.seed, fingerprint(seen)), config.cost.model
        )
        return pd.DataFrame(fit.row() for fit in fits)


def measure_image(
    image: Picture,
    size: int = _COST["image_size"],
    bit_depth: int | None = None,
    *,
    mask: Picture | None = None,
    channel: Channel = _COST["channel"],
    viewer: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """The standard measures of what the cost models would see."""
    seeing = {"image_size": size, "bit_depth": bit_depth, "channel": channel, "viewer": viewer}
    return measure(_seen(image, mask, **seeing)[0])
