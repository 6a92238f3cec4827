"""Networks that learnt a set with masks must be given masks."""

from pathlib import Path

import numpy as np
import pytest

from perceptlab import api
from perceptlab.base.errors import InputError
from perceptlab.io import arrays

RELEASED = Path(__file__).parents[1] / "released"


@pytest.mark.parametrize("method", ["respond", "hidden"])
def test_a_set_that_was_learnt_with_masks_needs_them(tmp_path, method):
    groups = list(arrays.load(RELEASED / "0.2.0-networks.npz"))
    header, _ = groups[0]
    header["datasets"]["cars"]["masked"] = True
    arrays.save(tmp_path / "networks.npz", groups)
    show = getattr(api.load_networks(tmp_path), method)
    pictures = np.random.default_rng(0).random((2, 64, 64))
    mask = np.pad(np.ones((32, 32)), 16)

    for masks in (None, [mask, None]):
        with pytest.raises(InputError, match="'cars' was learnt with masks"):
            show(pictures, "cars", masks=masks)
    assert len(show(pictures, "cars", masks=[mask, mask]))
    assert len(show(pictures, "faces", learnt="cars"))
