"""Whether results/ is up to date: for a whole target, or for a file that is asked for by name."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from snakemake.exceptions import IncompleteCheckpointException
from snakemake.iocontainers import Wildcards

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.planning.checksums import read_cache, write_cache
from perceptlab.planning.plan import Plan
from perceptlab.planning.refusals import refusing
from perceptlab.planning.rules import Input
from perceptlab.planning.targets import Copy


class Receipt(Input):
    """A target's input: the output of `publish`, which is void once results/ differs from it."""

    def __init__(self, output: str, target: str) -> None:
        super().__init__(lambda case: [case.plan.path(output, case.at(target=target))])
        self._target = target

    def __call__(self, wildcards: Wildcards) -> list[str]:
        (receipt,) = super().__call__(wildcards)
        _void_if_untrue(self.plan, self._target, Path(receipt))
        return [receipt]


def _void_if_untrue(plan: Plan, target: str, receipt: Path) -> None:
    plan.targets_asked_for.add(target)
    globs = plan.targets[target].globs(plan.main)
    present = {str(file): file for glob in globs for file in Path().glob(glob)}
    if not plan.checksums.match(present, read_cache(receipt)):
        receipt.unlink(missing_ok=True)


def _possible_copies(plan: Plan) -> list[Copy]:
    targets = plan.targets.values()
    return [copy for target in targets for copy in target.every_possible_copy(plan.main)]


def our_paths(plan: Plan) -> str:
    """A wildcard constraint that leaves other files of results/ to a parent workflow."""
    paths = dict.fromkeys(copy.path.removeprefix("results/") for copy in _possible_copies(plan))
    return "|".join(map(re.escape, paths))


def _copy_at(plan: Plan, path: Path) -> Copy:
    for copy in _possible_copies(plan):
        if Path(copy.path) == path and not copy.result.holding and copy.result.is_wanted(copy.case):
            return copy
    raise InputError(
        f"No rule makes the file {path} under this config. Ask for a target, such as `all`."
    )


def _stamp(plan: Plan, source: Path, copy: Path) -> str:
    """An input that is renewed when the copy differs from its source.

    Snakemake would take any copy that is newer than its source for up to date.
    """
    stamp = Path("work/publish/files", digest(str(copy)))
    checksums = plan.checksums
    is_true = source.exists() and checksums.match({"": copy}, {"": checksums.of(source)})
    if not (is_true and stamp.exists()):
        write_cache(stamp, os.urandom(8).hex())
    return str(stamp)


def single_file(
    plan: Plan, record: str, receipt: str
) -> Callable[[Wildcards], dict[str, list[str] | str]]:
    """The inputs for copying one file: its source, and its target's present `record`."""

    def inputs(wildcards: Wildcards) -> dict[str, list[str] | str]:
        path = Path("results", wildcards.path)
        with refusing():
            try:
                copy = _copy_at(plan, path)
                source = copy.source()
                present_record = plan.path(record, copy.case)
            except IncompleteCheckpointException:
                if not path.exists():
                    raise
                # Snakemake would not wait for the checkpoint, but take the copy for fresh.
                raise InputError(
                    "A model has to be fetched first. Run the target `downloads`, and then "
                    f"ask for {path} again."
                ) from None

            # A record or a page speaks for all of its target's files, so they come first.
            whole_target = []
            if source.startswith(("work/records/", "work/pages/")):
                whole_target = [plan.path(receipt, copy.case)]
            plan.redo_damaged([source, present_record, *whole_target])
            for target_receipt in whole_target:
                _void_if_untrue(plan, copy.case["target"], Path(target_receipt))
        return {
            "source": source,
            "record": present_record,
            "stamp": _stamp(plan, Path(source), path),
            "whole_target": whole_target,
        }

    return inputs
