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

sys.path.insert(0, str(Path(__file__).parents[1]))
gc.set_threshold(100_000)  # Collecting during the imports takes a fifth of a short job.

from pydantic import TypeAdapter  # noqa: E402
from typing_extensions import TypeForm  # noqa: E402

from perceptlab.base import digests  # noqa: E402
from perceptlab.base.errors import InputError  # noqa: E402

T = TypeVar("T")
_QUIET_SECONDS = 15
_LOUD = "PERCEPTLAB_QUIET" not in os.environ  # see planning/terminal.py


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


class Job:
    def __init__(self, snakemake: Any) -> None:
        self.orders, self._log = snakemake.params.orders, snakemake.log[0]
        self.inputs: dict[str, list[Path]] = {
            name: list(map(Path, [paths] if isinstance(paths, str) else paths))
            for name, paths in snakemake.input.items()
            if paths
        }
        self._final = {name: Path(path) for name, path in snakemake.output.items()}
        # Outputs get their real names only once all of them are whole.
        self.output = {name: p.with_name(f".partial.{p.name}") for name, p in self._final.items()}
        self._read = list(map(Path, self.orders["code"]))
        self._last_shown = time.monotonic()

    def input(self, name: str) -> Path:
        (path,) = self.inputs[name]
        return path

    def setting(self, name: str, kind: TypeForm[T]) -> T:
        """One of the settings that the rule's stage names."""
        return TypeAdapter[T](kind).validate_python(self.orders["settings"][name])

    def has_read(self, files: Iterable[Path]) -> None:
        """Name the user's files that went into the outputs."""
        self._read += files

    def progress(self, text: str) -> None:
        """Log `text`. A long job also shows its latest line now and then."""
        print(text, flush=True)
        if _LOUD and time.monotonic() - self._last_shown > _QUIET_SECONDS:
            self._last_shown = time.monotonic()
            print(text, file=self._terminal, flush=True)

    def say(self, text: str) -> None:
        """Show `text` as well as logging it."""
        for stream in (self._terminal, sys.stderr):
            print("\033[K" * stream.isatty() + text, end="", file=stream, flush=True)

    def __enter__(self) -> Self:
        self._terminal = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
        with open(self._log, "wb") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        self._discard()  # What a killed run left.
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            if error:
                raise error
            self._confirm()
            self._commit()
        except BaseException as fault:
            self._discard()
            plain = isinstance(fault, InputError)
            show = self.say if _LOUD else sys.stderr.write
            show(f"Error: {fault}\n" if plain else "".join(traceback.format_exception(fault)))
            raise SystemExit(1) from None
        usage = resource.getrusage(resource.RUSAGE_SELF)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"Done: {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB at peak.")
        gc.freeze()  # Collecting the large libraries at exit takes longer than most jobs' work.

    def _discard(self) -> None:
        for partial in self.output.values():
            _remove(partial)

    def _confirm(self) -> None:
        """Refuse to store a result under the key of code or files that have since changed."""
        planned = {Path(file).resolve() for file in self.orders["code"]}
        for name, module in list(sys.modules.items()):
            own = name.startswith("perceptlab.") and not hasattr(module, "__path__")
            if own and Path(str(module.__file__)).resolve() not in planned:
                raise InputError(
                    f"This job ran {module.__file__}, which its key does not cover. Give the "
                    "rule's stage the name of the rule's script, and use one copy of perceptlab."
                )
        states = {digests.state(file) for file in self._read if file.exists()}
        if digests.digest(sorted(states)) != self.orders["states"]:
            newest = max(filter(Path.exists, self._read), key=lambda file: file.stat().st_ctime)
            raise InputError(
                f"A file changed while the workflow was running, probably {newest}. Run it again."
            )

    def _commit(self) -> None:
        seal = {
            self._final[name].name: {
                n: digests.sha256(f) for n, f in digests.files_in(path).items()
            }
            for name, path in self.output.items()
        }
        next(iter(self._final.values())).with_name(digests.SEAL).write_text(json.dumps(seal))
        for name, final in self._final.items():
            _remove(final)
            self.output[name].replace(final)
