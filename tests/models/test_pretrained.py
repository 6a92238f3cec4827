"""A real timm model as the front end. These need the extra `networks`, and the model's hub."""

import shutil

import numpy as np
import pandas as pd
import pytest
import skimage
from PIL import Image
from support import TINY, configure, snakemake

from perceptlab import api
from perceptlab.base.digests import sha256
from perceptlab.base.errors import InputError
from perceptlab.models.expertise.front_ends.settings import Pretrained

pytestmark = [pytest.mark.deployment, pytest.mark.xdist_group("pretrained")]
MODEL, NETWORKS = "resnet18.a1_in1k", "results/expertise/networks.npz"
DEEP = {
    "datasets": {"faces": {"path": "a"}, "cars": {"path": "b"}},
    "expertise": {"front_end": {"model": MODEL}, "sample": {"images": 4}},
}


@pytest.fixture(scope="module")
def deep(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("deep"), np.random.default_rng(0)
    for name, label, number in np.ndindex(2, 2, 4):
        photo = getattr(
            skimage.data, [["astronaut", "coffee"], ["chelsea", "rocket"]][name][label]
        )()
        top, left = random.integers(0, 30), number * 40
        (place := folder / "ab"[name] / str(label)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(photo[top : top + 260, left : left + 260]).save(place / f"{number}.png")
    configure(folder, TINY, DEEP)
    (folder / NETWORKS).parent.mkdir(parents=True)
    (folder / NETWORKS).write_text("An older result, which the wait for the model must not keep.")
    assert "Run the target `downloads`" in snakemake(folder, NETWORKS, fails=True)
    (folder / NETWORKS).unlink()
    snakemake(folder, NETWORKS)
    return folder


def by_timm(files, **options):
    import timm
    import torch

    model = timm.create_model(MODEL, pretrained=True, **options).eval()
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    with torch.no_grad():
        return model(torch.stack([prepare(Image.open(file)) for file in files]))


def layer(deep, name, most=4096):
    from perceptlab.models.expertise.front_ends.pretrained import Layer

    (folder,) = deep.glob("downloads/models/*/model")
    return Layer(
        Pretrained(folder=folder, checksum="", layer=name, most_values=most, side=0, method="")
    )


def test_the_workflow_s_features_are_timm_s_own(deep):
    (file,) = deep.glob("work/expertise/pretrained/faces/original/*/vectors.npy")
    expected = by_timm(sorted(deep.glob("a/*/*")), num_classes=0)
    np.testing.assert_allclose(np.load(file)[:, 0], expected, atol=1e-4)


def test_an_inner_layer_is_timm_s_feature_map_on_a_coarser_grid(deep):
    files = sorted(deep.glob("b/*/*"))[:5]
    (maps,) = by_timm(files, features_only=True, out_indices=[3])
    found = layer(deep, "layer3", 1100)(np.array([np.asarray(Image.open(file)) for file in files]))
    expected = maps.numpy().reshape(5, 256, 2, 7, 2, 7).mean(axis=(3, 5))
    np.testing.assert_allclose(found.reshape(expected.shape), expected, atol=1e-4)


def test_a_bad_name_lists_the_near_ones(deep):
    from perceptlab.models.expertise.front_ends.pretrained import download

    with pytest.raises(InputError, match=r"nearest are: layer3, layer3\.[01]"):
        layer(deep, "layer_3")
    with pytest.raises(InputError, match=f"nearest are: {MODEL}, resnet"):
        download("resnet18.a1_in1", deep / "nothing")


def test_a_local_folder_works_offline_and_a_test_image_changes_nothing_fitted(
    deep, tmp_path, monkeypatch
):
    again = shutil.copytree(deep, tmp_path / "again")
    shutil.move(*again.glob("downloads/models/*/model"), again / "my #1 model")
    configure(again, TINY, DEEP, {"expertise": {"front_end": {"model": "my #1 model"}}})
    roles = np.load(*deep.glob("work/expertise/pca/faces/*/category.npz"))["roles"]
    tested = sorted(again.glob("a/*/*"))[list(roles).index("test")]
    Image.open(tested).rotate(90).save(tested)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "rule train" in snakemake(again, NETWORKS)
    records = "".join(file.read_text() for file in again.glob("work/records/*/*/inputs.csv"))
    assert f"model/model.safetensors,{sha256(again / 'my #1 model/model.safetensors')}" in records
    pictures = sorted(deep.glob("b/*/*"))
    before, after = (api.load_networks(run).respond(pictures, "cars") for run in (deep, again))
    pd.testing.assert_frame_equal(before, after, check_exact=True)
    assert (before["response_within_category"] == np.tile(list("00001111"), 64)).mean() > 0.7
