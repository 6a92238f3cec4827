"""Fetch a pretrained timm model into a folder, and open it from there, for either study."""

import os
from collections.abc import Iterable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import timm
import torch
from huggingface_hub import constants as hub_settings
from huggingface_hub.errors import GatedRepoError
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base import caches
from perceptlab.base.errors import InputError, suggest_nearest

_OLDEST_TIMM = (1, 1)  # Earlier ones save a model without its model_args, such as act_layer.
_PICTURE_MODES = {1: "L", 3: "RGB"}  # by a model's number of input channels


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _refuse_old_timm() -> None:
    release = tuple(int(number) for number in timm.__version__.split(".")[:2])
    if release < _OLDEST_TIMM:
        raise InputError(
            f"timm {timm.__version__} leaves out some of a model's settings when it saves it. "
            "Run: pip install --upgrade timm"
        )


def _fetch(name: str, scratch_parent: Path) -> torch.nn.Module:
    """A read-only cache still serves the models that it has. Others come by way of a new one."""
    try:
        return timm.create_model(name, pretrained=True)
    except (OSError, RuntimeError):
        if caches.can_write_in(Path(hub_settings.HF_HUB_CACHE)):
            raise
    scratch_parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".hub-", dir=scratch_parent) as cache:
        os.environ["HF_XET_CACHE"] = cache  # The hub's transfers have a cache of their own.
        if not os.access(hub_settings.HF_TOKEN_PATH, os.R_OK):
            # The hub forgives a missing login, but not a home that cannot be entered.
            hub_settings.HF_TOKEN_PATH = str(Path(cache, "token"))
        return timm.create_model(name, pretrained=True, cache_dir=cache)


def download(name: str, folder: Path, setting: str, other_names: Iterable[str] = ()) -> None:
    """Save a model of timm's, or one named hf-hub:<owner>/<model>, for use with no network.

    Errors name the `setting` that asked for the model. For a misspelt name they suggest timm's
    models, and the `other_names` that this setting accepts.
    """
    _refuse_old_timm()
    tagged_names = timm.list_pretrained()  # Such as resnet18.a1_in1k.
    architectures = {tagged.split(".")[0] for tagged in tagged_names}
    if not (name.startswith("hf-hub:") or name in tagged_names or name in architectures):
        raise InputError(
            f"{setting} is '{name}', which is neither a folder nor a pretrained "
            f"model of timm's. {suggest_nearest(name, [*other_names, *tagged_names])}"
        )
    try:
        model = _fetch(name, folder.parent)
    except GatedRepoError:
        raise InputError(
            f"The model '{name}' is gated. Accept its terms on its page at huggingface.co, then "
            "log in with `hf auth login` or set HF_TOKEN."
        ) from None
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


class Preparation:
    """From a picture's pixels to a model's input. Errors name the `setting` that chose the model.

    timm crops a picture's middle. If it is to be `whole`, it is squeezed to the input's shape.
    """

    def __init__(self, model: torch.nn.Module, setting: str, whole: bool = False) -> None:
        data_config = timm.data.resolve_model_data_config(model)
        channels = data_config["input_size"][0]
        if channels not in _PICTURE_MODES:
            raise InputError(
                f"{setting} takes {channels} channels. Choose a model for grey or colour "
                "pictures, with 1 or 3."
            )
        self._mode = _PICTURE_MODES[channels]
        if self._mode == "L":  # A grey model may keep the statistics of its colour original.
            for statistic in ("mean", "std"):
                data_config[statistic] = [np.mean(data_config[statistic])]
        if whole:
            data_config |= {"crop_pct": 1.0, "crop_mode": "squash"}
        self._transform = timm.data.create_transform(**data_config)

    def __call__(self, pixels: NDArray[np.unsignedinteger]) -> torch.Tensor:
        return self._transform(Image.fromarray(pixels).convert(self._mode))


def last_features(model: torch.nn.Module, batch: torch.Tensor) -> torch.Tensor:
    """What the model's classifier would be given."""
    return model.forward_head(model.forward_features(batch), pre_logits=True)
