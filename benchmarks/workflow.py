"""Whole runs of the workflow, beside release 0.1.0."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.timing import best_of, show
from perceptlab.base.paths import WORKFLOW
from perceptlab.config.resolving import merge

_RELEASE_COMMIT = "14639f2"  # 0.1.0
_USAGE_LINE = re.compile(r"Done: (\S+) s of CPU, (\d+) MB")
_KIND_OF_STEP = r".*(population|figures|scores|networks|stimuli).*"


def time_snakemake(folder: Path, *arguments: str, root: Path = WORKFLOW) -> float:
    """Run the workflow at `root` in `folder`, and return the seconds that it took."""
    command = [sys.executable, "-m", "snakemake", *arguments]
    command += ["-s", str(root / "Snakefile"), "-d", str(folder), "--cores", "2"]
    environment = {**os.environ, "PYTHONPATH": str(root)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    start = time.perf_counter()
    process = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=root)
    if process.returncode:
        raise SystemExit(process.stderr[-2000:])
    return time.perf_counter() - start


def write_config(folder: Path, config: dict[str, Any]) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(merge({"seed": 0}, config)))


def job_usage(folder: Path) -> pd.DataFrame:
    """Each job's CPU seconds and largest memory, from the last line of its log."""
    logs = folder / "logs"
    rows = []
    for log in logs.rglob("*.log"):
        step = "/".join(log.parent.relative_to(logs).parts)
        for seconds, megabytes in _USAGE_LINE.findall(log.read_text()):
            rows.append({"step": step, "seconds": float(seconds), "megabytes": int(megabytes)})
    return pd.DataFrame(rows)


def _show_ratio(what: str, seconds: float, yardstick: float) -> None:
    show(what, f"{seconds:.1f} s / {yardstick:.1f} s = {seconds / yardstick:.2f}")


def _unpack_release(folder: Path) -> None:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", _RELEASE_COMMIT], cwd=WORKFLOW)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)


def _compile_kernels(root: Path, parent: Path) -> None:
    """Make one small table with each model, so that no timed run has to compile."""
    time_snakemake(
        Path(tempfile.mkdtemp(dir=parent)),
        "results/expertise/moderation/subjects.csv",
        "results/cost/foliage/scores.csv",
        "--configfile",
        str(root / "presets/quick.yaml"),
        root=root,
    )


def _show_usage(folder: Path) -> None:
    """Print where a finished run's time went, and how much it stored."""
    jobs = job_usage(folder).replace({"step": {_KIND_OF_STEP: r"\1"}}, regex=True)
    busiest = jobs.groupby("step")["seconds"].sum().nlargest(5)
    show(
        f"its {jobs['seconds'].sum():.0f} s of CPU",
        ", ".join(f"{step} {seconds:.0f}" for step, seconds in busiest.items()),
    )
    stored_bytes = sum(file.stat().st_size for file in folder.glob("work/**/*"))
    show("its work/", f"{stored_bytes / 1e6:.0f} MB")


def _time_nothing_to_do(finished: Path, bare: Path) -> None:
    bare.mkdir()
    (bare / "Snakefile").write_text('rule one:\n    output: touch("done")\n')
    bare_seconds = best_of(lambda: time_snakemake(bare, root=bare), 5).seconds
    seconds = best_of(lambda: time_snakemake(finished), 5).seconds
    _show_ratio("nothing to do, over a one-rule workflow", seconds, bare_seconds)


def _time_changes(finished: Path, full_seconds: float) -> None:
    changes = {
        "a change of scoring": {"scoring": "within_category"},
        "a new condition": {"conditions": {"inverted": {"rotate": 180}}},
    }
    for what, change in changes.items():
        write_config(finished, {"expertise": change})
        _show_ratio(f"{what}, over a full run", time_snakemake(finished), full_seconds)


def run(parent: Path, heavy: bool) -> None:
    release = parent / "0.1.0"
    _unpack_release(release)
    _compile_kernels(WORKFLOW, parent)
    _compile_kernels(release, parent)

    ours = parent / "ours"
    theirs = parent / "theirs"
    write_config(ours, {})
    write_config(theirs, {})
    full_seconds = time_snakemake(ours)
    release_seconds = time_snakemake(theirs, root=release)
    _show_ratio("the default run, over 0.1.0's", full_seconds, release_seconds)

    _show_usage(ours)
    _time_nothing_to_do(ours, parent / "bare")
    _time_changes(ours, full_seconds)
    if heavy:
        write_config(ours, {})
        for target in ("power", "robustness"):
            seconds = time_snakemake(ours, target)
            release_seconds = time_snakemake(theirs, target, root=release)
            _show_ratio(f"`{target}` after `all`, over 0.1.0's", seconds, release_seconds)
