"""Open the networks that a run has trained, and show them new pictures."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, softmax

from perceptlab.api.images import Picture
from perceptlab.base.digests import combined_sha256, sha256
from perceptlab.base.errors import InputError, suggest
from perceptlab.io.datasets.pictures import WHITE
from perceptlab.io.images import arguments, framing
from perceptlab.io.images.decode import Depth
from perceptlab.lab.recognition.exports import bundle
from perceptlab.lab.recognition.exports.responses import (
    Responses,
    collect_responses,
    describe_outputs,
)
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS, Extract
from perceptlab.models.expertise.front_ends.settings import BuiltIn
from perceptlab.models.expertise.subjects import Subject

_FILE_IN_RUN = Path("results/expertise/networks.npz")
Pictures = Sequence[Any] | NDArray[Any]  # Or rows of numbers, for a data set of features.
Masks = Sequence[Picture | None] | None


def load_networks(run: str | Path = ".") -> "SavedNetworks":
    """Open the networks that a run trained for Experiment 1.

    Parameters
    ----------
    run : str or Path, default="."
        The folder of a run that has built the target `expertise`, or its file
        results/expertise/networks.npz.

    Returns
    -------
    networks : SavedNetworks
        Each subject's networks, with the front end and the PCAs that lead to them.

    Raises
    ------
    InputError
        If `run` is not a path, or if the file is missing or damaged.

    Examples
    --------
    The run in the folder my_study had 8 subjects, who learnt faces and then cars.

    >>> from perceptlab.api import load_networks
    >>> networks = load_networks("my_study")
    >>> list(networks.classes)
    ['faces', 'cars']
    >>> len(networks.subjects)
    8
    """
    if not isinstance(run, str | PathLike):
        raise InputError(f"Expected the path of a run's folder, not {type(run).__name__}.")
    return SavedNetworks(Path(run).expanduser())


def _find_file(run: Path) -> Path:
    """The file of networks, given the run's folder, a folder on the way to the file, or itself."""
    for file in (run / _FILE_IN_RUN, run / "expertise/networks.npz", run / "networks.npz", run):
        if file.is_file():
            return file
    raise InputError(f"There is no {_FILE_IN_RUN} in {run}. Run the target `expertise` there.")


class SavedNetworks:
    """The networks of a run's Experiment 1, as `load_networks` returns them.

    Each subject has a network that has learnt the faces, and a copy of it for each object
    category that it went on to learn. New pictures are read under the run's `colour_profiles`.

    Parameters
    ----------
    run : Path
        The folder of a run, or its file results/expertise/networks.npz.

    Attributes
    ----------
    classes : dict of str to list of str
        For each data set, with the faces first, the labels of the classes that were learnt.
    subjects : DataFrame
        A row for each subject, with the columns:

        - ``subject``: the participant's id, or a name such as "simulated_1".
        - ``cfmt``: the CFMT score, as a proportion.
        - ``experience``: the rating of experience.
        - ``hidden``: the hidden units that follow from `cfmt`.
        - ``epochs``: the epochs on objects that follow from `experience`. A participant who
          rated each category has their own epochs in each.

    Raises
    ------
    InputError
        If the file is missing or damaged.

    Examples
    --------
    >>> from perceptlab.api import load_networks
    >>> networks = load_networks("my_study")
    >>> networks.subjects.head(2).round(2)
           subject  cfmt  experience  hidden  epochs
    0  simulated_1  1.00        2.39       8      24
    1  simulated_2  0.66        3.43       5      34
    >>> networks.classes["cars"][:2]
    ['generated_004', 'generated_005']
    """

    def __init__(self, run: Path) -> None:
        file = _find_file(run)
        try:
            self._header, self._projections, groups = bundle.load(file)
            self._snapshots = list(saved.from_groups(groups))
        except (ValueError, KeyError, TypeError, StopIteration, EOFError, BadZipFile):
            raise InputError(
                f"{file} is not a whole file of networks. Run `expertise` again."
            ) from None
        self._run_folder = file.absolute().parent.parent.parent
        self.classes = {name: dataset.classes for name, dataset in self._header.datasets.items()}

        subjects: list[Subject] = []
        for snapshot in self._snapshots:
            if snapshot.phase == "faces":
                subjects.extend(snapshot.subjects)
        self.subjects = pd.DataFrame(subjects).drop(columns="by_category")

    def respond(
        self,
        pictures: Pictures,
        category: str,
        learnt: str | None = None,
        masks: Masks = None,
        crop: bool = True,
    ) -> pd.DataFrame:
        """Show each subject the pictures, and give its responses and outputs.

        Parameters
        ----------
        pictures : sequence of str, Path, PIL.Image.Image or ndarray
            The pictures or their files. If `category` is a data set of features, give a row of
            numbers for each item.
        category : str
            The data set whose crop and PCA the pictures go through: a key of `classes`.
        learnt : str, optional
            The data set that the networks learnt last. By default it is `category`.
            ``respond(faces, "faces", learnt="cars")`` tests faces after cars.
        masks : sequence of str, Path, PIL.Image.Image, ndarray or None, optional
            For each picture, one of the same size that is white on the object. They are needed if
            `category` was learnt with masks.
        crop : bool, default=True
            Whether the pictures get their data set's crop, if it has one.

        Returns
        -------
        responses : DataFrame
            A row for each subject and picture. Subjects whose experience of `learnt` is not known
            are left out. The columns are:

            - ``subject``: as in `subjects`.
            - ``learnt``: the data set that the network learnt last.
            - ``category``: as given.
            - ``image``: the picture's path, or else its position in `pictures`.
            - ``response``: the label of the most active output.
            - ``response_category``: the data set of that output.
            - ``response_within_category``: the label of the most active of the outputs of
              `category`. It is empty if the network has none.
            - ``<data set>/<label>``: each output's activation, for the faces and then `learnt`.

        Raises
        ------
        InputError
            If the run has no such data set, if a picture or mask cannot be read or they do not
            match, if a mask is needed but missing, or if the run's pretrained front end has
            changed or needs PyTorch.

        Examples
        --------
        >>> import numpy as np
        >>> from perceptlab.api import load_networks
        >>> row, column = np.indices((64, 64))
        >>> gratings = [0.5 + 0.5 * np.sin(column / k + row / 7) for k in (2, 5)]
        >>> responses = load_networks("my_study").respond(gratings, "cars")
        >>> responses[["subject", "image", "response", "response_category"]].head(2)
               subject  image       response response_category
        0  simulated_1      0  generated_004             faces
        1  simulated_1      1  generated_005              cars
        >>> print(f"{responses.loc[1, 'cars/generated_005']:.2f}")
        0.18
        """
        learnt = learnt or category
        batches = self._show(pictures, category, learnt, masks, crop)
        responses = pd.concat([batch.table for batch in batches], ignore_index=True)
        net_inputs = np.concatenate([batch.outputs for batch in batches])
        output_names = describe_outputs(learnt, self.classes).apply("/".join, axis=1)
        return responses.join(pd.DataFrame(self._activate(net_inputs), columns=output_names))

    def hidden(
        self,
        pictures: Pictures,
        category: str,
        learnt: str | None = None,
        masks: Masks = None,
        crop: bool = True,
    ) -> dict[str, NDArray[np.float32]]:
        """Show each subject the pictures, and give its hidden units' activations.

        Parameters
        ----------
        pictures : sequence of str, Path, PIL.Image.Image or ndarray
            The pictures or their files. If `category` is a data set of features, give a row of
            numbers for each item.
        category : str
            The data set whose crop and PCA the pictures go through: a key of `classes`.
        learnt : str, optional
            The data set that the networks learnt last. By default it is `category`.
        masks : sequence of str, Path, PIL.Image.Image, ndarray or None, optional
            For each picture, one of the same size that is white on the object. They are needed if
            `category` was learnt with masks.
        crop : bool, default=True
            Whether the pictures get their data set's crop, if it has one.

        Returns
        -------
        activations : dict of str to ndarray of float32
            For each subject, picture x hidden unit. Subjects whose experience of `learnt` is not
            known are left out.

        Raises
        ------
        InputError
            If the run has no such data set, if a picture or mask cannot be read or they do not
            match, if a mask is needed but missing, or if the run's pretrained front end has
            changed or needs PyTorch.

        Examples
        --------
        >>> import numpy as np
        >>> from perceptlab.api import load_networks
        >>> pictures = np.random.default_rng(0).random((3, 64, 64))
        >>> activations = load_networks("my_study").hidden(pictures, "faces", learnt="cars")
        >>> activations["simulated_1"].shape
        (3, 8)
        """
        activations = {}
        for batch in self._show(pictures, category, learnt or category, masks, crop):
            for subject, hidden in zip(batch.subjects, batch.hidden, strict=True):
                activations[str(subject["subject"])] = hidden
        return activations

    def _show(
        self, pictures: Pictures, category: str, learnt: str, masks: Masks, crop: bool
    ) -> list[Responses]:
        """The responses of each batch of networks that learnt this data set last."""
        for name in (category, learnt):
            if name not in self.classes:
                raise InputError(f"This run has no '{name}'. {suggest(str(name), self.classes)}")
        if isinstance(pictures, pd.Series | pd.DataFrame):
            pictures = pictures.to_numpy()
        if isinstance(pictures, str) or not isinstance(pictures, Sequence | np.ndarray):
            raise InputError("Give a list of pictures: paths, Pillow images or arrays.")

        inputs = self._network_inputs(pictures, category, masks, crop)
        names = [
            str(picture) if isinstance(picture, str | PathLike) else position
            for position, picture in enumerate(pictures)
        ]
        return [
            collect_responses(snapshot, category, inputs, names, self.classes)
            for snapshot in self._snapshots
            if snapshot.category == learnt
        ]

    def _network_inputs(
        self, pictures: Pictures, category: str, masks: Masks, crop: bool
    ) -> NDArray[np.floating]:
        """Picture x input, by way of the data set's front end and PCA, where it has them."""
        dataset = self._header.datasets[category]
        projection = self._projections[category]
        if dataset.masked and (masks is None or any(mask is None for mask in masks)):
            raise InputError(
                f"'{category}' was learnt with masks, and its networks would only guess without "
                "them. Give `masks`, with one for each picture that is white on its object."
            )
        if dataset.pictured:
            features = self._picture_features(pictures, masks, dataset, crop)
        else:
            width = projection.mean.size if projection else dataset.inputs
            features = _checked_features(pictures, width)
        if projection is None:
            return features
        return projection.apply(features, self._header.scaling)

    def _picture_features(
        self, pictures: Pictures, masks: Masks, dataset: bundle.TrainedDataset, crop: bool
    ) -> NDArray[np.floating]:
        if masks is None:
            masks = [None] * len(pictures)
        if len(masks) != len(pictures) or len(pictures) == 0:
            raise InputError("Give a list of pictures and, if any masks, one for each.")
        features = []
        for picture, mask in zip(pictures, masks, strict=True):
            pixels = self._frame(picture, mask, dataset, crop)
            features.append(self._front_end(pixels[None]))
        return np.concatenate(features)

    def _frame(
        self, picture: Picture, mask: Picture | None, dataset: bundle.TrainedDataset, crop: bool
    ) -> NDArray[Any]:
        """The square of pixels that the front end takes: in colour if it is a pretrained one."""
        front_end = self._header.front_end
        side = front_end.size if isinstance(front_end, BuiltIn) else front_end.side
        box = dataset.crop if crop else None
        depth = Depth(dataset.bit_depth, "the data set's `bit_depth`")
        # A picture with a mask is decoded at full size, so that the two still match.
        enough_pixels = framing.pixels_needed(side, box) if mask is None else None
        image, name = arguments.as_picture(
            picture, enough_pixels, depth, self._header.colour_profiles
        )
        mask_image = None if mask is None else arguments.as_mask(mask)

        if isinstance(front_end, BuiltIn):
            grey, inside = framing.grey_and_object(image, mask_image, name, box)
            return (framing.pad_to_square(grey, inside, side) * WHITE).round()
        cropped, inside = framing.crop_with_mask(image, mask_image, name, box)
        return framing.pad_colour_to_square(cropped, inside, side, front_end.method)

    @cached_property
    def _front_end(self) -> Extract:
        """It is built when the first picture needs it, since a pretrained one is slow to load."""
        settings = self._header.front_end
        if isinstance(settings, BuiltIn):
            return FRONT_ENDS[settings.model](settings)

        settings = settings.model_copy(update={"folder": self._run_folder / settings.folder})
        checksums = {name: sha256(file) for name, file in settings.files().items()}
        if combined_sha256(checksums) != settings.checksum:
            raise InputError(
                f"{settings.folder} no longer holds the model that these networks were trained "
                "with. Put it back, or run `expertise` again."
            )
        try:
            from perceptlab.models.expertise.front_ends.pretrained import Layer
        except ImportError:
            raise InputError("This run's front end needs PyTorch. Run: pip install timm") from None
        return Layer(settings)

    def _activate(self, net_inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        """The output layer's activations, for row x output."""
        output_layer = self._snapshots[0].networks.settings.output
        if output_layer == "linear":
            return net_inputs
        if output_layer == "softmax":
            return np.asarray(softmax(net_inputs, axis=1))
        return np.asarray(expit(net_inputs))


def _checked_features(rows: Pictures, width: int) -> NDArray[Any]:
    expected = f"a row of {width} features for each item"
    features = arguments.as_numbers(rows, expected)
    if features.shape[1:] != (width,):
        raise InputError(f"Expected {expected}. Got the shape {features.shape}.")
    return features
