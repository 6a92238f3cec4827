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

_RELEASE = "14639f2"  # 0.1.0


def snakemake(folder: Path, *arguments: str, root: Path = WORKFLOW) -> float:
    launch = [sys.executable, "-m", "snakemake", *arguments, "-s", str(root / "Snakefile")]
    environment = {**os.environ, "PYTHONPATH": str(root)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    launch += ["-d", str(folder), "--cores", "2"]
    done = subprocess.run(launch, capture_output=True, text=True, env=environment, cwd=root)
    if done.returncode:
        raise SystemExit(done.stderr[-2000:])
    return time.perf_counter() - start


def configured(folder: Path, config: Any) -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(merge({"seed": 0}, config)))
    return folder


def usage(folder: Path) -> pd.DataFrame:
    """Each job's CPU seconds and largest memory, from the last line of its log."""
    rows = [
        {
            "step": "/".join(log.relative_to(folder).parts[1:-1]),
            "seconds": float(s),
            "megabytes": int(mb),
        }
        for log in folder.glob("logs/**/*.log")
        for s, mb in re.findall(r"Done: (\S+) s of CPU, (\d+) MB", log.read_text())
    ]
    return pd.DataFrame(rows)


def _ratio(what: str, ours: float, theirs: float) -> None:
    show(what, f"{ours:.1f} s / {theirs:.1f} s = {ours / theirs:.2f}")


def run(parent: Path, heavy: bool) -> None:
    (release := parent / "0.1.0").mkdir()
    archive = subprocess.check_output(["git", "archive", _RELEASE], cwd=WORKFLOW)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    for root in (WORKFLOW, release):  # This compiles the kernels.
        scratch = Path(tempfile.mkdtemp(dir=parent))
        tables = "results/expertise/moderation/subjects.csv", "results/cost/foliage/scores.csv"
        snakemake(scratch, *tables, "--configfile", str(root / "presets/quick.yaml"), root=root)

    ours, theirs = (configured(parent / name, {}) for name in ("ours", "theirs"))
    _ratio(
        "the default run, over 0.1.0's", full := snakemake(ours), snakemake(theirs, root=release)
    )
    steps = usage(ours).replace(
        {"step": {r".*(population|figures|scores|networks|stimuli).*": r"\1"}}, regex=True
    )
    busiest = steps.groupby("step")["seconds"].sum().nlargest(5)
    show(
        f"its {steps['seconds'].sum():.0f} s of CPU",
        ", ".join(f"{k} {v:.0f}" for k, v in busiest.items()),
    )
    show("its work/", f"{sum(f.stat().st_size for f in ours.glob('work/**/*')) / 1e6:.0f} MB")

    (bare := parent / "bare").mkdir()
    (bare / "Snakefile").write_text('rule one:\n    output: touch("done")\n')
    least = best_of(lambda: snakemake(bare, root=bare), 5)[0]
    _ratio("nothing to do, over a one-rule workflow", best_of(lambda: snakemake(ours), 5)[0], least)
    for what, change in (
        ("a change of scoring", {"scoring": "within_category"}),
        ("a new condition", {"conditions": {"inverted": {"rotate": 180}}}),
    ):
        _ratio(f"{what}, over a full run", snakemake(configured(ours, {"expertise": change})), full)
    for target in ("power", "robustness") if heavy else ():
        mine = snakemake(configured(ours, {}), target)
        _ratio(
            f"`{target}` after `all`, over 0.1.0's", mine, snakemake(theirs, target, root=release)
        )
