import shutil

import pytest
from support import TINY, configure, pending_rules, snakemake

from perceptlab.base.errors import InputError
from perceptlab.io.datasets.download import download


@pytest.mark.parametrize(
    ("path", "checksum"), [("/cut", None), ("/gone", None), ("/page", None), ("/set.zip", "0" * 64)]
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(served, tmp_path, path, checksum):
    with pytest.raises(
        InputError, match=rf"(?s)Get the file {served.address}{path}.*datasets\.moths\.path"
    ):
        download("moths", served.address + path, checksum, tmp_path / "downloads/archive")
    assert not any((tmp_path / "downloads").iterdir())


def test_a_busy_server_is_tried_again_and_others_may_read_the_file(served, tmp_path, monkeypatch):
    monkeypatch.setattr("perceptlab.io.datasets.download._PAUSES", (0, 0))
    download("moths", f"{served.address}/busy", None, tmp_path / "archive")
    assert [agent.partition("/")[0] for agent in served.requests] == ["perceptlab"] * 3
    (tmp_path / "plain").touch()
    assert (tmp_path / "archive").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_the_workflow_downloads_once_and_records_the_checksum(served, tmp_path):
    address, checksum = served.address, served.checksum
    own = {"faces": "mine", "sample": {"images": 8}}
    configure(
        tmp_path,
        TINY,
        {"datasets": {"mine": {"url": f"{address}/set.zip", "sha256": checksum}}, "expertise": own},
    )
    snakemake(tmp_path, "downloads")
    assert "download" not in pending_rules(tmp_path, "expertise", "--forceall")
    snakemake(tmp_path, "results/expertise/data/datasets.csv")
    assert ",3,18,6," in (tmp_path / "results/expertise/data/datasets.csv").read_text()
    assert checksum in next(tmp_path.glob("work/records/expertise/*/inputs.csv")).read_text()
    moved = {"datasets": {"mine": {"url": f"{address}/moved.zip", "sha256": checksum}}}
    configure(tmp_path / "moved", TINY, {"expertise": own}, moved)
    shutil.copytree(tmp_path / "downloads", tmp_path / "moved/downloads")
    assert "download" not in pending_rules(tmp_path / "moved", "expertise")
    next(tmp_path.glob("downloads/*/archive")).write_text("another file")
    assert "is not the file that was downloaded" in snakemake(
        tmp_path, "expertise", "-n", fails=True
    )
