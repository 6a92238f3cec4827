"""Whether results/ is up to date: for a whole target, or for a file that is asked for by name."""

import re
from collections.abc import Callable
from pathlib import Path

from snakemake.exceptions import IncompleteCheckpointException
from snakemake.iocontainers import Wildcards

from perceptlab.base.errors import InputError
from perceptlab.planning.json_files import read_json
from perceptlab.planning.plan import Plan
from perceptlab.planning.refusals import refusing
from perceptlab.planning.results.ownership import Ownership
from perceptlab.planning.rules import Input
from perceptlab.planning.targets import Copy


class Receipt(Input):
    """A target's input: the output of `publish`, which is made again once results/ differs."""

    def __init__(self, output: str, target: str) -> None:
        super().__init__(lambda case: [case.plan.path(output, case.at(target=target))])
        self._target = target

    def __call__(self, wildcards: Wildcards) -> list[str]:
        (receipt,) = super().__call__(wildcards)
        with refusing():
            _ask_for(self.plan, self._target, receipt)
        return [receipt]


def is_true(plan: Plan, receipt: str) -> bool:
    """Whether results/ holds the copies that this receipt is for."""
    checksums = read_json(Path(receipt))
    return bool(checksums) and plan.checksums.match(
        {name: Path(name) for name in checksums}, checksums
    )


def _ask_for(plan: Plan, target: str, receipt: str) -> None:
    plan.receipts_asked_for[target] = receipt
    if not is_true(plan, receipt):
        copies = plan.targets[target].copies(plan.main)
        Ownership().refuse_to_replace([file for copy in copies for file in copy.known_files()])
        plan.run.redo(receipt)


def _possible_copies(plan: Plan) -> list[Copy]:
    targets = plan.targets.values()
    return [copy for target in targets for copy in target.every_possible_copy(plan.main)]


def our_paths(plan: Plan) -> str:
    """A wildcard constraint that leaves other files of results/ to a parent workflow."""
    paths = dict.fromkeys(copy.path.removeprefix("results/") for copy in _possible_copies(plan))
    return "|".join(map(re.escape, paths))


def _copy_at(plan: Plan, path: Path) -> Copy:
    for copy in _possible_copies(plan):
        result = copy.result
        if Path(copy.path) == path and not result.is_folder and result.is_wanted(copy.case):
            return copy
    raise InputError(
        f"No rule makes the file {path} under this config. Ask for a target, such as `all`."
    )


def _is_copy_of(plan: Plan, source: Path, copy: Path) -> bool:
    if not (source.is_file() and copy.is_file()):
        return False
    return plan.checksums.of(source) == plan.checksums.of(copy)


def single_file(
    plan: Plan, record: list[str], receipt: str
) -> Callable[[Wildcards], dict[str, list[str] | str]]:
    """The inputs for copying one file: its source, and its target's present `record`."""

    def inputs(wildcards: Wildcards) -> dict[str, list[str] | str]:
        path = Path("results", wildcards.path)
        with refusing():
            try:
                copy = _copy_at(plan, path)
                source = copy.source()
                present_record = plan.paths(record, [copy.case])
            except IncompleteCheckpointException:
                if not path.exists():
                    raise
                # Snakemake would not wait for the checkpoint, but take the copy for fresh.
                raise InputError(
                    "A model has to be fetched first. Run the target `downloads`, and then "
                    f"ask for {path} again."
                ) from None

            Ownership().refuse_to_replace([path])
            # Snakemake would take any copy that is newer than its source for up to date.
            if not _is_copy_of(plan, Path(source), path):
                plan.run.redo(str(path))

            # A record or a page speaks for all of its target's files, so they come first.
            whole_target = []
            if source.startswith(("work/records/", "work/pages/")):
                whole_target = [plan.path(receipt, copy.case)]
                _ask_for(plan, copy.case["target"], whole_target[0])
            plan.redo_damaged([source, *present_record, *whole_target])
        return {"source": source, "record": present_record, "whole_target": whole_target}

    return inputs
