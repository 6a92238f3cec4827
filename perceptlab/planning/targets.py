"""What each target copies from work/ to results/."""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import PurePosixPath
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
    holding: Sequence[str]  # For an output that is a folder: globs that fit only our files.


class Copy(NamedTuple):
    """A result in one case, and its place in results/."""

    result: Result
    case: Case
    path: str

    def source(self) -> str:
        """Its path in work/."""
        return self.case.plan.path(self.result.output, self.case)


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
        for_each: Sequence[FanOut] = (),
        only_if: Callable[[Case], object] = _always,
        holding: Sequence[str] = (),
    ) -> None:
        """Copy the rules' outputs to results/<folder>/, or remove old copies if `only_if` fails.

        `only` picks outputs by the names of their files, without the endings. For outputs that are
        folders, `holding` lists globs that fit just our files.
        """
        for rule in rules:
            for name, output in rule.output.items():
                if only is None or PurePosixPath(output).stem in only:
                    self.results.append(Result(name, output, folder, for_each, only_if, holding))

    def possible_copies(self, case: Case, select: Callable[[Result], object]) -> Iterator[Copy]:
        """Those of the selected results, whether or not this config wants them."""
        for part in self.parts:
            yield from part.possible_copies(case, select)
        for result in filter(select, self.results):
            name = PurePosixPath(result.output).name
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

    def globs(self, case: Case) -> list[str]:
        """All that this target could have put in results/, under any config."""
        globs = ["results/.partial.*"]
        for copy in self.every_possible_copy(case):
            if copy.result.holding:
                inside = (*copy.result.holding, ".snakemake_timestamp")
                globs += [f"{copy.path}/{glob}" for glob in inside]
            else:
                globs.append(copy.path)
            if copy.path.endswith(".pdf"):  # The SVG beside it is optional.
                globs.append(copy.path.removesuffix("pdf") + "svg")
        return list(dict.fromkeys(globs))


def target_of(case: Case) -> Target:
    return case.plan.targets[case["target"]]


def sources(case: Case) -> list[str]:
    """All the files in work/ that this case's target publishes."""
    return list(destinations(case))


def destinations(case: Case) -> dict[str, str]:
    """The path of each copy, by its source."""
    return {copy.source(): copy.path for copy in target_of(case).copies(case)}


def globs(case: Case) -> list[str]:
    return target_of(case).globs(case)
