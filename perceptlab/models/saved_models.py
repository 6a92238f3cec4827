"""What a job is told of a timm model in a folder. Planning reads this, so it needs no PyTorch."""

from pathlib import Path

from perceptlab.base.digests import files_in
from perceptlab.base.settings import Section

_MODEL_FILE_ENDINGS = ("config.json", ".safetensors", ".pth", ".pth.tar", ".bin", ".pt")


class SavedModel(Section):
    """A timm model in a folder. It is given pictures of `side` pixels, resized by `method`."""

    folder: Path
    checksum: str
    side: int
    method: str

    def files(self) -> dict[str, Path]:
        return model_files(self.folder)


def model_files(folder: Path) -> dict[str, Path]:
    """The config and the weights, by their names."""
    files = files_in(folder)
    return {name: file for name, file in files.items() if name.endswith(_MODEL_FILE_ENDINGS)}
