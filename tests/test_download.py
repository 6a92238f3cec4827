import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from support import TINY, configure, pending_rules, picture_folder, snakemake

from perceptlab.common import InputError
from perceptlab.images.download import download


@pytest.fixture
def served(tmp_path):
    """The address of a loopback server with one archive, and the archive's checksum."""
    folder = picture_folder(tmp_path / "set")
    content = Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if self.path == "/gone" else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:1000] if self.path == "/cut" else content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", hashlib.sha256(content).hexdigest()
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "checksum"), [("/cut", None), ("/gone", None), ("/set.zip", "0" * 64)]
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(served, tmp_path, path, checksum):
    with pytest.raises(
        InputError, match=rf"(?s)Get the file {served[0]}{path}.*datasets\.moths\.path"
    ):
        download("moths", served[0] + path, checksum, tmp_path / "downloads/archive")
    assert not any((tmp_path / "downloads").iterdir())


def test_the_workflow_downloads_once_and_records_the_checksum(served, tmp_path):
    address, checksum = served
    own = {"faces": "mine", "sample": {"images": 8}}
    configure(
        tmp_path,
        TINY,
        {"datasets": {"mine": {"url": f"{address}/set.zip", "sha256": checksum}}, "expertise": own},
    )
    snakemake(tmp_path, "downloads")
    assert "download" not in pending_rules(tmp_path, "expertise", "--forceall")
    snakemake(
        tmp_path, "results/expertise/data/datasets.csv", "results/records/expertise/inputs.csv"
    )
    assert ",3,18,6," in (tmp_path / "results/expertise/data/datasets.csv").read_text()
    assert checksum in (tmp_path / "results/records/expertise/inputs.csv").read_text()
