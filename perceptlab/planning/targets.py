"""What each target copies from work/ to results/."""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from snakemake.rules import RuleProxy

from perceptlab.planning.cases import Case, FanOut, fan_out


class Result(NamedTuple):
    """An output of a rule that a target publishes."""

    name: str
    output: str
    folder: str  # Under results/. It may hold labels in braces.
    fan_outs: Sequence[FanOut]
    is_wanted: Callable[[Case], object]
    members: Callable[[Case], list[str]]  # of a zip file, as far as they are known beforehand

    @property
    def is_folder(self) -> bool:
        """A zip file is unpacked. Snakemake would empty a folder, with any file of the user's."""
        return self.output.endswith(".zip")


class Copy(NamedTuple):
    """A result in one case, and its place in results/."""

    result: Result
    case: Case
    path: str

    def source(self) -> str:
        """Its path in work/."""
        return self.case.plan.path(self.result.output, self.case)

    def known_files(self) -> list[Path]:
        """The files in results/ that it is known to make, before its job has run."""
        if self.result.is_folder:
            return [Path(self.path, name) for name in self.result.members(self.case)]
        return [Path(self.path)]


def _always(_: object) -> bool:
    return True


class Target:
    """`sections` are the parts of the config that it reads, and `parts` the targets within it."""

    def __init__(self, name: str, sections: Sequence[str], parts: Sequence["Target"]) -> None:
        self.name = name
        self.sections = sections
        self.parts = parts
        self.results: list[Result] = []

    def publishes(
        self,
        folder: str,
        *rules: RuleProxy,
        only: Collection[str] | None = None,
        but: Collection[str] = (),
        for_each: Sequence[FanOut] = (),
        only_if: Callable[[Case], object] = _always,
        members: Callable[[Case], list[str]] = lambda case: [],
    ) -> None:
        """Copy the rules' outputs to results/<folder>/, or remove old copies if `only_if` fails.

        `only` picks outputs by the names of their files, without the endings, and `but` leaves
        some out. `members` names the files of a zip file, so that one of the user's in their way
        stops the run before any work.
        """
        for rule in rules:
            for name, output in rule.output.items():
                stem = PurePosixPath(output).stem
                if (only is None or stem in only) and stem not in but:
                    self.results.append(Result(name, output, folder, for_each, only_if, members))

    def possible_copies(self, case: Case, select: Callable[[Result], object]) -> Iterator[Copy]:
        """Those of the selected results, whether or not this config wants them."""
        for part in self.parts:
            yield from part.possible_copies(case, select)
        for result in filter(select, self.results):
            name = PurePosixPath(result.output).name.removesuffix(".zip")
            for result_case in fan_out(case.at(target=self.name), result.fan_outs):
                folder = result.folder.format(**result_case.labels)
                yield Copy(result, result_case, str(PurePosixPath("results", folder, name)))

    def every_possible_copy(self, case: Case) -> Iterator[Copy]:
        return self.possible_copies(case, _always)

    def copies(self, case: Case, select: Callable[[Result], object] = _always) -> list[Copy]:
        """Those of the selected results that this config wants."""
        return list(
            self.possible_copies(case, lambda result: select(result) and result.is_wanted(case))
        )

    def names(self) -> list[str]:
        """Its own, and then those of all the targets within it."""
        return [self.name, *(name for part in self.parts for name in part.names())]


def target_of(case: Case) -> Target:
    return case.plan.targets[case["target"]]


def sources(case: Case) -> list[str]:
    """All the files in work/ that this case's target publishes."""
    return [copy.source() for copy in target_of(case).copies(case)]


def deliveries(case: Case) -> list[tuple[str, str, str]]:
    """Each of those, its place in results/, and the innermost target that it belongs to."""
    copies = target_of(case).copies(case)
    return [(copy.source(), copy.path, copy.case["target"]) for copy in copies]


def names(case: Case) -> list[str]:
    return target_of(case).names()
