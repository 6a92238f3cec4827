"""What a pretrained network makes of a picture: each layer's sparsity, and its last features."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.models import timm_models

# How the names of ReLU and its smooth relatives end, in lower case. PyTorch and timm have several
# classes for each, with no base in common. "elu" also covers ReLU, PReLU and GELU.
_RECTIFIER_ENDINGS = ("elu", "relu6", "gelutanh", "silu", "swish", "swishme", "mish", "mishme")


def gini(activations: NDArray[np.floating]) -> float:
    """The Gini index of the activations' positive parts: 0 if all are alike, near 1 if one has all.

    It is the measure of sparsity of Dibot et al. (2023).
    """
    ascending = np.sort(activations.clip(0), axis=None).astype(float)
    total = ascending.sum()
    if total == 0:
        return 0
    count = ascending.size
    weights = np.arange(1 - count, count, 2)
    return float((weights * ascending).sum() / (count * total))


class Network:
    """From a picture's 8-bit pixels to its `sparsity` in each rectified layer, and `embedding`."""

    def __init__(self, folder: Path) -> None:
        self._model = timm_models.load(folder)
        self._prepare = timm_models.Preparation(self._model, "cost.network", whole=True)
        self._sparsities: list[float] = []  # of the current picture, in the order of the layers
        for module in self._model.modules():
            if type(module).__name__.lower().endswith(_RECTIFIER_ENDINGS):
                module.register_forward_hook(self._note_sparsity)

    def _note_sparsity(self, module: torch.nn.Module, inputs: object, output: torch.Tensor) -> None:
        self._sparsities.append(gini(output.numpy()))

    def __call__(self, pixels: NDArray[np.uint8]) -> dict[str, NDArray[np.floating]]:
        self._sparsities.clear()
        with torch.inference_mode():
            # Each picture goes alone, so that its numbers do not depend on its batch.
            features = timm_models.last_features(self._model, self._prepare(pixels)[None])
        if not self._sparsities:
            raise InputError(
                "cost.network has no layer of ReLUs, GELUs or the like, so it has no sparsity. "
                "Choose another model, such as resnet18.a1_in1k."
            )
        return {"sparsity": np.array(self._sparsities), "embedding": features.numpy().ravel()}
