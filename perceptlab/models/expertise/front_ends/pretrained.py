"""Any layer of a pretrained timm model, as a front end."""

import numpy as np
import torch
from numpy.typing import NDArray

from perceptlab.base.errors import InputError, suggest_nearest
from perceptlab.io.datasets.pooling import pool
from perceptlab.models import timm_models
from perceptlab.models.expertise.front_ends.settings import Pretrained

_IMAGES_AT_ONCE = 4  # More images' activations would not stay in the processor's cache.
_WHITE_RATIO = 65535 // 255  # 16-bit white over 8-bit white.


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
        self._prepare = timm_models.Preparation(self._model, "expertise.front_end.model")
        self._model.to(memory_format=torch.channels_last)
        if settings.layer:
            _find_layer(self._model, settings.layer).register_forward_hook(_stop_forward_pass)

    def _batch(self, images: NDArray[np.unsignedinteger]) -> torch.Tensor:
        batch = torch.stack([self._prepare(image) for image in images])
        return batch.contiguous(memory_format=torch.channels_last)

    def _activations(self, batch: torch.Tensor) -> torch.Tensor:
        if not self._settings.layer:
            return timm_models.last_features(self._model, batch)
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
