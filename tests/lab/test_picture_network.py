"""A pretrained network's measures. The real one needs the extra `networks`, and the model's hub."""

import numpy as np
import pytest
import skimage
from PIL import Image

pytestmark = pytest.mark.xdist_group("timm")
PHOTO = skimage.data.coffee()


def gini_from_lorenz_curve(values):
    shares = np.cumsum([0, *np.sort(values.astype(float), axis=None)]) / values.sum(dtype=float)
    return 1 - 2 * np.trapezoid(shares, dx=1 / values.size)


@pytest.mark.deployment
def test_the_measures_are_those_of_a_plain_timm_loop(tmp_path):
    import timm
    import torch
    from torchvision.transforms.functional import normalize, to_tensor

    from perceptlab.lab.preference.pictures.network import Network
    from perceptlab.models.timm_models import download

    model = timm.create_model("resnet18.a1_in1k", pretrained=True, num_classes=0).eval()
    layers = []
    for module in model.modules():
        if isinstance(module, torch.nn.ReLU):
            module.register_forward_hook(lambda _, __, output: layers.append(output.numpy().copy()))
    square = to_tensor(Image.fromarray(PHOTO).resize((224, 224), Image.Resampling.BICUBIC))
    with torch.no_grad():
        features = model(normalize(square, (0.485, 0.456, 0.406), (0.229, 0.224, 0.225))[None])

    download("resnet18.a1_in1k", tmp_path / "model", "cost.network")
    network = Network(tmp_path / "model")
    network(255 - PHOTO)  # One picture must leave nothing behind for the next.
    measured = network(PHOTO)
    assert len(layers) == 17
    expected = [gini_from_lorenz_curve(layer) for layer in layers]
    np.testing.assert_allclose(measured["sparsity"], expected, atol=1e-5)
    np.testing.assert_allclose(measured["embedding"], features[0], atol=1e-4)


def test_a_transformer_has_a_sparsity_for_each_block(tmp_path):
    timm = pytest.importorskip("timm")
    from perceptlab.lab.preference.pictures.network import Network

    model = timm.create_model("test_vit")
    timm.models.save_for_hf(model, tmp_path, safe_serialization=True)
    sparsity = Network(tmp_path)(PHOTO)["sparsity"]
    assert len(sparsity) == len(model.blocks)
    assert ((sparsity > 0) & (sparsity < 1)).all()
