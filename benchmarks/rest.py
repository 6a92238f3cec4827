"""Everything around the models: decoding, tables, stimuli, imports and compiling."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import skimage
from PIL import Image

from benchmarks.timing import best_of, show
from perceptlab import api
from perceptlab.cost.patterns import stimuli
from perceptlab.images import framing
from perceptlab.images.decode import Depth
from perceptlab.images.settings import Source
from perceptlab.planning.config import resolve
from perceptlab.tables.features import read_features


def _with_scikit_image(file: Path) -> object:
    green = np.asarray(Image.open(file))[:, 1000:5000, 1]
    return skimage.transform.resize(green, (100, 100), anti_aliasing=True)


def _fresh_python(code: str, cache: Path) -> None:
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    subprocess.run([sys.executable, "-c", code], check=True, env=environment)


def run(folder: Path) -> None:
    photograph = Image.fromarray(skimage.data.coffee()).resize((6000, 4000))
    for ending in ("jpg", "png"):
        photograph.save(file := folder / f"large.{ending}")
        ours = best_of(partial(framing.read_green, file, 100, Depth(None, None)))[0]
        peer = best_of(partial(_with_scikit_image, file), 1)[0]
        show(
            f"reading a 24-megapixel {ending}",
            f"{ours * 1000:.0f} ms; {peer / ours:.0f}x Pillow with scikit-image's resize",
        )

    values = np.c_[np.arange(1000) % 10, np.random.default_rng(0).normal(size=(1000, 2048))]
    header = ",".join(["label", *(f"f{i}" for i in range(2048))])
    np.savetxt(table := folder / "codes.csv", values, "%.6g", ",", header=header, comments="")
    source = Source(kind="features", place=str(table))
    show(
        "reading 1,000 rows of 2,048 features",
        f"{best_of(lambda: read_features(source), 1)[0]:.1f} s",
    )

    geometry, random = resolve().cost.stimuli.symmetry, np.random.default_rng(0)
    seconds = best_of(lambda: stimuli.symmetry("4axis", "high", 400, geometry, random))[0]
    show("drawing one stimulus", f"{seconds * 1000:.0f} ms")
    show(
        "`score_image`, 300 starts",
        f"{best_of(lambda: api.score_image(skimage.data.coffee()))[0]:.2f} s",
    )

    importing = "from perceptlab import api; import numpy as np"
    scoring = f"{importing}; api.score_image(np.random.default_rng(0).random((100, 100)), 1)"
    show(
        "importing `perceptlab.api`",
        f"{best_of(partial(_fresh_python, importing, folder))[0]:.1f} s",
    )
    caches = (folder / f"empty{n}" for n in range(2))
    cold = best_of(lambda: _fresh_python(scoring, next(caches)), 1)[0]
    warm = best_of(partial(_fresh_python, scoring, folder / "empty0"))[0]
    show(
        "that and a first `score_image`",
        f"{cold:.1f} s with compiling, {warm:.1f} s from the cache",
    )
