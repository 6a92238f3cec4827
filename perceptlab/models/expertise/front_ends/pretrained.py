"""Any layer of a pretrained timm model."""

import math
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError, nearest
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import Pretrained

_AT_ONCE = 4  # More images' activations would not stay in the processor's cache.


def download(name: str, folder: Path) -> None:
    """Save a model of timm's, or one named hf-hub:<owner>/<model>, for use with no network."""
    known = timm.list_pretrained()
    if not (name.startswith("hf-hub:") or name in {*known, *(n.split(".")[0] for n in known)}):
        raise InputError(
            f"expertise.front_end.model is '{name}', which is neither a folder nor a pretrained "
            f"model of timm's. {nearest(name, [*FRONT_ENDS, *known])}"
        )
    try:
        model = timm.create_model(name, pretrained=True)
    except Exception as error:  # The hub's client has many kinds.
        raise InputError(
            f"The model '{name}' could not be downloaded: {str(error).splitlines()[0]}\n"
            "Run the target `downloads` where there is a network, or set "
            "expertise.front_end.model to a folder with its config.json and model.safetensors."
        ) from None
    timm.models.save_for_hf(model, folder, safe_serialization=True)


def _load(folder: Path) -> Any:
    try:
        with chdir(folder):  # timm reads a path as an address, in which ? and # mean something.
            return timm.create_model("local-dir:.", pretrained=True).eval()
    except Exception as error:  # Each format of weights has errors of its own.
        raise InputError(
            f"The model in {folder} cannot be loaded: {str(error).splitlines()[0]}\n"
            "It needs timm's config.json and whole weights. If it was downloaded, delete it."
        ) from None


def _pooled(values: Any, images: int, most: int) -> Any:
    """A layer's activations as a row for each image, with its maps on a coarser grid."""
    if values.ndim <= 2:
        return values.reshape(images, -1)
    summary = []
    if values.ndim == 3 and len(values) == images:  # A few tokens for the whole, then a square.
        side = math.isqrt(values.shape[1])
        summary, values = [values[:, : -(side**2)]], values[:, -(side**2) :]
        values = values.unflatten(1, (side, side)).movedim(3, 1)
    elif values.ndim != 4 or len(values) != images:  # Windows of attention have no one grid.
        return values.reshape(images, -1, values.shape[-1]).mean(1)
    elif values.shape[1] == values.shape[2] != values.shape[3]:
        values = values.movedim(3, 1)
    room = most - sum(own[0].numel() for own in summary)
    grid = max(math.isqrt(max(room, 0) // values.shape[1]), 1)
    maps = torch.nn.functional.adaptive_avg_pool2d(values, [min(grid, n) for n in values.shape[2:]])
    return torch.cat([own.flatten(1) for own in (*summary, maps)], 1)


class _Reached(Exception):
    """Ends the forward pass at the wanted layer."""


class Layer:
    """From square pictures, in colour or of 16-bit grey, to image x 1 x value."""

    def __init__(self, settings: Pretrained) -> None:
        self._settings, self._model = settings, _load(settings.folder)
        self._prepare = timm.data.create_transform(
            **timm.data.resolve_model_data_config(self._model)
        )
        self._model.to(memory_format=torch.channels_last)
        if settings.layer:
            layers = dict(list(self._model.named_modules())[1:])
            if settings.layer not in layers:
                raise InputError(
                    f"expertise.front_end.layer is '{settings.layer}', which this model lacks. "
                    f"{nearest(settings.layer, layers)} Its top layers are: "
                    f"{', '.join(dict(self._model.named_children()))}."
                )
            layers[settings.layer].register_forward_hook(self._stop)

    def _stop(self, module: object, given: object, output: Any) -> None:
        self._caught = output[0] if isinstance(output, tuple | list) else output
        raise _Reached

    def _activations(self, batch: Any) -> Any:
        if not self._settings.layer:
            return self._model.forward_head(self._model.forward_features(batch), pre_logits=True)
        with suppress(_Reached):
            self._model(batch)
            raise InputError(
                f"The layer '{self._settings.layer}' only holds others, or is never run. Set "
                "expertise.front_end.layer to one inside it."
            )
        return self._caught

    def __call__(self, images: NDArray[Any]) -> NDArray[np.float32]:
        images = images if images.ndim == 4 else (images / 257).round().astype(np.uint8)
        rows = []
        with torch.inference_mode():
            for start in range(0, len(images), _AT_ONCE):
                pictures = map(Image.fromarray, images[start : start + _AT_ONCE])
                batch = torch.stack([self._prepare(own.convert("RGB")) for own in pictures])
                found = self._activations(batch.contiguous(memory_format=torch.channels_last))
                rows.append(_pooled(found, len(batch), self._settings.most_values).numpy())
        return np.concatenate(rows)[:, None]
