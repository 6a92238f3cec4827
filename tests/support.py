"""Made-up inputs, and a way to run the workflow on them."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import numpy as np
import yaml
from PIL import Image

from perceptlab.base.digests import file_state, sha256
from perceptlab.config.resolving import merge
from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.scoring import classify, score_subjects
from perceptlab.models.expertise.training import train

ROOT = Path(__file__).parents[1]
TINY = merge(
    yaml.safe_load((ROOT / "presets/quick.yaml").read_text()),
    {
        "expertise": {
            "objects": ["cars"],
            "network": {"face_epochs": 30},
            "population": {"draws": 2, "networks": 16},
        },
        "cost": {
            "readings": [],
            "patterns": 3,
            "stimuli": {"pixels": 128},
            "model": {"febam": {"trials": 500}},
        },
        "power": {"pool": 320, "sample_sizes": [16, 32], "cohorts": 20},
        "figures": {"dpi": 40},
    },
)

STUDY = merge(
    TINY,
    {
        "expertise": {
            "objects": ["cars", "leaves"],
            "network": {"face_epochs": 100},
            "scoring": "within_category",
            "memory": {"noise": 0},
        },
        "cost": {"images": "photos", "starts": 2, "readings": ["features_only"]},
    },
)


def study_pictures(folder):
    """Those that STUDY names."""
    picture_folder(folder / "photos", labels=["x"], images=3)


def project_copy(folder):
    for name in ("perceptlab", "rules", "scripts", "envs", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy2(ROOT / name, folder)
    return folder


def changed(settings, **values):
    return settings.model_copy(update=values)


def command(folder, *arguments, root=ROOT, quiet=False):
    """Unless `quiet`, with Snakemake's own output, which names each rule."""
    launch = [sys.executable, "-m", "snakemake", "-s", str(root / "Snakefile"), "-d", str(folder)]
    if not quiet:
        launch.append("--printshellcmds")
    launch += map(str, arguments)
    if "--cores" not in arguments:
        launch += ["--cores", "2"]
    return launch


def configure(folder, *layers):
    config = {}
    for layer in layers:
        config = merge(config, layer)
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config))


def snakemake(folder, *arguments, fails=False, root=ROOT, quiet=False):
    launch = command(folder, *arguments, root=root, quiet=quiet)
    done = subprocess.run(
        launch, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=root
    )
    assert bool(done.returncode) == fails, done.stdout[-6000:]
    return done.stdout


def blocks(page, language):
    """Each code block of a page of the docs, with the words after its language."""
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"^```{language} ?(.*)\n((?s:.*?))^```", text, re.MULTILINE)


def pending_rules(folder, *targets, root=ROOT):
    lines = snakemake(folder, *targets, "--dry-run", root=root).splitlines()
    return {
        line.split()[1].rstrip(":") for line in lines if line.startswith(("rule ", "localrule "))
    }


def tables(folder):
    results = folder / "results"
    files = (file for file in results.rglob("*.csv") if "records" not in file.parts)
    return {str(file.relative_to(results)): file.read_bytes() for file in files}


def tables_of_all(folder):
    """Those of the target `all`."""
    others = "power", "follow_ups"
    return {name: table for name, table in tables(folder).items() if not name.startswith(others)}


def contents(folder):
    """Every file of results/, by a checksum, which keeps a failure's message short."""
    files = (file for file in (folder / "results").rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): sha256(file) for file in files}


def everything(folder):
    """The state of every file and folder, but for Snakemake's own."""
    paths = (path for path in folder.rglob("*") if ".snakemake" not in path.parts)
    return {path: file_state(path) if path.is_file() else "folder" for path in paths}


def _hear_ctrl_c():
    """A suite that runs in the background would pass on its deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running(folder, *arguments, root=ROOT):
    """A run in the background, from the moment that it has made its plan."""
    launch = command(folder, *arguments, root=root)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "cwd": root}
    with subprocess.Popen(launch, start_new_session=True, preexec_fn=_hear_ctrl_c, **pipes) as run:
        next((line for line in run.stdout if line.startswith("Job stats")), None)
        yield run
        run.communicate()


def simulate(subjects, faces, objects, settings, identity, test=classify):
    snapshots = train(subjects, identity, faces, objects, settings)
    return score_subjects(snapshots, faces, objects, test)


def picture_folder(folder, kind="faces", labels=("a", "b", "c"), images=8, ending="png"):
    pixels, _ = generate(kind, seed=1, size=48, classes=len(labels), images=images)
    for i, image in enumerate(pixels):
        file = folder / labels[i // images] / f"{i % images + 1}.{ending}"
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray((image // 257).astype(np.uint8)).save(file)
    return folder


def clusters(name, seed, classes=10, width=40, noise=0.6, spare=0, novel=0):
    """A category of Gaussian clusters, with 12 training and 4 test images in each."""
    random = np.random.default_rng(seed)
    class_roles = ["train"] * 12 + ["test"] * 4 + ["spare"] * spare
    roles = np.array(class_roles * classes + ["novel"] * len(class_roles) * novel)
    numbers = np.repeat(np.arange(classes + novel), len(class_roles))
    inputs = random.normal(size=(classes + novel, width))[numbers] * 0.8
    inputs += random.normal(size=inputs.shape) * noise
    fingerprints = np.array([f"{name}{i}" for i in range(len(roles))])
    return Category(name, inputs, numbers.astype(str), roles, fingerprints)


_FAULTS = """() => [
  ...[...document.images].filter(i => !i.naturalWidth).map(i => `no picture: ${i.alt}`),
  ...[...document.links].map(a => a.getAttribute("href"))
    .filter(to => !to.startsWith("data:") && !document.getElementById(to.slice(1))),
  ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : []),
]"""


def check_in_a_browser(folder, pages):
    """Load each page of a run, unfolded, at a laptop's and a phone's width."""
    from playwright.sync_api import sync_playwright

    files = sorted(folder.glob("results/**/report.html"))
    faults = []
    assert len(files) == pages
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for event in ("console", "pageerror", "requestfailed"):
            page.on(event, lambda fault: faults.append(str(fault)))
        for file, width in product(files, (1280, 375)):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto(file.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            faults += [(str(file), width, fault) for fault in page.evaluate(_FAULTS)]
    assert not faults
