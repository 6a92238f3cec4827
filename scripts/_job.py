"""A script's side of a Snakemake job: its settings and files, a log, and all-or-nothing outputs.

Scripts import this first. It puts the library beside them ahead of any installed copy.
"""

import gc
import json
import os
import resource
import shutil
import sys
import time
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self, TypeVar
from zipfile import ZipFile, ZipInfo

sys.path.insert(0, str(Path(__file__).parents[1]))
gc.set_threshold(100_000)  # Collecting during the imports takes a fifth of a short job.

from pydantic import TypeAdapter  # noqa: E402
from typing_extensions import TypeForm  # noqa: E402

from perceptlab.base import digests, disk  # noqa: E402
from perceptlab.base.errors import InputError  # noqa: E402

T = TypeVar("T")
_SECONDS_BETWEEN_PROGRESS_LINES = 15
_TERMINAL_IS_QUIET = "PERCEPTLAB_QUIET" in os.environ  # see planning/terminal.py
_CLEAR_LINE = "\033[K"


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def _pack(folder: Path) -> None:
    """Replace a folder by a zip file of the same name, whose bytes depend on no date."""
    packed = folder / ".packed"
    files = sorted(folder.iterdir())
    with ZipFile(packed, "w") as archive:
        for file in files:
            with (
                file.open("rb") as read,
                archive.open(ZipInfo(file.name), "w", force_zip64=True) as written,
            ):
                shutil.copyfileobj(read, written)
            file.unlink()
    beside = packed.rename(folder.with_suffix(".packed"))
    folder.rmdir()
    beside.rename(folder)


def _usage_in_words() -> str:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB at peak"


class Job:
    def __init__(self, snakemake: Any) -> None:
        self.settings: dict[str, Any] = dict(snakemake.params.items())
        self._origin = self.settings.pop("origin")  # see PlannedJob.origin
        self._rule: str = snakemake.rule
        self._log = snakemake.log[0]

        self.inputs: dict[str, list[Path]] = {}  # An input with no files is left out.
        for name, paths in snakemake.input.items():
            if paths:
                listed = [paths] if isinstance(paths, str) else paths
                self.inputs[name] = [Path(path) for path in listed]

        # Outputs get their final names only once all of them are whole.
        self._final = {name: Path(path) for name, path in snakemake.output.items()}
        self.output = {
            name: path.with_name(f".partial.{path.name}") for name, path in self._final.items()
        }
        self._folder = Path(snakemake.output[0]).parent
        self._files_read = [Path(file) for file in self._origin["code_files"]]
        self._last_shown = time.monotonic()

    def input(self, name: str) -> Path:
        (path,) = self.inputs[name]
        return path

    def setting(self, name: str, kind: TypeForm[T]) -> T:
        """One of the rule's params, as this type."""
        return TypeAdapter[T](kind).validate_python(self.settings[name])

    def has_read(self, files: Iterable[Path]) -> None:
        """Name the user's files that went into the outputs."""
        self._files_read += files

    def progress(self, text: str) -> None:
        """Log `text`. A long job also shows its latest line now and then."""
        print(text, flush=True)
        is_due = time.monotonic() - self._last_shown > _SECONDS_BETWEEN_PROGRESS_LINES
        if is_due and not _TERMINAL_IS_QUIET:
            self._last_shown = time.monotonic()
            print(text, file=self._terminal, flush=True)

    def say(self, text: str) -> None:
        """Show `text` as well as logging it."""
        shown = _CLEAR_LINE + text if self._terminal.isatty() else text
        print(shown, end="", file=self._terminal, flush=True)
        print(text, end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        self._terminal = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
        with open(self._log, "wb") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        self._discard_partial_outputs()  # A killed run may have left some.
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            if error:
                raise error
            self._refuse_uncovered_code()
            self._refuse_changed_files()
            self._pack_folders()
            self._write_down_settings()
            self._seal_and_rename()
        except BaseException as fault:
            is_full = disk.is_full(self._folder, str(fault))  # Discarding will make room again.
            self._discard_partial_outputs()
            self._report(InputError(disk.FULL) if is_full else fault)
            raise SystemExit(1) from None
        print(f"Done: {_usage_in_words()}.")
        gc.freeze()  # Collecting the large libraries at exit takes longer than most jobs' work.

    def _report(self, fault: BaseException) -> None:
        if isinstance(fault, InputError):
            text = f"Error: {fault}\n"
        else:
            text = "".join(traceback.format_exception(fault))
        if _TERMINAL_IS_QUIET:  # It shows the end of the log, once the run has stopped.
            sys.stderr.write(text)
        else:
            self.say(text)

    def _discard_partial_outputs(self) -> None:
        for partial in self.output.values():
            _remove(partial)

    def _refuse_uncovered_code(self) -> None:
        covered = {Path(file).resolve() for file in self._origin["code_files"]}
        for name, module in list(sys.modules.items()):
            is_ours = name.startswith("perceptlab.") and not hasattr(module, "__path__")
            if is_ours and Path(str(module.__file__)).resolve() not in covered:
                raise InputError(
                    f"This job ran {module.__file__}, which its key does not cover. Import "
                    "modules by their full names, and use one copy of perceptlab."
                )

    def _refuse_changed_files(self) -> None:
        """No result may be stored under the key of code or files that have since changed."""
        files = [file for file in self._files_read if file.exists()]
        states = {digests.file_state(file) for file in files}
        if digests.digest(sorted(states)) != self._origin["states"]:
            newest = max(files, key=lambda file: file.stat().st_ctime)
            raise InputError(
                f"A file changed while the workflow was running, probably {newest}. Run it again."
            )

    def _pack_folders(self) -> None:
        """For an output that is a zip file, the script writes a folder."""
        for partial in self.output.values():
            if partial.suffix == ".zip":
                _pack(partial)

    def _write_down_settings(self) -> None:
        """All that made the key, so that comparing two of these shows why a job ran again."""
        made_from = {
            "rule": self._rule,
            "settings": self.settings,
            "your_files": self._origin["your_files"],
            "inputs": {name: list(map(str, paths)) for name, paths in self.inputs.items()},
            "software": self._origin["software"],
        }
        (self._folder / digests.SETTINGS).write_text(json.dumps(made_from, indent=2) + "\n")

    def _seal_and_rename(self) -> None:
        seal = {}
        for name, final in self._final.items():
            files = digests.files_in(self.output[name])
            seal[final.name] = {member: digests.sha256(file) for member, file in files.items()}
        (self._folder / digests.SEAL).write_text(json.dumps(seal))
        for name, final in self._final.items():
            _remove(final)
            self.output[name].replace(final)
