"""A stage gives a rule its settings, and its outputs a folder that is named after their origin.

The folder ends in a key: a digest of the code, the settings and the paths of the rule's inputs,
which hold their own keys. So a stale file is never picked up, and configs that agree on a stage
share it. Snakemake runs whatever is missing.
"""

import re
import shutil
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic_core import to_jsonable_python

from perceptlab.base import digests
from perceptlab.base.errors import InputError
from perceptlab.config.schema import Config
from perceptlab.planning import code
from perceptlab.planning.checksums import read_cache

if TYPE_CHECKING:
    from perceptlab.planning.plan import Plan


def _replaced(model: Any, dotted: str, value: Any) -> Any:
    first, _, rest = dotted.partition(".")
    inner = _replaced(getattr(model, first), rest, value) if rest else value
    return model.model_copy(update={first: inner})


class Case:
    """One use of a rule: a whole config, and labels such as the data set or the batch."""

    def __init__(self, plan: "Plan", config: Config) -> None:
        self.plan, self.config, self.text = plan, config, config.model_dump_json()
        self.labels: dict[str, Any] = {}

    def __getitem__(self, label: str) -> Any:
        return self.labels[label]

    def at(self, **labels: Any) -> "Case":
        """The same case, with further labels."""
        other = object.__new__(Case)
        vars(other).update(vars(self), labels=self.labels | labels)
        return other

    def under(self, changes: Mapping[str, Any]) -> "Case":
        """The same case, with other values for some dotted keys."""
        config = self.config
        for key, value in changes.items():
            config = _replaced(config, key, value)
        return Case(self.plan, config).at(**self.labels)


# Turns one case into those that it needs of an earlier rule: several, one or none.
Spread = Callable[[Case], Iterable[Case]]
# A rule's output, a list of them, or a function that picks one for a case.
Output = str | list[str] | Callable[[Case], str | None]


def spread_out(case: Case, spreads: Iterable[Spread]) -> list[Case]:
    cases = [case]
    for spread in spreads:
        cases = [each for one in cases for each in spread(one)]
    return cases


def when(condition: Callable[[Case], object]) -> Spread:
    return lambda case: [case] if condition(case) else []


def under(changes: Mapping[str, Any]) -> Spread:
    return lambda case: [case.under(changes)]


def each(label: str, values: Iterable[Any]) -> Spread:
    return lambda case: [case.at(**{label: value}) for value in values]


def batch_count(total: int, size: int) -> range:
    return range(1, -(-total // size) + 1)


def batch_numbers(case: Case, total: int, size: int) -> tuple[int, int]:
    """Where this case's batch starts and ends among `total` things."""
    return (case["batch"] - 1) * size, min(case["batch"] * size, total)


class UserFiles(NamedTuple):
    """A setting that stands for files of the user's."""

    value: Any  # what the job is told
    content: Any  # what enters the key in its place
    states: list[str]  # The job fails if the files that it reads no longer have these.


class Demand(NamedTuple):
    megabytes: float = 100  # beyond what the libraries take
    seconds: float = 0


class Stage:
    """`folder` may hold labels in braces. A setting is a dotted key, or a function of the case."""

    def __init__(
        self,
        plan: "Plan",
        folder: str,
        script: str,
        module: str | None = None,
        *,
        demand: Callable[[Case], Demand] = lambda _: Demand(),
        **settings: str | Callable[[Case], Any],
    ) -> None:
        self.plan, self.demand, self._settings = plan, demand, settings
        self.folder, self.log = f"work/{folder}/{{key}}", f"logs/{folder}/{{key}}.log"
        self.module = module and f"perceptlab.{module}"
        self.code = (script, self.module) if self.module else (script,)
        self._labels = re.findall(r"{(\w+)}", folder)
        self._edges: list[Callable[[Case], list[str]]] = []
        self._folders: dict[tuple[Any, ...], str] = {}
        self._keyed: dict[str, dict[str, Any]] = {}
        plan.stages[self.folder] = self

    def __truediv__(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def tables(self, *names: str) -> dict[str, str]:
        return {name: self / f"{name}.csv" for name in names}

    def caption(self, name: str) -> Path:
        """Captions lie beside the module that draws their figures."""
        return code.modules()[self.code[-1]].with_name(f"{name}.rst")

    def labels_of(self, name: str) -> dict[str, str]:
        """What Snakemake's own report calls an output."""
        return {"figure": name} | {label: f"{{{label}}}" for label in self._labels}

    def needs(self, output: Output, *spreads: Spread) -> Callable[[Any], list[str]]:
        """An input: another rule's `output`, for this case or for those that it spreads into."""
        return self.gathers(lambda case: self.plan.paths(output, spread_out(case, spreads)))

    def gathers(self, paths: Callable[[Case], list[str]]) -> Callable[[Any], list[str]]:
        self._edges.append(paths)

        def inputs(stage: Stage, case: Case) -> list[str]:
            if stage is not self:  # Its key would not cover this input.
                raise InputError(f"The rule for {stage.folder} needs inputs of its own stage.")
            return self.plan.undamaged(paths(case))

        return self.plan.per_job(inputs)

    def _settings_for(self, case: Case) -> dict[str, Any]:
        return {
            name: attrgetter(source)(case.config) if isinstance(source, str) else source(case)
            for name, source in self._settings.items()
        }

    def folder_of(self, case: Case) -> str:
        labels = {name: case[name] for name in self._labels}
        if (known := (case.text, self.plan.conda, *labels.values())) not in self._folders:
            # A stage sees only the labels that its folder shows.
            case = case.at()
            case.labels = labels
            settings = self._settings_for(case)
            keyed = {n: v.content if isinstance(v, UserFiles) else v for n, v in settings.items()}
            inputs = [edge(case) for edge in self._edges]
            software = code.software(self.code, self.plan.conda)
            key = digests.digest(self.folder, labels, software, to_jsonable_python(keyed), inputs)
            self.register(key, case, settings)
            # The key holds each label in full, so the path needs only a harmless hint of it.
            hints = {
                n: re.sub(r"[^\w-]", "_", str(v), flags=re.ASCII)[:40] for n, v in labels.items()
            }
            self._folders[known] = self.folder.format(key=key, **hints)
        return self._folders[known]

    def register(self, key: str, case: Case, settings: dict[str, Any] | None = None) -> None:
        """A job gets the settings that made its key, whatever has changed since."""
        self.plan.cases.setdefault(key, (self, case))
        self._keyed.setdefault(key, settings or self._settings_for(case))

    def orders(self, key: str) -> dict[str, Any]:
        """All that the job is told: see scripts/_job.py."""
        settings, files = dict(self._keyed[key]), code.files_of(*self.code)
        states = [file.state for file in files.values()]
        for name, value in settings.items():
            if isinstance(value, UserFiles):
                settings[name], states = value.value, states + value.states
        return {
            "settings": to_jsonable_python(settings),
            "module": self.module,
            "code": list(map(str, files)),
            "states": digests.digest(sorted(set(states))),
        }


def discard_damage(folder: PurePosixPath, matches: Callable[..., bool]) -> None:
    """Delete the outputs here that are not as their job wrote them. Snakemake makes them again."""
    seal = read_cache(Path(folder, digests.SEAL))
    for output in Path(folder).glob("[!.]*"):
        if not matches(digests.files_in(output), seal.get(output.name)):
            shutil.rmtree(output) if output.is_dir() else output.unlink(missing_ok=True)
