"""Find the files that the cells of a trial list name."""

import os
from functools import cached_property
from pathlib import Path

from perceptlab.base.errors import InputError, list_some
from perceptlab.io.images import files
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.spellings import path_parts

_SEPARATOR = ";"


class PictureFinder:
    """A cell holds a path from the list's folder, or the name of just one picture below that."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed_folders: dict[Path, dict[str, Path]] = {}

    def file(self, cell: str) -> str:
        path = self._path(cell)
        if os.path.isfile(path):
            return str(path)
        # A name may leave folders out. One that adds some may well mean a file that is missing.
        depth = len(path_parts(cell))
        names = [name for name in self._names.matches(cell) if len(path_parts(name)) >= depth]
        if not names:
            raise InputError(f"there is no file {path}. Paths start at the trial list's folder.")
        if len(names) > 1:
            raise InputError(f"'{cell}' could be {list_some(sorted(names), 3)}. Write it in full.")
        return str(self._pictures_in(self._folder)[names[0]])

    def is_folder(self, cell: str) -> bool:
        return bool(cell) and os.path.isdir(self._path(cell))

    def several_files(self, cell: str) -> list[str]:
        """Those of a cell that lists pictures or folders."""
        listed: list[str] = []
        for part in filter(None, map(str.strip, cell.split(_SEPARATOR))):
            if not self.is_folder(part):
                listed.append(self.file(part))
            elif pictures := self._pictures_in(self._path(part)):
                listed += map(str, pictures.values())
            else:
                raise InputError(f"the folder {self._path(part)} holds no pictures. Add them.")
        return listed

    def _path(self, cell: str) -> Path:
        return self._folder / os.path.expanduser(cell)

    def _pictures_in(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listed_folders:
            paths = files.walk(folder)
            names = files.pictures_in(paths, folder)
            self._listed_folders[folder] = {name: paths[name] for name in names}
        return self._listed_folders[folder]

    @cached_property
    def _names(self) -> PictureNames:
        return PictureNames(self._pictures_in(self._folder))
