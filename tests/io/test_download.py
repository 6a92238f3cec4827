"""Downloads, from a loopback server."""

import shutil

import pytest
from support import TINY, configure, pending_rules, snakemake

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.download import download


@pytest.mark.parametrize(
    ("path", "checksum"), [("/cut", None), ("/gone", None), ("/page", None), ("/set.zip", "0" * 64)]
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(served, tmp_path, path, checksum):
    url = served.address + path
    with pytest.raises(InputError, match=rf"(?s)Get the file {url}.*datasets\.moths\.path"):
        download("moths", url, checksum, tmp_path / "downloads/archive")
    assert not any((tmp_path / "downloads").iterdir())


def test_a_busy_server_is_tried_again_and_others_may_read_the_file(served, tmp_path, monkeypatch):
    monkeypatch.setattr("perceptlab.io.datasets.download._PAUSES", (0, 0))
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


def test_the_workflow_downloads_once_and_records_the_checksum(served, tmp_path):
    configure_faces_from(tmp_path, f"{served.address}/set.zip", served.checksum)
    snakemake(tmp_path, "downloads")
    assert "download" not in pending_rules(tmp_path, "expertise", "--forceall")

    table = "results/expertise/data/datasets.csv"
    snakemake(tmp_path, table)
    assert ",3,18,6," in (tmp_path / table).read_text()
    recorded_inputs = next(tmp_path.glob("work/records/expertise/*/inputs.csv"))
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
