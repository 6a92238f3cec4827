"""Any layer of a pretrained timm model, as a front end."""

from pathlib import Path

import numpy as np
import timm
import torch
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError, suggest_nearest
from perceptlab.io.datasets.pooling import pool
from perceptlab.models import timm_models
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import Pretrained

_IMAGES_AT_ONCE = 4  # More images' activations would not stay in the processor's cache.
_WHITE_RATIO = 65535 // 255  # 16-bit white over 8-bit white.
_PICTURE_MODES = {1: "L", 3: "RGB"}  # by a model's number of input channels


def download(name: str, folder: Path) -> None:
    """Fetch the front end's model. An unknown name may be a slip for a built-in front end."""
    timm_models.download(name, folder, "expertise.front_end.model", other_names=FRONT_ENDS)


def _find_layer(model: torch.nn.Module, name: str) -> torch.nn.Module:
    layers = dict(model.named_modules())
    del layers[""]  # The model itself.
    if name not in layers:
        top_layers = ", ".join(dict(model.named_children()))
        raise InputError(
            f"expertise.front_end.layer is '{name}', which this model lacks. "
            f"{suggest_nearest(name, layers)} Its top layers are: {top_layers}."
        )
    return layers[name]


def _picture_mode(channels: int) -> str:
    if channels not in _PICTURE_MODES:
        raise InputError(
            f"expertise.front_end.model takes {channels} channels. Choose a model for grey or "
            "colour pictures, with 1 or 3."
        )
    return _PICTURE_MODES[channels]


class _LayerReached(Exception):
    """Ends the forward pass at the wanted layer, and carries that layer's activations out."""

    def __init__(self, activations: torch.Tensor) -> None:
        self.activations = activations


def _stop_forward_pass(module: torch.nn.Module, inputs: object, output: torch.Tensor) -> None:
    raise _LayerReached(output[0] if isinstance(output, tuple | list) else output)


class Layer:
    """From square pictures, in colour or of 16-bit grey, to image x 1 x value."""

    def __init__(self, settings: Pretrained) -> None:
        self._settings = settings
        self._model = timm_models.load(settings.folder)
        data_config = timm.data.resolve_model_data_config(self._model)
        self._mode = _picture_mode(data_config["input_size"][0])
        if self._mode == "L":  # A grey model may keep the statistics of its colour original.
            for statistic in ("mean", "std"):
                data_config[statistic] = [np.mean(data_config[statistic])]
        self._prepare = timm.data.create_transform(**data_config)
        self._model.to(memory_format=torch.channels_last)
        if settings.layer:
            _find_layer(self._model, settings.layer).register_forward_hook(_stop_forward_pass)

    def _batch(self, images: NDArray[np.unsignedinteger]) -> torch.Tensor:
        pictures = [Image.fromarray(image).convert(self._mode) for image in images]
        batch = torch.stack([self._prepare(picture) for picture in pictures])
        return batch.contiguous(memory_format=torch.channels_last)

    def _activations(self, batch: torch.Tensor) -> torch.Tensor:
        if not self._settings.layer:
            return self._model.forward_head(self._model.forward_features(batch), pre_logits=True)
        try:
            self._model(batch)
        except _LayerReached as reached:
            return reached.activations
        raise InputError(
            f"The layer '{self._settings.layer}' only holds others, or is never run. Set "
            "expertise.front_end.layer to one inside it."
        )

    def __call__(self, images: NDArray[np.unsignedinteger]) -> NDArray[np.float32]:
        is_grey = images.ndim != 4
        if is_grey:
            images = (images / _WHITE_RATIO).round().astype(np.uint8)
        rows = []
        with torch.inference_mode():
            for start in range(0, len(images), _IMAGES_AT_ONCE):
                batch = self._batch(images[start : start + _IMAGES_AT_ONCE])
                activations = self._activations(batch).numpy()
                rows.append(pool(activations, len(batch), self._settings.most_values))
        return np.concatenate(rows)[:, None]
