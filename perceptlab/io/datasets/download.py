"""Fetch a data set's archive from its makers."""

import os
import time
from http import HTTPStatus
from pathlib import Path

import pooch

from perceptlab import __version__
from perceptlab.base.errors import InputError
from perceptlab.io.images import files

_PAUSES = (1, 4, 15)  # seconds before each further try


def download(name: str, url: str, sha256: str | None, target: Path) -> None:
    """Save `url` as `target`. Nothing is left there unless a whole archive came and checked out."""
    try:
        _retrieve_with_retries(url, sha256, target)
        _check_archive(target)
    except (OSError, ValueError) as error:
        target.unlink(missing_ok=True)
        raise InputError(
            f"The data set '{name}' could not be downloaded: {_describe_failure(error)}\n"
            f"Get the file {url} by other means, and set datasets.{name}.path in your config to "
            "where you put it."
        ) from None
    # It came through a temporary file, which only its owner can read.
    target.chmod(0o666 & ~_current_umask())


def _retrieve_with_retries(url: str, sha256: str | None, target: Path) -> None:
    for pause in _PAUSES:
        try:
            _retrieve(url, sha256, target)
        except OSError as error:
            if not _is_server_error(error):
                raise
            time.sleep(pause)
        else:
            return
    _retrieve(url, sha256, target)


def _retrieve(url: str, sha256: str | None, target: Path) -> None:
    downloader = None
    if url.startswith("http"):
        # Some hosts turn away the default user agent.
        downloader = pooch.HTTPDownloader(headers={"User-Agent": f"perceptlab/{__version__}"})
    known_hash = f"sha256:{sha256}" if sha256 else None
    pooch.retrieve(url, known_hash, fname=target.name, path=target.parent, downloader=downloader)


def _is_server_error(error: OSError) -> bool:
    http_reply = getattr(error, "response", None)
    status = getattr(http_reply, "status_code", 0)
    return status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _check_archive(path: Path) -> None:
    with files.open_archive(path) as archive:
        if not archive:
            raise InputError(f"{path} holds no files.")


def _describe_failure(error: Exception) -> str:
    if isinstance(error, InputError):
        return "what came is not a whole zip or tar archive"
    if "SHA256" in str(error):
        return "its checksum differs from `sha256`"
    return str(error)


def _current_umask() -> int:
    """The only way to read the umask is to set it, so this sets it back."""
    umask = os.umask(0o077)
    os.umask(umask)
    return umask
