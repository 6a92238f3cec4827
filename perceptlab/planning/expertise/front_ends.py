"""What the rules ask about the front end: which kind it is, and where its weights are."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained, model_files
from perceptlab.planning import code
from perceptlab.planning.expertise import datasets
from perceptlab.planning.stages import Case, Demand, Stage, UserFiles
from perceptlab.planning.user_files import checksum, content, user_path


def is_pretrained(case: Case) -> bool:
    return case.config.expertise.front_end.model not in FRONT_ENDS


def is_gabor(case: Case) -> bool:
    return case.config.expertise.front_end.model == "gabor"


def built_in(case: Case) -> BuiltIn:
    chosen = case.config.expertise
    return BuiltIn(model=chosen.front_end.model, size=chosen.image_size, gabor=chosen.gabor)


def inputs(case: Case) -> int:
    """How many the network usually has. Every front end's PCA keeps that many components."""
    return case.config.expertise.gabor.scales * case.config.expertise.pca.components


def by_kind(built_in: str, pretrained: str, supplied: str) -> Callable[[Case], str]:
    """The output of whichever rule gives a data set its features."""
    return lambda case: (
        supplied
        if not datasets.has_images(case)
        else pretrained
        if is_pretrained(case)
        else built_in
    )


def _own_folder(case: Case) -> Path | None:
    if not case.plan.conda and code.version("timm") == code.ABSENT:
        raise InputError(
            f"expertise.front_end.model is '{case.config.expertise.front_end.model}'. Any but "
            f"{' and '.join(FRONT_ENDS)} is a timm model, which needs PyTorch. In a clone, run: "
            'pip install -e ".[networks]"\nElsewhere, run: pip install timm'
        )
    name = case.config.expertise.front_end.model.removeprefix("local-dir:")
    if (path := user_path(name, "expertise.front_end.model")).is_dir():
        return path
    if "/" in name and not name.startswith(("hf-hub:", "timm/")):
        raise InputError(
            f"expertise.front_end.model is {name}, which is not a folder. For a model on the "
            "Hugging Face hub, write hf-hub:<owner>/<model>."
        )
    return None


def name(case: Case) -> str:
    return case.config.expertise.front_end.model.removeprefix("timm/")


class Weights:
    """A model's folder: the user's, or else the `output` of the checkpoint that fetches it."""

    def __init__(self, stage: Stage, output: str, wait: Callable[..., object]) -> None:
        self._stage, self._output, self._wait = stage, output, wait

    def download(self, case: Case) -> str | None:
        """Its key is of the name alone, so that no new code needs a network."""
        if not is_pretrained(case) or _own_folder(case):
            return None
        self._stage.register(key := digest(name(case)), case)
        return self._output.format(key=key)

    def __call__(self, case: Case) -> UserFiles:
        folder = _own_folder(case) or Path(str(self.download(case)))
        if not folder.exists():
            self._wait(key=folder.parent.name)  # Keys hold the weights' checksum.
        files = model_files(folder)
        try:
            stated = json.loads(files["config.json"].read_bytes())
            stated = stated.get("pretrained_cfg", stated)
            side = max(stated.get("input_size", [224])) / stated.get("crop_pct", 0.875)
        except (KeyError, ValueError, TypeError, AttributeError):
            raise InputError(
                f"{folder} holds no config.json of timm's. Save the model there with "
                "timm.models.save_for_hf or, if it was downloaded, delete the folder."
            ) from None
        chosen = case.config.expertise.front_end
        found = Pretrained(
            folder=folder,
            checksum=checksum(case.plan, files),
            layer=chosen.layer,
            most_values=chosen.most_values,
            side=math.floor(side),
            method=stated.get("interpolation", "bicubic"),
        )
        states = [content(case.plan, file).state for file in files.values()]
        return UserFiles(found, found.model_dump(exclude={"folder"}), states)

    def front_end(self, case: Case) -> BuiltIn | Pretrained:
        pictured = is_pretrained(case) and datasets.pictured(case)
        return self(case).value if pictured else built_in(case)

    def checksums(self, case: Case) -> dict[str, str]:
        """For the record."""
        if not isinstance(found := self.front_end(case), Pretrained):
            return {}
        files = found.files().items()
        return {f"{name(case)}/{own}": content(case.plan, file).sha256 for own, file in files}

    def demand(self, case: Case) -> Demand:
        weights = sum(int(state.split()[0]) for state in self(case).states) / 1e6
        return Demand(1500 + 4 * weights, datasets.demand(case).seconds * (1 + weights / 20))
