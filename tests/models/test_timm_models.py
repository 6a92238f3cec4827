"""Saving and opening timm models, with small random ones in place of the hub's."""

import json
from pathlib import Path
from unittest.mock import MagicMock, Mock

import numpy as np
import pytest

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.models.expertise.front_ends.settings import Pretrained
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise.weights import Weights
from perceptlab.planning.model_folders import ModelFolders

pytestmark = pytest.mark.xdist_group("timm")
NAME = "hf-hub:lab/model"


@pytest.fixture
def timm():
    return pytest.importorskip("timm")


@pytest.fixture
def publish(timm, tmp_path, monkeypatch):
    """Put a model on a mock hub, which like the real one has to write in its cache."""
    import torch
    from huggingface_hub import constants, get_token

    hub = tmp_path / "hub"

    def fetch(repo_id, filename, cache_dir=None, **options):
        get_token()
        Path(cache_dir or constants.HF_HUB_CACHE).mkdir(parents=True, exist_ok=True)
        return str(hub / filename)

    def publish_model(**model_args):
        torch.manual_seed(0)
        model = timm.create_model("test_resnet", **model_args).eval()
        timm.models.save_for_hf(model, hub, model_args=model_args, safe_serialization=True)
        return model

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "cache/token"))
    monkeypatch.setattr("timm.models._hub.hf_hub_download", fetch)
    return publish_model


def downloaded_layer(folder):
    from perceptlab.models.expertise.front_ends.pretrained import Layer
    from perceptlab.models.timm_models import download

    download(NAME, folder, "expertise.front_end.model")
    return Layer(
        Pretrained(folder=folder, checksum="", layer=None, most_values=4096, side=0, method="")
    )


@pytest.mark.parametrize(("channels", "mode"), [(3, "RGB"), (1, "L")])
def test_a_saved_model_gives_the_published_one_s_features(timm, publish, tmp_path, channels, mode):
    import torch
    from PIL import Image

    model = publish(act_layer="gelu", in_chans=channels)
    images = np.random.default_rng(0).integers(0, 256, (1, 168, 168, 3), np.uint8)
    features = downloaded_layer(tmp_path / "model")(images)

    saved = json.loads((tmp_path / "model/config.json").read_text())
    assert saved["model_args"]["act_layer"] == "gelu"
    data_config = timm.data.resolve_model_data_config(model)
    data_config |= {"mean": [0.5] * channels, "std": [0.5] * channels}
    prepare = timm.data.create_transform(**data_config)
    batch = prepare(Image.fromarray(images[0]).convert(mode))[None]
    with torch.no_grad():
        expected = model.forward_head(model.forward_features(batch), pre_logits=True)
    np.testing.assert_allclose(features[:, 0], expected, atol=1e-5)


def test_a_model_of_four_channels_is_refused(publish, tmp_path):
    publish(in_chans=4)
    with pytest.raises(InputError, match="takes 4 channels"):
        downloaded_layer(tmp_path / "model")


def test_a_read_only_cache_is_no_obstacle(publish, tmp_path, monkeypatch):
    publish()
    (tmp_path / "cache").touch()
    monkeypatch.setenv("HF_XET_CACHE", "")
    downloaded_layer(tmp_path / "downloads/model")
    assert [path.name for path in (tmp_path / "downloads").iterdir()] == ["model"]


@pytest.mark.usefixtures("publish")
def test_a_gated_model_says_to_log_in(tmp_path, monkeypatch):
    from huggingface_hub.errors import GatedRepoError

    refusal = GatedRepoError("401", response=Mock(headers={}))
    monkeypatch.setattr("timm.models._hub.hf_hub_download", Mock(side_effect=refusal))
    with pytest.raises(InputError, match="hf auth login"):
        downloaded_layer(tmp_path / "model")


@pytest.mark.usefixtures("publish")
def test_an_old_timm_saves_nothing(timm, tmp_path, monkeypatch):
    monkeypatch.setattr(timm, "__version__", "1.0.27")
    with pytest.raises(InputError, match="upgrade timm"):
        downloaded_layer(tmp_path / "model")


@pytest.mark.parametrize(("name", "is_reused"), [(NAME, False), ("resnet18", True)])
def test_an_earlier_release_s_download_is_reused_only_if_it_lost_nothing(
    name, is_reused, monkeypatch
):
    monkeypatch.setattr("perceptlab.planning.downloaded.PlannedJob", Mock())
    config = resolve({"expertise": {"front_end": {"model": name}}})
    case = Case(MagicMock(conda=True, jobs={}), config)
    folder = Weights(ModelFolders("{key}", Mock())).download(case)
    assert (folder == digest(name)) == is_reused
