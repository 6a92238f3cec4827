"""Fetch a data set's archive from its makers."""

import os
import time
from pathlib import Path

import pooch

from perceptlab import __version__
from perceptlab.base.errors import InputError
from perceptlab.io.images import files

_PAUSES = 1, 4, 15  # seconds before each further try


def _retrieve(url: str, sha256: str | None, target: Path) -> None:
    # Some hosts turn away the default user agent.
    agent = pooch.HTTPDownloader(headers={"User-Agent": f"perceptlab/{__version__}"})
    for pause in (*_PAUSES, None):
        try:
            pooch.retrieve(
                url,
                sha256 and f"sha256:{sha256}",
                target.name,
                target.parent,
                downloader=agent if url.startswith("http") else None,
            )
        except OSError as error:
            status = getattr(getattr(error, "response", None), "status_code", 0)
            if pause is None or status < 500:
                raise
            time.sleep(pause)
        else:
            return


def download(name: str, url: str, sha256: str | None, target: Path) -> None:
    """Save `url` as `target`. Nothing is left there unless a whole archive came and checked out."""
    try:
        _retrieve(url, sha256, target)
        with files.opened(target) as found:
            if not found:
                raise InputError
    except (OSError, ValueError) as error:
        target.unlink(missing_ok=True)
        cause = "its checksum differs from `sha256`" if "SHA256" in str(error) else error
        cause = (
            "what came is not a whole zip or tar archive"
            if isinstance(error, InputError)
            else cause
        )
        raise InputError(
            f"The data set '{name}' could not be downloaded: {cause}\nGet the file {url} by "
            f"other means, and set datasets.{name}.path in your config to where you put it."
        ) from None
    os.umask(umask := os.umask(0o077))
    target.chmod(0o666 & ~umask)  # It came through a temporary file, which only its owner can read.
