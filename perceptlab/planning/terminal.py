"""A quiet terminal: progress, then the findings or the refusal. Snakemake's log has the rest."""

import atexit
import gc
import logging
import os
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from perceptlab.base.paths import WORKFLOW
from perceptlab.planning.results import Results

_MOST_LINES = 40  # of a failed job's log
_QUIET = "PERCEPTLAB_QUIET"  # scripts/_job.py then leaves errors to us.


def _say(text: str, end: str = "\n") -> None:
    print("\033[K" * sys.stderr.isatty() + text, end=end, file=sys.stderr, flush=True)


def _cause(logs: list[str], folder: Path) -> str:
    """A job ends its log with its refusal, or with a traceback."""
    files = [folder / log for log in logs if (folder / log).is_file()]
    lines = files[0].read_text("utf-8", "replace").splitlines() if files else []
    for opening in ("Error: ", "Traceback "):
        if starts := [n for n, line in enumerate(lines) if line.startswith(opening)]:
            return "\n".join(lines[starts[0] :][-_MOST_LINES:])
    return ""


class _Quiet(logging.Filter):
    def __init__(self, results: Results, logs: list[str]) -> None:
        self._results, self._logs, self._folder = results, logs, Path.cwd()
        self._running: dict[int, str] = {}
        self._failed: dict[int, list[str]] = {}
        self._errors: list[logging.LogRecord] = []
        self._started, self._finished, self._tenths = False, False, -1

    def filter(self, record: logging.LogRecord) -> bool:
        fields, event = vars(record), str(getattr(record, "event", ""))
        if event == "run_info":
            self._started = True
        elif event == "job_info":
            self._running[fields["jobid"]] = fields["rule_name"]
        elif event == "job_finished":
            self._running.pop(fields["job_id"], None)
            self._failed.pop(fields["job_id"], None)  # A retry has mended it.
        elif event == "job_error":
            self._failed[fields["jobid"]] = list(fields["log"])
        elif event == "progress":
            self._progress(fields["done"], fields["total"])
        elif self._started and record.levelno >= logging.ERROR:
            self._errors.append(record)
        elif record.levelno >= logging.WARNING:
            return True
        elif not (self._started or event):
            self._finished |= str(record.msg).startswith("Nothing to be done")
            return not str(record.msg).startswith(
                ("Using shell", "Provided", "Rules claim", "Conda env")
            )
        return False

    def _progress(self, done: int, total: int) -> None:
        self._finished, filled = done == total, 20 * done // total
        line = f"[{'#' * filled:.<20}] {done} of {total} jobs"
        if sys.stderr.isatty():
            line += "  " + ", ".join(dict.fromkeys(self._running.values()))
            _say(line[: shutil.get_terminal_size().columns - 1], "\n" if self._finished else "\r")
        elif filled // 2 > self._tenths:
            self._tenths = filled // 2
            _say(line)

    def close(self) -> None:
        if self._finished and not self._failed:
            self._findings()
        elif self._started:
            causes = dict.fromkeys(_cause(logs, self._folder) for logs in self._failed.values())
            _say(f"\nThe run stopped. Snakemake's log is {', '.join(self._logs)}")
            messages = [record.getMessage() for record in self._errors if record.msg]
            _say("\n".join(list(filter(None, causes))[:3]) or "\n".join(dict.fromkeys(messages)))

    def _findings(self) -> None:
        pages = [self._folder / page for page in self._results.pages_asked_for()]
        pages = [page for page in pages if page.with_name("summary.txt").is_file()]
        summaries = (page.with_name("summary.txt").read_text("utf-8") for page in pages)
        for paragraph in dict.fromkeys("".join(summaries).splitlines()):
            _say("\n" + textwrap.fill(paragraph, min(shutil.get_terminal_size().columns, 100)))
        _say("\n" * bool(pages) + "".join(f"The page: {page}\n" for page in pages), "")


def quieten(workflow: Any, results: Results) -> None:
    """Unless this is a module or a cluster's job, or the user has chosen another kind of output."""
    asked = workflow.output_settings
    if workflow.is_main_process:  # An earlier run in this process may have set it.
        os.environ.pop(_QUIET, None)
    if (
        Path(workflow.main_snakefile).resolve() != (WORKFLOW / "Snakefile").resolve()
        or not workflow.is_main_process
        or any((asked.dryrun, asked.verbose, asked.printshellcmds, asked.debug_dag, asked.quiet))
    ):
        return
    gc.set_threshold(100_000)  # Collecting takes a tenth of a run that has nothing to do.
    atexit.register(gc.freeze)
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(quiet := _Quiet(results, workflow.logger_manager.get_logfile()))
            atexit.register(quiet.close)
            os.environ[_QUIET] = "1"
