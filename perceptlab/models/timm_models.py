"""Fetch a pretrained timm model into a folder, and open it from there, for either study."""

from collections.abc import Iterable
from contextlib import chdir
from pathlib import Path

import timm
import torch

from perceptlab.base.errors import InputError, suggest_nearest


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0]


def download(name: str, folder: Path, setting: str, other_names: Iterable[str] = ()) -> None:
    """Save a model of timm's, or one named hf-hub:<owner>/<model>, for use with no network.

    Errors name the `setting` that asked for the model. For a misspelt name they suggest timm's
    models, and the `other_names` that this setting accepts.
    """
    tagged_names = timm.list_pretrained()  # Such as resnet18.a1_in1k.
    architectures = {tagged.split(".")[0] for tagged in tagged_names}
    if not (name.startswith("hf-hub:") or name in tagged_names or name in architectures):
        raise InputError(
            f"{setting} is '{name}', which is neither a folder nor a pretrained "
            f"model of timm's. {suggest_nearest(name, [*other_names, *tagged_names])}"
        )
    try:
        model = timm.create_model(name, pretrained=True)
    except Exception as error:  # The hub's client has many kinds.
        raise InputError(
            f"The model '{name}' could not be downloaded: {_first_line(error)}\n"
            "Run the target `downloads` where there is a network, or set "
            f"{setting} to a folder with its config.json and model.safetensors."
        ) from None
    timm.models.save_for_hf(model, folder, safe_serialization=True)


def load(folder: Path) -> torch.nn.Module:
    """The model in a folder with timm's config.json and weights, in evaluation mode."""
    try:
        with chdir(folder):  # timm reads a path as an address, in which ? and # mean something.
            return timm.create_model("local-dir:.", pretrained=True).eval()
    except Exception as error:  # Each format of weights has errors of its own.
        raise InputError(
            f"The model in {folder} cannot be loaded: {_first_line(error)}\n"
            "It needs timm's config.json and whole weights. If it was downloaded, delete it."
        ) from None
