"""What each target puts in results/, and whether results/ holds just that."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from snakemake.exceptions import IncompleteCheckpointException

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.planning.checksums import read_cache, write_cache
from perceptlab.planning.plan import Plan, refusing
from perceptlab.planning.stages import Case, Spread, spread_out


class Result(NamedTuple):
    """One output of a rule, and where its copy goes."""

    name: str
    output: str
    place: str  # A folder of results/. It may hold labels in braces.
    spreads: Sequence[Spread]
    wanted: Callable[[Case], object]
    holding: Sequence[
        str
    ]  # For an output that is a folder: globs that fit only the files we put there.

    def copies(self, case: Case) -> Iterator[tuple[Case, str]]:
        """Each case of the rule, and the path of its copy."""
        for one in spread_out(case, self.spreads):
            folder = self.place.format(**one.labels)
            yield one, str(PurePosixPath("results", folder, PurePosixPath(self.output).name))


class Target:
    """`sections` are the parts of the config that it reads, and `parts` the targets within it."""

    def __init__(self, name: str, sections: Sequence[str], parts: Sequence["Target"] = ()) -> None:
        self.name, self.sections, self.parts = name, sections, parts
        self.own: list[Result] = []

    def publishes(
        self,
        place: str,
        *rules: Any,
        over: Sequence[Spread] = (),
        only_if: Callable[[Case], object] = lambda _: True,
        folder: Sequence[str] = (),
        names: str = "",
    ) -> None:
        """Copy the rules' outputs to results/<place>/, or remove old copies if `only_if` fails.

        `names` is a pattern for the outputs to copy. With `folder`, copy only the output that is
        one. It lists globs that fit just our files.
        """
        for name, output in (named for rule in rules for named in rule.output.items()):
            if re.match(names, name) and not (folder and Path(output).suffix):
                self.own.append(Result(name, output, place, over, only_if, folder))

    def walk(
        self, case: Case, chosen: Callable[[Result], object]
    ) -> Iterator[tuple[Result, Case, str]]:
        for part in self.parts:
            yield from part.walk(case, chosen)
        for result in filter(chosen, self.own):
            for one, copy in result.copies(case.at(target=self.name)):
                yield result, one, copy

    def copies(self, case: Case, chosen: Callable[[Result], object] = bool) -> dict[str, str]:
        """The path of each copy, by its source in work/."""
        wanted = self.walk(case, lambda result: chosen(result) and result.wanted(case))
        return {case.plan.paths(result.output, [one])[0]: copy for result, one, copy in wanted}

    def globs(self, case: Case) -> list[str]:
        """All that this target could have put in results/, under any config."""
        found = ["results/.partial.*"]
        for result, _, copy in self.walk(case, bool):
            inside = [f"{copy}/{glob}" for glob in (*result.holding, ".snakemake_timestamp")]
            found += inside if result.holding else [copy]
            found += [copy.removesuffix("pdf") + "svg"] * copy.endswith(".pdf")  # It is optional.
        return list(dict.fromkeys(found))


def target_of(case: Case) -> Target:
    target: Target = case.plan.targets[case["target"]]
    return target


class Results:
    """All the targets. Their rules add to them, and the rules in publish.smk read them."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.targets: dict[str, Target] = plan.targets
        self._asked: list[str] = []

    def target(self, name: str, *sections: str, parts: Sequence[Target] = ()) -> Target:
        return self.targets.setdefault(name, Target(name, sections, parts))

    def files(self, chosen: Callable[[Result], object] = bool) -> Callable[[Case], list[str]]:
        return lambda case: list(target_of(case).copies(case, chosen))

    def receipt(self, output: str, name: str) -> Callable[[Any], list[str]]:
        """A target's input: the receipt for its copies, which is void once results/ differs."""
        case = self.plan.main.at(target=name)
        receipts = self.plan.for_main(output, lambda _: [case])

        def paths(wildcards: Any) -> list[str]:
            self._asked.append(name)
            (receipt,) = receipts(wildcards)
            found = (file for glob in target_of(case).globs(case) for file in Path().glob(glob))
            if not self.plan.checksums.match({str(f): f for f in found}, read_cache(Path(receipt))):
                Path(receipt).unlink(missing_ok=True)
            return [receipt]

        return paths

    def pages_asked_for(self) -> list[str]:
        own = ((name, one) for name in sorted({*self._asked}) for one in self.targets[name].own)
        pages = (
            one.copies(self.plan.main.at(target=name)) for name, one in own if one.name == "page"
        )
        return [copy for copies in pages for _, copy in copies]

    def constraint(self) -> str:
        """Fits just our own files, so that a parent workflow can make others under results/."""
        found = (copy for t in self.targets.values() for _, _, copy in t.walk(self.plan.main, bool))
        return "|".join(re.escape(copy.removeprefix("results/")) for copy in dict.fromkeys(found))

    def _origin(self, path: str) -> tuple[Result, Case]:
        for target in self.targets.values():
            for result, case, copy in target.walk(self.plan.main, bool):
                if copy == path and not result.holding and result.wanted(case):
                    return result, case
        raise InputError(
            f"No rule makes the file {path} under this config. Ask for a target, such as `all`."
        )

    def one_file(self, record: str, receipt: str) -> Callable[[Any], dict[str, list[str] | str]]:
        """The inputs for copying a single file: its source, and its target's present `record`."""

        def inputs(wildcards: Any) -> dict[str, list[str] | str]:
            copy = Path("results", wildcards.path)
            with refusing():
                try:
                    result, case = self._origin(str(copy))
                    source, described = self.plan.undamaged(
                        [self.plan.paths(o, [case])[0] for o in (result.output, record)]
                    )
                except IncompleteCheckpointException:
                    if not copy.exists():
                        raise
                    # Snakemake would not wait for the checkpoint, but take the copy for fresh.
                    raise InputError(
                        "A model has to be fetched first. Run the target `downloads`, and then "
                        f"ask for {copy} again."
                    ) from None
            # Snakemake would take any copy that is newer than its source for up to date.
            stamp = Path("work/publish/files", digest(str(copy)))
            if not (
                stamp.exists()
                and Path(source).exists()
                and self.plan.checksums.match(
                    {"": copy}, {"": self.plan.checksums.of(Path(source))}
                )
            ):
                write_cache(stamp, os.urandom(8).hex())
            # A record or a page speaks for all of its target's files, so they come first.
            speaks = copy.parts[1] == "records" or result.output.startswith("work/pages/")
            rest = self.receipt(receipt, case["target"])(None) if speaks else []
            return {"source": source, "record": described, "stamp": str(stamp), "rest": rest}

        return inputs
