"""The `perceptlab` command."""

import subprocess
import sys

from support import ROOT


def test_init_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(*arguments):
        launch = [sys.executable, "-c", "from perceptlab.cli import main; main()", *arguments]
        return subprocess.run(launch, cwd=tmp_path, capture_output=True, text=True)

    assert run("init").returncode == 0
    assert "Did you mean 'pictures'?" in run("picture", "--cores", "1").stderr
    assert "rule train:" in run("--dry-run", "--configfile", "presets/quick.yaml").stdout
    (tmp_path / "config.yaml").write_text("seed: 5")
    assert "already here" in run("init").stderr
    assert (tmp_path / "config.yaml").read_text() == "seed: 5"


def test_the_documented_path_of_the_workflow_imports_by_itself():
    program = "from perceptlab.planning.config import WORKFLOW; print(WORKFLOW)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.strip() == str(ROOT)
