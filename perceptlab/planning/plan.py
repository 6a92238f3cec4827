"""What the stages of one run share: the config, the checksums, and the case behind each key."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from snakemake.exceptions import IncompleteCheckpointException

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import Layer, resolve
from perceptlab.planning.checksums import Checksums
from perceptlab.planning.stages import Case, Output, Spread, Stage, discard_damage, spread_out

T = TypeVar("T")
_LIBRARIES_MB = 400
_SNAKEMAKE_MB = 500  # On a cluster's node, two of its processes stand around each job.


@contextmanager
def refusing() -> Iterator[None]:
    """Stop with the message alone. Snakemake would bury an exception in a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


class Plan:
    def __init__(self, overrides: Layer, conda: bool) -> None:
        with refusing():
            self.main = Case(self, resolve(overrides))
            for folder in map(Path, ("work", "results", "logs")):
                if folder.is_symlink() and not folder.exists():
                    raise InputError(
                        f"{folder} links to {folder.readlink()}, which is gone. "
                        "Make that folder again."
                    )
        self.conda = conda
        self.checksums = Checksums(Path("work/checksums.json"))
        self.stages: dict[str, Stage] = {}  # by their folders' patterns
        self.cases: dict[str, tuple[Stage, Case]] = {}  # by key
        self.targets: dict[str, Any] = {}  # see results.py
        self._requests: list[Callable[[], object]] = []  # Each works out all of one target's keys.
        self._checked: set[PurePosixPath] = set()

    def paths(self, output: Output, cases: Iterable[Case]) -> list[str]:
        """Where a rule's `output` lies in each case."""
        found = []
        for case in cases:
            picked = output(case) if callable(output) else output
            for pattern in [picked] if isinstance(picked, str) else picked or []:
                folder, _, name = pattern.rpartition("/")
                stage = self.stages.get(folder)
                found.append(f"{stage.folder_of(case) if stage else folder}/{name}")
        return found

    def undamaged(self, paths: list[str]) -> list[str]:
        """The same paths, once any damaged file in their folders of work/ is out of the way."""
        for folder in {PurePosixPath(path).parent for path in paths} - self._checked:
            self._checked.add(folder)
            if folder.parts[0] == "work":
                discard_damage(folder, self.checksums.match)
        return paths

    def _lookup(self, key: str) -> tuple[Stage, Case]:
        # A cluster node starts from one job's key, with no target to lead there.
        for request in self._requests:
            if key not in self.cases:
                with suppress(InputError, IncompleteCheckpointException):
                    request()
        if key not in self.cases:
            raise InputError(
                f"This config has no job with the key {key}. If the config, the code or a file of "
                "yours changed during the run, run it again. Otherwise ask for a target, such "
                "as `all`."
            )
        return self.cases[key]

    def keys_in_use(self, receipt: str, *required: str) -> list[str]:
        """Of every target that this config could build, with conda or without.

        A slip that makes one of the `required` targets refuse must not make its work look unused.
        """
        with refusing():
            try:
                self.paths(receipt, [self.main.at(target=name) for name in required])
            except IncompleteCheckpointException:
                raise InputError("A model is missing. Run the target `downloads` first.") from None
        for _ in range(2):
            self.conda = not self.conda
            for request in self._requests:
                with suppress(InputError, IncompleteCheckpointException):
                    request()
        return sorted(self.cases)

    def per_job(self, function: Callable[[Stage, Case], T]) -> Callable[[Any], T]:
        """A function of a job's wildcards, as Snakemake calls it."""

        def call(wildcards: Any) -> T:
            with refusing():
                return function(*self._lookup(wildcards.key))

        return call

    def for_main(self, output: Output, *spreads: Spread) -> Callable[[Any], list[str]]:
        """An input for a rule that has no stage: `output` under the main config."""

        def paths(wildcards: Any) -> list[str]:
            with refusing():
                return self.undamaged(self.paths(output, spread_out(self.main, spreads)))

        self._requests.append(lambda: self.paths(output, spread_out(self.main, spreads)))
        return paths

    def orders(self, wildcards: Any, input: Any) -> dict[str, Any]:
        """Taking `input` keeps this out of Snakemake's rerun triggers: the key covers it."""
        return self.per_job(lambda stage, _: stage.orders(wildcards.key))(wildcards)

    def resources(self) -> dict[str, Callable[..., int]]:
        """Megabytes and minutes, which grow with the job and double on each retry."""
        demand = self.per_job(lambda stage, case: stage.demand(case))
        return {
            "mem_mb": lambda wildcards, attempt: (
                math.ceil(_LIBRARIES_MB + _SNAKEMAKE_MB + demand(wildcards).megabytes)
                << (attempt - 1)
            ),
            "runtime": lambda wildcards, attempt: (
                math.ceil(5 + demand(wildcards).seconds / 60) << (attempt - 1)
            ),
        }
