"""A quiet terminal: progress, then the findings or the refusal. Snakemake's log has the rest."""

import atexit
import gc
import logging
import os
import shutil
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from snakemake.logging import logger

from perceptlab.base import disk
from perceptlab.base.paths import WORKFLOW
from perceptlab.planning.plan import Plan
from perceptlab.planning.results.receipts import is_true

if TYPE_CHECKING:  # Snakemake cannot import this module before its others.
    from snakemake.workflow import Workflow

_QUIET_VARIABLE = "PERCEPTLAB_QUIET"  # scripts/_job.py then leaves errors to us.
_MOST_LOG_LINES = 40
_MOST_CAUSES = 3
_BAR_WIDTH = 20
_WIDEST_TEXT = 100
_CLEAR_LINE = "\033[K"
_CHATTER = "Using shell", "Provided", "Rules claim", "Conda env"


def _say(text: str, end: str = "\n") -> None:
    if sys.stderr.isatty():
        text = _CLEAR_LINE + text
    print(text, end=end, file=sys.stderr, flush=True)


def _cause_in(log: Path) -> str:
    """A failed job ends its log with its refusal, or with a traceback."""
    if not log.is_file():
        return ""
    lines = log.read_text("utf-8", "replace").splitlines()
    for opening in ("Error: ", "Traceback "):
        for number, line in enumerate(lines):
            if line.startswith(opening):
                return "\n".join(lines[number:][-_MOST_LOG_LINES:])
    return ""


def _page_of(plan: Plan, target: str) -> str | None:
    """The target's own page, not one of a target within it."""
    for copy in plan.targets[target].copies(plan.main, lambda result: result.name == "page"):
        if copy.case["target"] == target:
            return copy.path
    return None


class _QuietFilter(logging.Filter):
    """Follows Snakemake's log, and lets through only what a user needs."""

    def __init__(self, workflow: "Workflow", plan: Plan) -> None:
        self._workflow = workflow
        self._plan = plan
        self._snakemake_logs: list[str] = workflow.logger_manager.get_logfile()
        self._folder = Path.cwd()
        self._running_rules: dict[int, str] = {}  # by job
        self._failed_logs: dict[int, list[str]] = {}  # by job
        self._errors: list[logging.LogRecord] = []
        self._started = False
        self._finished = False
        self._tenths_shown = -1

    def filter(self, record: logging.LogRecord) -> bool:
        fields = vars(record)
        event = str(fields.get("event", ""))
        if event == "run_info":
            self._started = True
        elif event == "job_info":
            self._running_rules[fields["jobid"]] = fields["rule_name"]
        elif event == "job_finished":
            self._running_rules.pop(fields["job_id"], None)
            self._failed_logs.pop(fields["job_id"], None)  # A retry has mended it.
        elif event == "job_error":
            self._failed_logs[fields["jobid"]] = list(fields["log"])
        elif event == "progress":
            self._show_progress(fields["done"], fields["total"])
        elif record.levelno >= logging.ERROR and (self._started or self._is_of_disk(record)):
            self._errors.append(record)
        elif record.levelno >= logging.WARNING:
            return True
        elif not (self._started or event):
            message = str(record.msg)
            self._finished |= message.startswith("Nothing to be done")
            return not message.startswith(_CHATTER)
        return False

    def _is_of_disk(self, record: logging.LogRecord) -> bool:
        return disk.is_full(self._folder, record.getMessage())

    def _show_progress(self, done: int, total: int) -> None:
        self._finished = done == total
        bar = "#" * (_BAR_WIDTH * done // total)
        line = f"[{bar.ljust(_BAR_WIDTH, '.')}] {done} of {total} jobs"
        tenths = 10 * done // total
        if sys.stderr.isatty():
            line += "  " + ", ".join(dict.fromkeys(self._running_rules.values()))
            width = shutil.get_terminal_size().columns - 1
            _say(line[:width], end="\n" if done == total else "\r")
        elif tenths > self._tenths_shown:
            self._tenths_shown = tenths
            _say(line)

    def note_success(self, log: object) -> None:
        """With --until, the count of jobs stops short of the total."""
        self._finished = True

    def close(self) -> None:
        os.chdir(self._folder)  # Snakemake has left it by now.
        if self._finished and self._workflow.touch:
            _say("--touch only changed dates. No result was computed or copied.")
        elif self._finished:
            self._show_findings()
        elif self._started or self._errors:
            self._show_failure()

    def _show_failure(self) -> None:
        _say(f"\nThe run stopped. Snakemake's log is {', '.join(self._snakemake_logs)}")
        logs = [Path(log) for logs in self._failed_logs.values() for log in logs]
        causes = list(dict.fromkeys(filter(None, map(_cause_in, logs))))
        messages = dict.fromkeys(record.getMessage() for record in self._errors if record.msg)
        explanation = "\n".join(causes[:_MOST_CAUSES] or messages)
        if disk.is_full(Path("work"), explanation):
            explanation = f"Error: {disk.FULL}"
        _say(explanation)

    def _show_findings(self) -> None:
        pages = []
        paragraphs = []
        for target, receipt in sorted(self._plan.receipts_asked_for.items()):
            if not is_true(self._plan, receipt):  # As after --until.
                _say(
                    f"The jobs that you chose are done. results/ is not up to date for `{target}`."
                )
            elif page := _page_of(self._plan, target):
                pages.append(self._folder / page)
                paragraphs += Path(page).with_name("summary.txt").read_text("utf-8").splitlines()
        width = min(shutil.get_terminal_size().columns, _WIDEST_TEXT)
        for paragraph in dict.fromkeys(paragraphs):
            _say("\n" + textwrap.fill(paragraph, width))
        if pages:
            _say("")
        for path in pages:
            _say(f"The page: {path}")


def quieten(workflow: "Workflow", plan: Plan) -> None:
    """Unless this is a module or a cluster's job, or the user has chosen another kind of output."""
    if not workflow.is_main_process:
        return
    os.environ.pop(_QUIET_VARIABLE, None)  # An earlier run in this process may have set it.
    is_module = Path(workflow.main_snakefile).resolve() != (WORKFLOW / "Snakefile").resolve()
    output = workflow.output_settings
    other_output = (
        output.dryrun,
        output.verbose,
        output.printshellcmds,
        output.debug_dag,
        output.quiet,
    )
    if is_module or any(other_output):
        return

    logging.raiseExceptions = False  # On a full disk, each line of the log would be a traceback.
    gc.set_threshold(100_000)  # Collecting takes a tenth of a run that has nothing to do.
    atexit.register(gc.freeze)
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            quiet = _QuietFilter(workflow, plan)
            handler.addFilter(quiet)
            workflow.onsuccess(quiet.note_success)
            atexit.register(quiet.close)
            os.environ[_QUIET_VARIABLE] = "1"
