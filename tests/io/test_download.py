"""Downloads, from a loopback server."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pooch
import pytest
from support import TINY, configure, pending_rules, picture_folder, snakemake

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.download import download


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that a download would have waited."""
    waited = []
    clock = SimpleNamespace(sleep=waited.append)
    monkeypatch.setattr("perceptlab.io.datasets.download.time", clock)
    return waited


@pytest.fixture
def unreliable(tmp_path):
    """A loopback server whose first reply has the fault that the path names."""
    folder = picture_folder(tmp_path / "set")
    shutil.make_archive(str(folder), "zip", folder)
    content = folder.with_suffix(".zip").read_bytes()
    faults_shown = set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fault, _, wait = self.path[1:].partition("/")
            if fault in faults_shown:
                fault = None
            faults_shown.add(fault)
            if fault == "dropped":
                return
            self.send_response(429 if fault == "limited" else 200)
            self.send_header("Retry-After", wait)
            if fault != "unmeasured":
                self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:1000] if fault else content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield SimpleNamespace(address=f"http://127.0.0.1:{server.server_port}", content=content)
        server.shutdown()


@pytest.mark.parametrize(
    ("fault", "pause"),
    [
        ("cut", 1),
        ("unmeasured", 1),
        ("dropped", 1),
        ("limited/7", 7),
        ("limited/86400", 60),
        ("limited/soon", 1),
    ],
)
def test_a_passing_fault_is_tried_again(unreliable, tmp_path, pauses, fault, pause):
    download("moths", f"{unreliable.address}/{fault}", None, tmp_path / "archive")
    assert (tmp_path / "archive").read_bytes() == unreliable.content
    assert pauses == [pause]


@pytest.mark.parametrize("path", ["/gone", "/cut", "/set.zip?token=SECRET"])
def test_a_failure_shows_no_password_or_token(served, tmp_path, caplog, monkeypatch, path):
    monkeypatch.setattr(pooch.get_logger(), "handlers", [caplog.handler])
    monkeypatch.setattr(pooch.get_logger(), "disabled", False)
    url = served.address.replace("//", "//me:SECRET@") + path
    with pytest.raises(InputError, match=r"datasets\.moths\.url") as failure:
        download("moths", url, "0" * 64, tmp_path / "archive")
    assert "SECRET" not in str(failure.value) + caplog.text


@pytest.mark.parametrize(
    ("path", "checksum"), [("/cut", None), ("/gone", None), ("/page", None), ("/set.zip", "0" * 64)]
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(served, tmp_path, path, checksum):
    url = served.address + path
    with pytest.raises(InputError, match=rf"(?s)Get the file {url}.*datasets\.moths\.path"):
        download("moths", url, checksum, tmp_path / "downloads/archive")
    assert not any((tmp_path / "downloads").iterdir())


def test_a_busy_server_is_tried_again_and_others_may_read_the_file(served, tmp_path):
    archive = tmp_path / "archive"
    download("moths", f"{served.address}/busy", None, archive)

    programs = [user_agent.partition("/")[0] for user_agent in served.requests]
    assert programs == ["perceptlab"] * 3
    ordinary_file = tmp_path / "ordinary"
    ordinary_file.touch()
    assert archive.stat().st_mode == ordinary_file.stat().st_mode


def configure_faces_from(folder, url, checksum):
    study = {
        "datasets": {"mine": {"url": url, "sha256": checksum}},
        "expertise": {"faces": "mine", "sample": {"images": 8}},
    }
    configure(folder, TINY, study)


@pytest.mark.slow
def test_the_workflow_downloads_once_and_records_the_checksum(served, tmp_path):
    configure_faces_from(tmp_path, f"{served.address}/set.zip", served.checksum)
    snakemake(tmp_path, "downloads")
    assert "download" not in pending_rules(tmp_path, "expertise", "--forceall")

    table = "results/expertise/data/datasets.csv"
    snakemake(tmp_path, table)
    assert ",3,18,6," in (tmp_path / table).read_text()
    recorded_inputs = next(tmp_path.glob("work/records/recognition/*/inputs.csv"))
    assert served.checksum in recorded_inputs.read_text()

    # The checksum identifies the archive, so a new address needs no new download.
    moved = tmp_path / "moved"
    configure_faces_from(moved, f"{served.address}/moved.zip", served.checksum)
    shutil.copytree(tmp_path / "downloads", moved / "downloads")
    assert "download" not in pending_rules(moved, "expertise")

    archive = next(tmp_path.glob("downloads/*/archive"))
    archive.write_text("another file")
    output = snakemake(tmp_path, "expertise", "-n", fails=True)
    assert "is not the file that was downloaded" in output
