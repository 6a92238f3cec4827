"""Everything around the two models: pretrained front ends, measures, tables and intervals."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import skimage
from PIL import Image

from benchmarks.timing import best_of, compare, show
from perceptlab import api
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.features import read_features
from perceptlab.io.datasets.settings import Source
from perceptlab.lab.preference.behaviour import choices
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.naming import Pictures
from perceptlab.lab.preference.pictures.measures import MEASURES
from perceptlab.models.cost.models import BASELINES, MODELS
from perceptlab.models.expertise.front_ends.settings import Pretrained


def made_up_choices(pictures: int, trials: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    a = random.integers(pictures, size=trials)
    b = (a + random.integers(1, pictures, trials)) % pictures
    chosen, bee = np.where(random.random(trials) < 0.5, a, b), random.integers(50, size=trials)
    table = pd.DataFrame({"image_a": a, "image_b": b, "chosen": chosen}).astype(str) + ".jpg"
    return table.assign(bee=bee)


def pretrained(folder: Path) -> None:
    if not find_spec("timm"):
        return
    import timm
    import torch

    from perceptlab.models.expertise.front_ends.pretrained import Layer, download

    torch.set_num_threads(1)
    images = np.array([skimage.data.astronaut()[n : n + 235, :235] for n in range(32)])
    for name in ("resnet18.a1_in1k", "resnet50.a1_in1k"):
        model = timm.create_model(name, pretrained=True, num_classes=0).eval()
        prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))

        def plainly(model: Any = model, prepare: Any = prepare) -> Any:
            with torch.no_grad():
                return model(torch.stack([prepare(Image.fromarray(own)) for own in images])).numpy()

        download(name, folder / name)
        layer = Layer(
            Pretrained(
                folder=folder / name, checksum="", layer=None, most_values=4096, side=0, method=""
            )
        )
        seconds, found = best_of(partial(layer, images), 1)
        compare(
            name,
            len(images),
            "images",
            (seconds, found[:, 0]),
            {"plain timm": best_of(plainly, 1)},
            1e-4,
        )


def _ratio(what: str, ours: Any, other: Any, times: int = 1) -> None:
    mine, theirs = best_of(ours, 1)[0], best_of(other, 2)[0] * times
    show(what, f"{mine:.3g} s / {theirs:.3g} s = {mine / theirs:.2f}")


def run(folder: Path) -> None:
    photograph = np.asarray(Image.fromarray(skimage.data.coffee()).resize((122, 82)))
    fits = partial(api.score_image, photograph)
    _ratio("all measures of a picture, over its fits", partial(api.measure_image, photograph), fits)

    values = np.c_[np.arange(5000) % 10, np.random.default_rng(0).normal(size=(5000, 512))]
    header = ",".join(["label", *(f"f{i}" for i in range(512))])
    np.savetxt(table := folder / "codes.csv", values, "%.6g", ",", header=header, comments="")
    reading = partial(read_features, Source(kind="features", place=str(table)))
    _ratio(
        "reading 5,000 rows of 512 features, over `read_csv`", reading, partial(pd.read_csv, table)
    )

    made_up_choices(1000, 100_000).to_csv(table, index=False)
    names, columns = [f"{n}.jpg" for n in range(1000)], resolve().cost.columns
    trials = partial(read_choices, table, Pictures(names), columns)
    _ratio("reading 100,000 trials, over `read_csv`", trials, partial(pd.read_csv, table))
    known = [*MEASURES, *MODELS, *BASELINES, *(f"{model}_variance_rebuilt" for model in MODELS)]
    measures = pd.DataFrame(np.random.default_rng(0).random((1000, len(known))), columns=known)
    analysis = partial(
        choices.analyse, trials()[0], measures.assign(image=names, condition=""), 0.95, 0, ""
    )
    _ratio("their intervals, over 1,000 pictures' fits", analysis, fits, 1000)
