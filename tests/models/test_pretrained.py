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
MODEL = "resnet18.a1_in1k"
NETWORKS = "results/expertise/networks.npz"
SETTINGS = {
    "datasets": {"faces": {"path": "a"}, "cars": {"path": "b"}},
    "expertise": {"front_end": {"model": MODEL}, "sample": {"images": 4}},
}
# For each data set's folder, the photograph that each of its classes is cut from.
PHOTOGRAPHS = {"a": ["astronaut", "coffee"], "b": ["chelsea", "rocket"]}


def only_match(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def write_crops(folder, photograph, random):
    folder.mkdir(parents=True)
    for number in range(4):
        top = random.integers(0, 30)
        left = number * 40
        crop = photograph[top : top + 260, left : left + 260]
        Image.fromarray(crop).save(folder / f"{number}.png")


@pytest.fixture(scope="module")
def pretrained_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pretrained")
    random = np.random.default_rng(0)
    for data_set, names in PHOTOGRAPHS.items():
        for label, name in enumerate(names):
            write_crops(folder / data_set / str(label), getattr(skimage.data, name)(), random)
    configure(folder, TINY, SETTINGS)

    networks = folder / NETWORKS
    networks.parent.mkdir(parents=True)
    networks.write_text("An older result, which the wait for the model must not keep.")
    assert "Run the target `downloads`" in snakemake(folder, NETWORKS, fails=True)
    networks.unlink()
    snakemake(folder, NETWORKS)
    return folder


def run_timm(files, **options):
    import timm
    import torch

    model = timm.create_model(MODEL, pretrained=True, **options).eval()
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    with torch.no_grad():
        return model(torch.stack([prepare(Image.open(file)) for file in files]))


def open_layer(run, name, most_values=4096):
    from perceptlab.models.expertise.front_ends.pretrained import Layer

    folder = only_match(run, "downloads/models/*/model")
    settings = Pretrained(
        folder=folder, checksum="", layer=name, most_values=most_values, side=0, method=""
    )
    return Layer(settings)


def test_the_workflow_s_features_are_timm_s_own(pretrained_run):
    file = only_match(pretrained_run, "work/expertise/pretrained/faces/original/*/vectors.npy")
    expected = run_timm(sorted(pretrained_run.glob("a/*/*")), num_classes=0)
    np.testing.assert_allclose(np.load(file)[:, 0], expected, atol=1e-4)


def test_an_inner_layer_is_timm_s_feature_map_on_a_coarser_grid(pretrained_run):
    files = sorted(pretrained_run.glob("b/*/*"))[:5]
    (maps,) = run_timm(files, features_only=True, out_indices=[3])
    expected = maps.numpy().reshape(5, 256, 2, 7, 2, 7).mean(axis=(3, 5))

    layer = open_layer(pretrained_run, "layer3", most_values=1100)
    features = layer(np.array([np.asarray(Image.open(file)) for file in files]))

    np.testing.assert_allclose(features.reshape(expected.shape), expected, atol=1e-4)


def test_a_bad_name_lists_the_near_ones(pretrained_run):
    from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
    from perceptlab.models.timm_models import download

    with pytest.raises(InputError, match=r"nearest are: layer3, layer3\.[01]"):
        open_layer(pretrained_run, "layer_3")
    with pytest.raises(InputError, match=f"nearest are: {MODEL}, resnet"):
        download(
            "resnet18.a1_in1", pretrained_run / "nothing", "expertise.front_end.model", FRONT_ENDS
        )


def test_a_local_folder_works_offline_and_a_test_image_changes_nothing_fitted(
    pretrained_run, tmp_path, monkeypatch
):
    offline_run = shutil.copytree(pretrained_run, tmp_path / "offline")
    model = offline_run / "my #1 model"
    shutil.move(only_match(offline_run, "downloads/models/*/model"), model)
    configure(offline_run, TINY, SETTINGS, {"expertise": {"front_end": {"model": model.name}}})
    roles = np.load(only_match(pretrained_run, "work/expertise/pca/faces/*/category.npz"))["roles"]
    test_image = sorted(offline_run.glob("a/*/*"))[list(roles).index("test")]
    Image.open(test_image).rotate(90).save(test_image)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")

    assert "rule train" in snakemake(offline_run, NETWORKS)

    records = "".join(file.read_text() for file in offline_run.glob("work/records/*/*/inputs.csv"))
    assert f"model/model.safetensors,{sha256(model / 'model.safetensors')}" in records
    pictures = sorted(pretrained_run.glob("b/*/*"))
    before = api.load_networks(pretrained_run).respond(pictures, "cars")
    after = api.load_networks(offline_run).respond(pictures, "cars")
    pd.testing.assert_frame_equal(before, after, check_exact=True)
    labels = np.tile(list("00001111"), 64)
    assert (before["response_within_category"] == labels).mean() > 0.7
