"""Fetch a data set's archive from its makers."""

import ftplib
import os
import re
import time
from http import HTTPStatus
from pathlib import Path

import pooch
import requests
from requests.adapters import Retry

from perceptlab import __version__
from perceptlab.base import digests
from perceptlab.base.errors import InputError
from perceptlab.io.images import files

_PAUSES = (1, 4, 15)  # seconds before each further try
_LONGEST_PAUSE = 60  # seconds, whatever a server asks for
_FAILURES = (OSError, ValueError, EOFError, ftplib.Error)
_BROKEN_CONNECTIONS = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
    ConnectionError,
    TimeoutError,
    EOFError,
    ftplib.error_temp,
)


class _WrongChecksum(ValueError):
    """A whole archive came, but not the one that was asked for."""


def download(name: str, url: str, sha256: str | None, target: Path) -> None:
    """Save `url` as `target`. Nothing is left there unless a whole archive came and checked out."""
    pooch.get_logger().disabled = True  # It would log the url, with any password.
    try:
        _retrieve_with_retries(url, target)
        if sha256 and digests.sha256(target) != sha256.lower():
            raise _WrongChecksum
    except _FAILURES as error:
        target.unlink(missing_ok=True)
        may_hold_a_secret = re.search("[@?#;]", url)
        file = f"at datasets.{name}.url" if may_hold_a_secret else url
        raise InputError(
            f"The data set '{name}' could not be downloaded: {_describe_failure(error)}.\n"
            f"Get the file {file} by other means, and set datasets.{name}.path in your config to "
            "where you put it."
        ) from None
    # It came through a temporary file, which only its owner can read.
    target.chmod(0o666 & ~_current_umask())


def _retrieve_with_retries(url: str, target: Path) -> None:
    for pause in _PAUSES:
        try:
            _retrieve(url, target)
        except _FAILURES as error:
            if not _may_pass(error):
                raise
            time.sleep(max(pause, _pause_asked_for(error)))
        else:
            return
    _retrieve(url, target)


def _retrieve(url: str, target: Path) -> None:
    downloader = None
    if url.startswith("http"):
        # Some hosts turn away the default user agent.
        downloader = pooch.HTTPDownloader(headers={"User-Agent": f"perceptlab/{__version__}"})
    target.unlink(missing_ok=True)  # pooch would keep what an earlier try left.
    pooch.retrieve(url, None, fname=target.name, path=target.parent, downloader=downloader)
    _check_archive(target)


def _refusal(error: Exception) -> requests.Response | None:
    return error.response if isinstance(error, requests.HTTPError) else None


def _may_pass(error: Exception) -> bool:
    """Whether another try could go better."""
    reply = _refusal(error)
    if reply is not None:
        is_busy = reply.status_code == HTTPStatus.TOO_MANY_REQUESTS
        return bool(is_busy or reply.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR)
    # Where a server states no length, a broken archive is the only sign of a cut transfer.
    return isinstance(error, (*_BROKEN_CONNECTIONS, InputError))


def _pause_asked_for(error: Exception) -> float:
    reply = _refusal(error)
    if reply is None:
        return 0
    try:
        seconds = Retry().parse_retry_after(reply.headers["Retry-After"])
    except Exception:  # The header is missing, or is neither a number nor a date.
        return 0
    return float(min(seconds, _LONGEST_PAUSE))


def _check_archive(path: Path) -> None:
    with files.open_archive(path) as archive:
        if not archive:
            raise InputError(f"{path} holds no files.")


def _describe_failure(error: Exception) -> str:
    """In our words, since a library's own message may quote the url."""
    reply = _refusal(error)
    if reply is not None:
        return f"the server answered with HTTP status {reply.status_code}"
    if isinstance(error, InputError):
        return "what came is not a whole zip or tar archive"
    if isinstance(error, _WrongChecksum):
        return "its checksum differs from `sha256`"
    if isinstance(error, requests.exceptions.SSLError):
        return "a secure connection failed, perhaps over the server's certificate"
    if isinstance(error, _BROKEN_CONNECTIONS):
        return "the connection failed or was cut"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"the address is wrong or was refused ({type(error).__name__})"


def _current_umask() -> int:
    """The only way to read the umask is to set it, so this sets it back."""
    umask = os.umask(0o077)
    os.umask(umask)
    return umask
