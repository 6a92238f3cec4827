"""Where a pretrained model's files are, and what the keys hold of them, for either study."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from perceptlab.base.errors import InputError
from perceptlab.models.saved_models import SavedModel, model_files
from perceptlab.planning import code
from perceptlab.planning.cases import Case
from perceptlab.planning.downloaded import planned_path
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.user_files import content, joint_checksum, user_path


class ChosenModel(NamedTuple):
    """A setting that names a timm model or its folder."""

    setting: str
    value: str
    other_names: tuple[str, ...] = ()  # what the setting takes besides timm's models

    @property
    def name(self) -> str:
        return self.value.removeprefix("timm/")


def _address(name: str) -> list[str]:
    """What a download's key is made of.

    Up to release 0.2.0, a model named by hf-hub: could be saved without its model_args, and its
    folder does not show that. So these have new keys. timm's own names have no such arguments.
    """
    return [name, "with model_args"] if name.startswith("hf-hub:") else [name]


def _refuse_without_pytorch(case: Case, chosen: ChosenModel) -> None:
    if case.plan.conda or code.version("timm") != code.ABSENT:
        return
    subject = f"Any but {' and '.join(chosen.other_names)}" if chosen.other_names else "That"
    raise InputError(
        f"{chosen.setting} is '{chosen.value}'. {subject} is a timm model, which needs PyTorch. "
        'In a clone, run: pip install -e ".[networks]"\nElsewhere, run: pip install timm'
    )


def _users_folder(case: Case, chosen: ChosenModel) -> Path | None:
    """The model's folder, unless the model comes from a hub."""
    _refuse_without_pytorch(case, chosen)
    name = chosen.value.removeprefix("local-dir:")
    path = user_path(name, chosen.setting)
    if path.is_dir():
        return path
    if "/" in name and not name.startswith(("hf-hub:", "timm/")):
        raise InputError(
            f"{chosen.setting} is {name}, which is not a folder. For a model on the "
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


class ModelFolders:
    """A model's folder: the user's, or else the `output` of the checkpoint that fetches it."""

    def __init__(self, output: str, wait_for_checkpoint: Callable[..., object]) -> None:
        self._output = output
        self._wait_for_checkpoint = wait_for_checkpoint

    def download(self, case: Case, chosen: ChosenModel) -> str | None:
        """The checkpoint's output, if this model needs it."""
        if _users_folder(case, chosen):
            return None
        fetching = case.at(name=chosen.name, setting=chosen.setting, other_names=chosen.other_names)
        return str(planned_path(self._output, fetching, *_address(chosen.name)))

    def saved(self, case: Case, chosen: ChosenModel) -> SavedModel:
        folder = _users_folder(case, chosen) or Path(str(self.download(case, chosen)))
        if not folder.exists():
            self._wait_for_checkpoint(key=folder.parent.name)  # Keys hold the weights' checksum.
        side, method = _resizing(folder)
        checksum = joint_checksum(case.plan, model_files(folder))
        return SavedModel(folder=folder, checksum=checksum, side=side, method=method)

    def checksums(self, case: Case, chosen: ChosenModel) -> dict[str, str]:
        """For the record."""
        return {
            f"{chosen.name}/{name}": content(case.plan, file).sha256
            for name, file in self.saved(case, chosen).files().items()
        }


def as_setting(case: Case, model: SavedModel) -> FileSetting:
    """A model counts by its files, not by their place."""
    states = [content(case.plan, file).state for file in model.files().values()]
    return FileSetting(model, model.model_dump(exclude={"folder"}), states)
