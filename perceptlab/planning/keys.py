"""A job's outputs lie in a folder that is named after their origin.

That name is the key: a digest of the rule's code, its settings, and the paths of its inputs, which
hold their own keys. So a stale file is never picked up, and configs that agree on a job share it.
Snakemake runs whatever is missing.
"""

import re
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python
from snakemake.io import get_flag_value, strip_wildcard_constraints
from snakemake.rules import Rule

from perceptlab.base import digests
from perceptlab.planning import code
from perceptlab.planning.cases import Case
from perceptlab.planning.rules import FileSetting, Input, Setting

_LONGEST_HINT = 40


def labels_in(folder: str) -> list[str]:
    """The names in braces in a rule's folder, but for the key."""
    return [name for name in re.findall(r"{(\w+)}", folder) if name != "key"]


def _hint(label: object) -> str:
    """The key holds each label in full, so a path needs only a harmless likeness of it."""
    return re.sub(r"[^\w-]", "_", str(label), flags=re.ASCII)[:_LONGEST_HINT]


def _as_setting(param: Any) -> Setting:
    if isinstance(param, Setting):
        return param
    if callable(param):
        raise TypeError(
            "The key would miss a param that is a plain function. Wrap it in setting()."
        )
    return Setting(lambda case: param)


class KeyedRule:
    """What the keys of a rule's jobs cover, as read from the rule itself."""

    def __init__(self, rule: Rule) -> None:
        self.name: str = rule.name
        self.folder: str = strip_wildcard_constraints(rule.output[0]).rpartition("/")[0]
        self.output_names = [str(output).rpartition("/")[2] for output in rule.output]
        self.settings = {name: _as_setting(param) for name, param in rule.params.items()}
        if not all(isinstance(item, Input) for item in rule.input):
            raise TypeError(f"The key of {rule.name} would miss an input. Wrap each in needs().")
        self.inputs: dict[str, Input] = {
            name: item for name, item in rule.input.items() if item.in_key
        }

        # The script, and any module that it calls by name.
        self.code: tuple[str, ...] = (Path(rule.script).stem,)
        if module := rule.params.get("module"):
            self.code += (f"perceptlab.{module}",)

        self.captions: dict[str, Path] = {}  # by the names of the outputs that are figures
        for name, output in rule.output.items():
            if in_report := get_flag_value(output, "report"):
                self.captions[name] = Path(str(in_report.caption))

        self._labels = labels_in(self.folder)
        self._known_folders: dict[tuple[object, ...], str] = {}

    def folder_of(self, case: Case) -> str:
        """Where this rule's outputs lie in a case."""
        labels = {name: case[name] for name in self._labels}
        identity = (case.config_json, case.plan.conda, *labels.values())
        if identity not in self._known_folders:
            # A job sees only the labels that its folder shows.
            job = PlannedJob(self, case.with_only(**labels))
            key = job.key()
            case.plan.jobs.setdefault(key, job)
            hints = {name: _hint(value) for name, value in labels.items()}
            self._known_folders[identity] = self.folder.format(key=key, **hints)
        return self._known_folders[identity]


class PlannedJob:
    """One case of a rule. It keeps the values that made its key, whatever changes later."""

    def __init__(self, rule: KeyedRule, case: Case) -> None:
        self.rule = rule
        self.case = case
        self._values = {name: setting.compute(case) for name, setting in rule.settings.items()}
        self._inputs = {name: item.paths(case) for name, item in rule.inputs.items()}
        self._software = code.software(rule.code, case.plan.conda)

    def key(self) -> str:
        settings = to_jsonable_python(self._values | self._file_contents())
        return digests.digest(
            self.rule.folder, self.case.labels, self._software, settings, self._inputs
        )

    def value_of(self, setting: Setting) -> Any:
        """As the job's script gets it."""
        name = next(name for name, other in self.rule.settings.items() if other is setting)
        value = self._values[name]
        return to_jsonable_python(value.value if isinstance(value, FileSetting) else value)

    def origin(self) -> dict[str, Any]:
        """What the key covers besides the settings, for scripts/_job.py to check and write down."""
        code_files = code.files_of(*self.rule.code)
        states = {file.state for file in code_files.values()}
        for value in self._file_settings().values():
            states.update(value.states)
        return {
            "code_files": [str(path) for path in code_files],
            "states": digests.digest(sorted(states)),
            "software": self._software,
            "your_files": to_jsonable_python(self._file_contents()),
        }

    def _file_settings(self) -> dict[str, FileSetting]:
        values = self._values.items()
        return {name: value for name, value in values if isinstance(value, FileSetting)}

    def _file_contents(self) -> dict[str, Any]:
        return {name: value.content for name, value in self._file_settings().items()}
