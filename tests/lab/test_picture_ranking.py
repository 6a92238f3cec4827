"""Which mixes of sizes can be ranked, and the interval of a single start."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.io.tables import frames
from perceptlab.lab.preference.pictures.analysis import _rank
from perceptlab.lab.preference.pictures.decoding import decode_batch
from perceptlab.lab.preference.pictures.sizes import refuse_mixed_sizes


def check_sizes(sides, image_size=100, blank=None):
    def read_file(name):
        side = int(name)
        levels = 1 if side == blank else 256
        file = io.BytesIO()
        pixels = np.random.default_rng(0).integers(0, levels, (side, side), np.uint8)
        Image.fromarray(pixels).save(file, "png")
        return file.getvalue()

    batch = {str(side): (str(side), "") for side in sides}
    seeing = resolve({"cost": {"image_size": image_size}}).seeing
    rows = [
        {"sha256": about["name"], "contrast": planes["seen"].std(), **about["size"]}
        for about, planes in decode_batch(batch, read_file, seeing)
    ]
    stored = frames.read(io.BytesIO(pd.DataFrame(rows).to_csv(index=False).encode()))
    refuse_mixed_sizes(stored, {name: name for name in batch}, blank_below=1)


@pytest.mark.parametrize("sides", [(48, 300), (99, 100), (48, 64)])
def test_a_mix_of_sizes_names_a_size_that_does(sides):
    with pytest.raises(InputError, match=f"cheap: {sides[0]}. Set cost.image_size to {sides[0]},"):
        check_sizes(sides)
    check_sizes(sides, image_size=sides[0])


@pytest.mark.parametrize(("sides", "blank"), [((48, 49), None), ((100, 400), None), ((9, 200), 9)])
def test_pictures_that_are_treated_alike_pass(sides, blank):
    check_sizes(sides, blank=blank)


def test_one_start_has_no_interval():
    means = pd.DataFrame({"model": ["febam", "ica"], "starts": [4, 1], "sd": [1.0, 0.0]})
    means = means.assign(image="rose", sha256="0", psnr=30.0, variance_rebuilt=0.9)
    several, one = _rank(means, 0.95).itertuples()
    assert several.high == pytest.approx(30 + 3.182 / 2, abs=1e-3)
    assert np.isnan([one.sd, one.low, one.high]).all()
    assert "cost.starts" in one.note
