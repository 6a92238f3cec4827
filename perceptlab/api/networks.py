"""A run's networks, for a notebook."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, softmax

from perceptlab.base.digests import of_files, sha256
from perceptlab.base.errors import InputError, suggest
from perceptlab.io.datasets.pictures import WHITE
from perceptlab.io.images import framing, given
from perceptlab.io.images.decode import Depth
from perceptlab.lab.recognition.exports import bundle
from perceptlab.lab.recognition.exports.responses import Answers, answers, outputs_of
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS, Extract
from perceptlab.models.expertise.front_ends.settings import BuiltIn

_PLACE = Path("results/expertise/networks.npz")


class SavedNetworks:
    """Experiment 1's networks. docs/api.md has an example."""

    def __init__(self, run: Path) -> None:
        places = (run / Path(*_PLACE.parts[n:]) for n in range(len(_PLACE.parts) + 1))
        if not (file := next(filter(Path.is_file, places), None)):
            raise InputError(f"There is no {_PLACE} in {run}. Run the target `expertise` there.")
        try:
            self._header, self._projections, groups = bundle.load(file)
            self._snapshots = list(saved.unpacked(groups))
        except (ValueError, KeyError, TypeError, StopIteration, EOFError, BadZipFile):
            raise InputError(
                f"{file} is not a whole file of networks. Run `expertise` again."
            ) from None
        self._run = file.absolute().parent.parent.parent
        self.classes = {name: own.classes for name, own in self._header.datasets.items()}
        first = (own.subjects for own in self._snapshots if own.phase == "faces")
        self.subjects = pd.DataFrame(one for own in first for one in own).drop(
            columns="by_category"
        )

    @cached_property
    def _extract(self) -> Extract:
        if isinstance(settings := self._header.front_end, BuiltIn):
            return FRONT_ENDS[settings.model](settings)
        settings = settings.model_copy(update={"folder": self._run / settings.folder})
        if of_files({name: sha256(f) for name, f in settings.files().items()}) != settings.checksum:
            raise InputError(
                f"{settings.folder} no longer holds the model that these networks were trained "
                "with. Put it back, or run `expertise` again."
            )
        try:
            from perceptlab.models.expertise.front_ends.pretrained import Layer
        except ImportError:
            raise InputError("This run's front end needs PyTorch. Run: pip install timm") from None
        return Layer(settings)

    def _framed(self, picture: Any, mask: Any, known: bundle.Trained, crop: bool) -> NDArray[Any]:
        depth, settings = (
            Depth(known.bit_depth, "the data set's `bit_depth`"),
            self._header.front_end,
        )
        side = settings.size if isinstance(settings, BuiltIn) else settings.side
        box = known.crop if crop else None
        enough = None if mask is not None else framing.enough(side, box)
        opened, name = given.picture(picture, enough, depth)
        whole = opened, None if mask is None else given.mask(mask), name, box
        if isinstance(settings, BuiltIn):
            return (framing.padded(*framing.grey_and_object(*whole), side) * WHITE).round()
        return framing.padded_colour(*framing.cropped(*whole), side, settings.method)

    def _inputs(self, pictures: Any, category: str, masks: Any, crop: bool) -> NDArray[Any]:
        known, projection = self._header.datasets[category], self._projections[category]
        if known.pictured:
            masks = [None] * len(pictures) if masks is None else masks
            if len(masks) != len(pictures) or not len(pictures):
                raise InputError("Give a list of pictures and, if any masks, one for each.")
            framed = (self._framed(*own, known, crop) for own in zip(pictures, masks, strict=True))
            features = np.concatenate([self._extract(own[None]) for own in framed])
        else:
            width = projection.mean.size if projection else known.inputs
            features = given.numbers(pictures, wanted := f"a row of {width} features for each item")
            if features.shape[1:] != (width,):
                raise InputError(f"Expected {wanted}. Got the shape {features.shape}.")
        return projection.apply(features, self._header.scaling) if projection else features

    def _answers(
        self, pictures: Any, category: str, learnt: str | None, masks: Any, crop: bool
    ) -> Iterator[Answers]:
        for name in (category, learnt := learnt or category):
            if name not in self.classes:
                raise InputError(f"This run has no '{name}'. {suggest(str(name), self.classes)}")
        if isinstance(pictures, pd.Series | pd.DataFrame):
            pictures = pictures.to_numpy()
        if isinstance(pictures, str) or not isinstance(pictures, Sequence | np.ndarray):
            raise InputError("Give a list of pictures: paths, Pillow images or arrays.")
        inputs = self._inputs(pictures, category, masks, crop)
        names = [
            str(own) if isinstance(own, str | PathLike) else n for n, own in enumerate(pictures)
        ]
        for snapshot in self._snapshots:
            if snapshot.category == learnt:
                yield answers(snapshot, category, inputs, names, self.classes)

    def respond(
        self,
        pictures: Sequence[Any],
        category: str,
        learnt: str | None = None,
        masks: Sequence[Any] | None = None,
        crop: bool = True,
    ) -> pd.DataFrame:
        """A row for each subject and picture, with its response and every output.

        The pictures are framed and projected as those of the data set `category` were. The
        networks are the copies that have `learnt` that set last, or another.
        """
        found = list(self._answers(pictures, category, learnt, masks, crop))
        outputs = np.concatenate([own.outputs for own in found])
        layer = self._snapshots[0].networks.settings.output
        if layer != "linear":
            outputs = softmax(outputs, axis=1) if layer == "softmax" else expit(outputs)
        meanings = outputs_of(learnt or category, self.classes)
        table = pd.concat([own.table for own in found], ignore_index=True)
        return table.join(pd.DataFrame(outputs, columns=meanings.apply("/".join, axis=1)))

    def hidden(
        self,
        pictures: Sequence[Any],
        category: str,
        learnt: str | None = None,
        masks: Sequence[Any] | None = None,
        crop: bool = True,
    ) -> dict[str, NDArray[np.float32]]:
        """Each subject's hidden activations, as picture x unit."""
        return {
            subject["subject"]: activations
            for found in self._answers(pictures, category, learnt, masks, crop)
            for subject, activations in zip(found.subjects, found.hidden, strict=True)
        }
