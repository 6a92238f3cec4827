"""Whole runs of the workflow, each from an empty folder."""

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
from perceptlab.planning.config import WORKFLOW

_MODERATION = "results/expertise/moderation/regression.csv"
_STEPS = "generated", "gabor", "pca", "networks", "stimuli", "scores", "tables", "figures"


def _snakemake(
    folder: Path, *arguments: str, cores: int = 2, snakefile: Path = WORKFLOW / "Snakefile"
) -> float:
    launch = [
        sys.executable,
        "-m",
        "snakemake",
        *arguments,
        "-s",
        str(snakefile),
        "-d",
        str(folder),
    ]
    # The first run compiles the kernels into this empty cache.
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(folder.parent / "kernels")}
    start = time.perf_counter()
    subprocess.run(
        [*launch, "--cores", str(cores)], check=True, capture_output=True, env=environment
    )
    return time.perf_counter() - start


def _fresh(parent: Path, config: Any, *targets: str, cores: int = 2) -> tuple[Path, float]:
    folder = Path(tempfile.mkdtemp(dir=parent))
    (folder / "config.yaml").write_text(json.dumps({"seed": 0, **config}))
    return folder, _snakemake(folder, *targets, cores=cores)


def _usage(folder: Path) -> pd.DataFrame:
    """Each kind of step's CPU seconds and largest memory, from the last line of each job's log."""
    rows = [
        {
            "rule": next((part for part in log.parts if part in _STEPS), "other"),
            "seconds": float(s),
            "megabytes": int(mb),
        }
        for log in folder.glob("logs/**/*.log")
        for s, mb in re.findall(r"Done: (\S+) s of CPU, (\d+) MB", log.read_text())
    ]
    return pd.DataFrame(rows).groupby("rule").agg({"seconds": "sum", "megabytes": "max"})


def default_run(parent: Path) -> None:
    folder, cold = _fresh(parent, {})
    show("default run on 2 cores, compiling included", f"{cold:.1f} s")
    warm_folder, warm = _fresh(parent, {})
    show("default run with compiled kernels", f"{warm:.1f} s")
    busiest = _usage(warm_folder)["seconds"].nlargest(6)
    show(
        "its CPU time by step",
        ", ".join(f"{rule} {seconds:.1f} s" for rule, seconds in busiest.items()),
    )

    (bare := parent / "bare").mkdir()
    (bare / "Snakefile").write_text('rule one:\n    output: touch("done")\n')
    ours = best_of(lambda: _snakemake(folder), 7)[0]
    least = best_of(lambda: _snakemake(bare, snakefile=bare / "Snakefile"), 7)[0]
    show(
        "nothing to do, against a one-rule workflow",
        f"{ours:.2f} s / {least:.2f} s = {ours / least:.2f}x",
    )


def scaling(parent: Path) -> None:
    times = {}
    for subjects, cores in ((1, 2), (2560, 2), (25_600, 2), (25_600, 1)):
        folder, times[cores] = _fresh(
            parent, {"expertise": {"moderation": {"subjects": subjects}}}, _MODERATION, cores=cores
        )
        peak = _usage(folder)["megabytes"]["networks"]
        show(
            f"Experiment 1, {subjects:,} subjects, --cores {cores}",
            f"{times[cores]:.1f} s; a training job peaks at {peak} MB",
        )
    show("2 cores against 1", f"{times[1] / times[2]:.2f}x")

    ten_times = {
        "images": {"expertise": {"generated": {"images": 200}, "sample": {"images": 160}}},
        "subjects and patterns": {
            "expertise": {"moderation": {"subjects": 2560}, "single_category": {"subjects": 8000}},
            "cost": {"patterns": 300},
        },
    }
    for name, config in ten_times.items():
        folder, seconds = _fresh(parent, config)
        peaks = _usage(folder)["megabytes"]
        memory = f"training {peaks['networks']} MB, largest job {peaks.max()} MB ({peaks.idxmax()})"
        show(f"default run with 10x the {name}", f"{seconds:.0f} s; {memory}")
