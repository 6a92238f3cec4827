"""Everything around the two models: pretrained front ends, measures, tables and intervals."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import skimage
from numpy.typing import NDArray
from PIL import Image

from benchmarks.timing import Timed, best_of, compare, show
from perceptlab import api
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.features import read_features
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.lab.preference.behaviour import choices
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.pictures.measures import MEASURES
from perceptlab.models.cost.scores import BASELINES, MODELS
from perceptlab.models.expertise.front_ends.settings import Pretrained

Work = Callable[[], object]

_BEES = 50


def made_up_choices(pictures: int, trials: int) -> pd.DataFrame:
    """Random choices between two different pictures, which are named 0.jpg, 1.jpg and so on."""
    random = np.random.default_rng(0)
    image_a = random.integers(pictures, size=trials)
    image_b = (image_a + random.integers(1, pictures, trials)) % pictures
    chosen = np.where(random.random(trials) < 0.5, image_a, image_b)
    bees = random.integers(_BEES, size=trials)
    numbers = pd.DataFrame({"image_a": image_a, "image_b": image_b, "chosen": chosen})
    file_names = numbers.astype(str) + ".jpg"
    return file_names.assign(bee=bees)


def race_pretrained(folder: Path) -> None:
    """Race the pretrained front ends against a plain loop, if timm is installed."""
    if not find_spec("timm"):
        return
    import torch

    torch.set_num_threads(1)
    astronaut = skimage.data.astronaut()
    images = np.array([astronaut[top : top + 235, :235] for top in range(32)])
    for name in ("resnet18.a1_in1k", "resnet50.a1_in1k"):
        _race_network(name, images, folder / name)


def _race_network(name: str, images: NDArray[np.uint8], folder: Path) -> None:
    import timm
    import torch

    from perceptlab.models.expertise.front_ends.pretrained import Layer
    from perceptlab.models.timm_models import download

    model = timm.create_model(name, pretrained=True, num_classes=0).eval()
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))

    def with_timm() -> object:
        with torch.no_grad():
            batch = torch.stack([prepare(Image.fromarray(image)) for image in images])
            return model(batch).numpy()

    download(name, folder, "expertise.front_end.model")
    settings = Pretrained(
        folder=folder, checksum="", layer=None, most_values=4096, side=0, method=""
    )
    seconds, features = best_of(partial(Layer(settings), images), 1)
    ours = Timed(seconds, features[:, 0])
    compare(name, len(images), "images", ours, {"plain timm": best_of(with_timm, 1)}, 1e-4)


def _show_ratio(what: str, work: Work, yardstick: Work, yardstick_count: int = 1) -> None:
    """Print the time of `work` over the time of doing `yardstick` so many times."""
    seconds = best_of(work, 1).seconds
    yardstick_seconds = best_of(yardstick, 2).seconds * yardstick_count
    show(what, f"{seconds:.3g} s / {yardstick_seconds:.3g} s = {seconds / yardstick_seconds:.2f}")


def _time_features(file: Path) -> None:
    rows = 5000
    features = 512
    labels = np.arange(rows) % 10
    values = np.random.default_rng(0).normal(size=(rows, features))
    header = ",".join(["label"] + [f"f{i}" for i in range(features)])
    table = np.column_stack([labels, values])
    np.savetxt(file, table, fmt="%.6g", delimiter=",", header=header, comments="")
    _show_ratio(
        f"reading {rows:,} rows of {features} features, over `read_csv`",
        partial(read_features, Source(kind="features", place=str(file))),
        partial(pd.read_csv, file),
    )


def _time_choices(file: Path, fit_picture: Work) -> None:
    pictures = 1000
    trials = 100_000
    made_up_choices(pictures, trials).to_csv(file, index=False)
    names = [f"{number}.jpg" for number in range(pictures)]
    read = partial(read_choices, file, PictureNames(names), resolve().cost.columns)
    _show_ratio(f"reading {trials:,} trials, over `read_csv`", read, partial(pd.read_csv, file))

    variances_rebuilt = [f"{model}_variance_rebuilt" for model in MODELS]
    columns = [*MEASURES, *MODELS, *BASELINES, *variances_rebuilt]
    values = np.random.default_rng(0).random((pictures, len(columns)))
    measures = pd.DataFrame(values, columns=columns).assign(image=names, condition="")
    choice_table, _ = read()
    _show_ratio(
        f"their intervals, over {pictures:,} pictures' fits",
        partial(choices.analyse, choice_table, measures, 0.95, ""),
        fit_picture,
        yardstick_count=pictures,
    )


def run(folder: Path) -> None:
    photograph = np.asarray(Image.fromarray(skimage.data.coffee()).resize((122, 82)))
    fit_picture = partial(api.score_image, photograph)
    measure_picture = partial(api.measure_image, photograph)
    _show_ratio("all measures of a picture, over its fits", measure_picture, fit_picture)
    _time_features(folder / "codes.csv")
    _time_choices(folder / "trials.csv", fit_picture)
