import pytest
from support import TINY, configure, pending_rules, snakemake

from perceptlab.errors import InputError
from perceptlab.images.download import download


@pytest.mark.parametrize(
    ("path", "checksum"), [("/cut", None), ("/gone", None), ("/set.zip", "0" * 64)]
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(served, tmp_path, path, checksum):
    with pytest.raises(
        InputError, match=rf"(?s)Get the file {served.address}{path}.*datasets\.moths\.path"
    ):
        download("moths", served.address + path, checksum, tmp_path / "downloads/archive")
    assert not any((tmp_path / "downloads").iterdir())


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
    next(tmp_path.glob("downloads/*/archive")).write_text("another file")
    assert "is not the file that was downloaded" in snakemake(
        tmp_path, "expertise", "-n", fails=True
    )
