"""Where a pretrained model's files are, and what the keys hold of them."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained, model_files
from perceptlab.planning import code
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import datasets, demands, downloads, front_ends
from perceptlab.planning.rules import Demand, FileSetting
from perceptlab.planning.user_files import content, joint_checksum, size_in_bytes, user_path


def model_name(case: Case) -> str:
    return case.config.expertise.front_end.model.removeprefix("timm/")


def _address(case: Case) -> list[str]:
    """What a download's key is made of.

    Up to release 0.2.0, a model named by hf-hub: could be saved without its model_args, and its
    folder does not show that. So these have new keys. timm's own names have no such arguments.
    """
    name = model_name(case)
    return [name, "with model_args"] if name.startswith("hf-hub:") else [name]


def _refuse_without_pytorch(case: Case) -> None:
    if not case.plan.conda and code.version("timm") == code.ABSENT:
        raise InputError(
            f"expertise.front_end.model is '{case.config.expertise.front_end.model}'. Any but "
            f"{' and '.join(FRONT_ENDS)} is a timm model, which needs PyTorch. In a clone, run: "
            'pip install -e ".[networks]"\nElsewhere, run: pip install timm'
        )


def _users_folder(case: Case) -> Path | None:
    """The model's folder, unless the model comes from a hub."""
    _refuse_without_pytorch(case)
    name = case.config.expertise.front_end.model.removeprefix("local-dir:")
    path = user_path(name, "expertise.front_end.model")
    if path.is_dir():
        return path
    if "/" in name and not name.startswith(("hf-hub:", "timm/")):
        raise InputError(
            f"expertise.front_end.model is {name}, which is not a folder. For a model on the "
            "Hugging Face hub, write hf-hub:<owner>/<model>."
        )
    return None


def _resizing(folder: Path) -> tuple[int, str]:
    """The side to which timm would resize a picture before its crop, and its method."""
    try:
        stated = json.loads(model_files(folder)["config.json"].read_bytes())
        stated = stated.get("pretrained_cfg", stated)
        side = max(stated.get("input_size", [224])) / stated.get("crop_pct", 0.875)
    except (KeyError, ValueError, TypeError, AttributeError):
        raise InputError(
            f"{folder} holds no config.json of timm's. Save the model there with "
            "timm.models.save_for_hf or, if it was downloaded, delete the folder."
        ) from None
    return math.floor(side), stated.get("interpolation", "bicubic")


class Weights:
    """A model's folder: the user's, or else the `output` of the checkpoint that fetches it."""

    def __init__(self, output: str, wait_for_checkpoint: Callable[..., object]) -> None:
        self._output = output
        self._wait_for_checkpoint = wait_for_checkpoint

    def download(self, case: Case) -> str | None:
        """The checkpoint's output, if this case needs it."""
        if not front_ends.is_pretrained(case) or _users_folder(case):
            return None
        return str(downloads.planned_path(self._output, case, *_address(case)))

    def _pretrained(self, case: Case) -> Pretrained:
        folder = _users_folder(case) or Path(str(self.download(case)))
        if not folder.exists():
            self._wait_for_checkpoint(key=folder.parent.name)  # Keys hold the weights' checksum.
        side, method = _resizing(folder)
        front_end = case.config.expertise.front_end
        return Pretrained(
            folder=folder,
            checksum=joint_checksum(case.plan, model_files(folder)),
            layer=front_end.layer,
            most_values=front_end.most_values,
            side=side,
            method=method,
        )

    def layer(self, case: Case) -> FileSetting:
        """The model as far as the configured layer. It counts by its files, not by their place."""
        pretrained = self._pretrained(case)
        states = [content(case.plan, file).state for file in pretrained.files().values()]
        return FileSetting(pretrained, pretrained.model_dump(exclude={"folder"}), states)

    def side(self, case: Case) -> int:
        return self._pretrained(case).side

    def resizing_method(self, case: Case) -> str:
        return self._pretrained(case).method

    def front_end(self, case: Case) -> BuiltIn | Pretrained:
        """Whichever kind the data sets' images pass through."""
        if front_ends.is_pretrained(case) and datasets.names_with_images(case):
            return self._pretrained(case)
        return front_ends.built_in(case)

    def checksums(self, case: Case) -> dict[str, str]:
        """For the record."""
        front_end = self.front_end(case)
        if not isinstance(front_end, Pretrained):
            return {}
        return {
            f"{model_name(case)}/{name}": content(case.plan, file).sha256
            for name, file in front_end.files().items()
        }

    def demand(self, case: Case) -> Demand:
        megabytes = sum(map(size_in_bytes, self.layer(case).states)) / 1e6
        seconds = demands.whole_datasets(case).seconds
        return Demand(1500 + 4 * megabytes, seconds * (1 + megabytes / 20))
