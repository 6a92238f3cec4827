"""This call of Snakemake: whether it runs jobs or only looks, and what it has to redo.

Planning changes nothing itself, but for caches in a real run. So a dry run shows what a real one
would do, and leaves every file as it was.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakemake.persistence.file import FilePersistence
from snakemake.settings.types import DeploymentMethod

from perceptlab.planning.json_files import read_json, write_json

if TYPE_CHECKING:  # Snakemake cannot import this module before its others.
    from snakemake.workflow import Workflow


class Run:
    def __init__(self, workflow: "Workflow") -> None:
        self._workflow = workflow
        self._remembered: dict[Path, dict[str, Any]] = {}

    @property
    def uses_conda(self) -> bool:
        return DeploymentMethod.CONDA in self._workflow.deployment_settings.deployment_method

    @property
    def is_main_process(self) -> bool:
        """As opposed to a cluster's node, which runs just the job that it was given."""
        return bool(self._workflow.is_main_process)

    @property
    def only_looks(self) -> bool:
        """As --dry-run, --rulegraph and --summary do. It is known once jobs are being planned."""
        return self._workflow.executor_plugin is None or bool(self._workflow.dryrun)

    def redo(self, output: str) -> None:
        """Run the job that makes this file, as --forcerun would."""
        self._workflow.dag.forcefiles.add(output)

    def recall(self, path: Path) -> dict[str, Any]:
        return self._remembered.get(path) or read_json(path)

    def remember(self, path: Path, content: dict[str, Any]) -> None:
        """For the rest of this call and, if it runs jobs, in a file for later ones."""
        self._remembered[path] = content
        if not self.only_looks:
            write_json(path, content)


def _release_our_locks(persistence: FilePersistence) -> None:
    for lock in persistence._lockfile.values():
        Path(lock).unlink(missing_ok=True)
    persistence._lockfile.clear()


def leave_other_runs_locked() -> None:
    """Snakemake removes every lock in the folder when a run ends. Leave that to --unlock."""
    FilePersistence.unlock = _release_our_locks
    FilePersistence.cleanup_locks = FilePersistence._delete_locks
