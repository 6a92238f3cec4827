import fcntl
import hashlib
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import STUDY, configure, picture_folder, snakemake, study_pictures
from threadpoolctl import threadpool_limits

from perceptlab.config.resolving import resolve

# The tests start hundreds of jobs, which would each compile their imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    """The workers share the cores with each other's workflows."""
    with threadpool_limits(1):
        yield


@pytest.fixture
def config():
    return resolve()


@pytest.fixture(scope="session")
def finished(tmp_path_factory, worker_id):
    """One whole run that all workers share, in a path that holds a space. Only read from it."""
    base = tmp_path_factory.getbasetemp()
    base = os.environ.get("SHARED_RUN", base if worker_id == "master" else base.parent)
    folder = Path(base, "my study")
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "results/report.html").exists():
            configure(folder, STUDY)
            study_pictures(folder)
            output = snakemake(folder, "all", "follow_ups", "power", quiet=True)
            (folder / "terminal.txt").write_text(output)
    return folder


@pytest.fixture
def again(finished, tmp_path):
    """A copy of that run, to change."""
    return shutil.copytree(finished, tmp_path / "again")


@pytest.fixture
def served(tmp_path):
    """A loopback server with one archive."""
    folder = picture_folder(tmp_path / "set")
    content = Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()

    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.headers["User-Agent"])
            busy = self.path == "/busy" and len(requests) < 3
            self.send_response(404 if self.path == "/gone" else 503 if busy else 200)
            body = b"<html>Back soon</html>" if self.path == "/page" else content
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:1000] if self.path == "/cut" else body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(
            address=f"http://127.0.0.1:{server.server_port}",
            checksum=hashlib.sha256(content).hexdigest(),
            requests=requests,
        )
        server.shutdown()
