"""A script's side of a Snakemake job: its settings and files, a log, and all-or-nothing outputs.

Scripts import this first, so that even a failing import ends up in the log.
"""

import gc
import os
import resource
import shutil
import sys
import time
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

import perceptlab

_snakemake: Any = sys.modules["__main__"].snakemake

# Another copy may be installed. The one that the job's key describes lies beside the scripts.
if (_beside := Path(_snakemake.scriptdir).parent / "perceptlab").is_dir():
    perceptlab.__path__[:] = [str(_beside)]

from perceptlab.common import InputError  # noqa: E402

_QUIET_SECONDS = 15


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


class Job:
    def __init__(self, snakemake: Any) -> None:
        self.params, self.settings = snakemake.params, snakemake.params.settings
        self.input: dict[str, Any] = {
            name: Path(paths) if isinstance(paths, str) else [Path(path) for path in paths]
            for name, paths in snakemake.input.items()
        }
        self._stamp = self.input.pop("stamp", None)
        self._final = {name: Path(path) for name, path in snakemake.output.items()}
        # Outputs get their real names only once all of them are whole.
        self.output = {name: p.with_name(f".partial.{p.name}") for name, p in self._final.items()}

        self._terminal = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
        log = os.open(snakemake.log[0], os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
        os.dup2(log, 1)
        os.dup2(log, 2)
        self._last_shown = time.monotonic()
        sys.excepthook = self._report
        gc.set_threshold(100_000)  # Collecting during the imports takes a fifth of a short job.

    def _report(
        self, kind: type[BaseException], error: BaseException, _: TracebackType | None
    ) -> None:
        text = (
            f"Error: {error}\n"
            if kind is InputError
            else "".join(traceback.format_exception(error))
        )
        for stream in (self._terminal, sys.stderr):
            stream.write(text)
            stream.flush()

    def progress(self, text: str) -> None:
        """Log `text`. A long job also shows its latest line now and then."""
        print(text, flush=True)
        if time.monotonic() - self._last_shown > _QUIET_SECONDS:
            self._last_shown = time.monotonic()
            print(text, file=self._terminal, flush=True)

    def _discard(self) -> None:
        for partial in self.output.values():
            _remove(partial)

    def __enter__(self) -> None:
        self._discard()  # What a killed run left.

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind:
            self._discard()
            return
        for name, final in self._final.items():
            _remove(final)
            self.output[name].replace(final)
        if self._stamp:
            for other in set(self._stamp.parent.iterdir()) - {self._stamp}:
                other.unlink(missing_ok=True)
        usage = resource.getrusage(resource.RUSAGE_SELF)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"Done: {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB at peak.")
        # Tearing down the large libraries would take longer than most jobs' own work.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


job = Job(_snakemake)
