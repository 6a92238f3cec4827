"""What the rules of one run share: the config, the targets, and the job behind each key."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake.exceptions import IncompleteCheckpointException
from snakemake.iocontainers import InputFiles, Wildcards
from snakemake.rules import Rule

from perceptlab.base import digests
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import Layer, resolve
from perceptlab.planning.cases import Case
from perceptlab.planning.checksums import Checksums
from perceptlab.planning.json_files import read_json
from perceptlab.planning.keys import KeyedRule, PlannedJob
from perceptlab.planning.refusals import refusing
from perceptlab.planning.rules import Declaration, Input, Output
from perceptlab.planning.run import Run
from perceptlab.planning.targets import Target


def _refuse_broken_links() -> None:
    for folder in map(Path, ("work", "results", "logs")):
        if folder.is_symlink() and not folder.exists():
            raise InputError(
                f"{folder} links to {folder.readlink()}, which is gone. Make that folder again."
            )


def _unread_declarations(rule: Rule) -> list[Declaration]:
    items = [*rule.input, *rule.params]
    return [item for item in items if isinstance(item, Declaration) and not hasattr(item, "plan")]


class Plan:
    def __init__(self, overrides: Layer, run: Run) -> None:
        with refusing():
            self.main = Case(self, resolve(overrides))
            _refuse_broken_links()
        self.run = run
        self.conda = run.uses_conda
        self.checksums = Checksums(Path("work/.perceptlab/checksums.json"), run)
        self.rules: dict[str, KeyedRule] = {}  # by the patterns of their folders
        self.jobs: dict[str, PlannedJob] = {}  # by key, as far as they have been worked out
        self.targets: dict[str, Target] = {}
        self.receipts_asked_for: dict[str, str] = {}  # by target
        self._target_inputs: list[Input] = []  # Together, they lead to every job.
        self._damaged: dict[Path, list[Path]] = {}  # by folder, as far as they are checked

    def add_target(self, name: str, reads: list[str], includes: Iterable[str] = ()) -> None:
        """`reads` are sections of the config, and `includes` the names of earlier targets."""
        self.targets[name] = Target(name, reads, [self.targets[part] for part in includes])

    def read_rules(self, rules: Iterable[Rule]) -> None:
        """Take in our rules, once all are declared. A parent workflow's are passed over."""
        declared = [(rule, _unread_declarations(rule)) for rule in rules]
        for rule, declarations in declared:
            if not declarations:
                continue
            for declaration in declarations:
                declaration.plan = self
            if "key" in rule.wildcard_names:
                keyed = KeyedRule(rule)
                self.rules[keyed.folder] = keyed
                # Added here so that no rule can forget it. Snakemake has no public way to do so.
                rule.set_params(origin=self._origin)
            else:
                self._target_inputs += [item for item in declarations if isinstance(item, Input)]

    def _origin(self, wildcards: Wildcards, input: InputFiles) -> dict[str, Any]:
        with refusing():
            return self.job(wildcards.key).origin()

    def rule_of(self, output: str) -> KeyedRule:
        return self.rules[output.rpartition("/")[0]]

    def path(self, output: str, case: Case) -> str:
        """Where a rule's output lies in a case. Any other path stays as it is."""
        folder, _, name = output.rpartition("/")
        if folder in self.rules:
            folder = self.rules[folder].folder_of(case)
        return f"{folder}/{name}"

    def paths(self, output: Output, cases: Iterable[Case]) -> list[str]:
        """Where `output` lies in each of the cases."""
        paths = []
        for case in cases:
            picked = output(case) if callable(output) else output
            if isinstance(picked, str):
                picked = [picked]
            paths += [self.path(pattern, case) for pattern in picked or []]
        return paths

    def case_of(self, wildcards: Wildcards) -> Case:
        """A rule with no key, such as a target, runs under the main config."""
        key = wildcards.get("key")
        return self.job(key).case if key else self.main

    def job(self, key: str) -> PlannedJob:
        # A cluster's node starts from one job's key, with no target to lead there.
        for target_input in self._target_inputs:
            if key in self.jobs:
                break
            self._work_out(target_input)
        if key not in self.jobs:
            raise InputError(
                f"This config has no job with the key {key}. If the config, the code or a file of "
                "yours changed during the run, run it again. Otherwise ask for a target, such "
                "as `all`."
            )
        return self.jobs[key]

    def _work_out(self, target_input: Input) -> None:
        """Add a target's jobs, as far as this config can build it."""
        with suppress(InputError, IncompleteCheckpointException):
            target_input.paths(self.main)

    def keys_in_use(self, receipt: str, *required_targets: str) -> list[str]:
        """Those of every target that this config could build, with conda or without.

        A slip that makes a required target refuse must not make its work look unused.
        """
        with refusing():
            try:
                self.paths(receipt, [self.main.at(target=name) for name in required_targets])
            except IncompleteCheckpointException:
                raise InputError("A model is missing. Run the target `downloads` first.") from None
        in_conda = self.conda
        for conda in (not in_conda, in_conda):
            self.conda = conda
            for target_input in self._target_inputs:
                self._work_out(target_input)
        return sorted(self.jobs)

    def damaged_outputs(self, folder: Path) -> list[Path]:
        """Those of a job in work/ that are there, but not as the job wrote them."""
        if folder not in self._damaged:
            job = self.jobs.get(folder.name)
            names = job.rule.output_names if job and folder.parts[0] == "work" else []
            seal = read_json(folder / digests.SEAL)
            self._damaged[folder] = []
            for output in (folder / name for name in names):
                if output.exists() and not self.checksums.match(
                    {"": output}, seal.get(output.name)
                ):
                    self._damaged[folder].append(output)
        return self._damaged[folder]

    def redo_damaged(self, paths: Iterable[str]) -> None:
        """Have the jobs behind these paths run again, if any of their outputs is damaged."""
        if not self.run.is_main_process:
            return
        for folder in {Path(path).parent for path in paths}:
            for output in self.damaged_outputs(folder):
                self.run.redo(str(output))
