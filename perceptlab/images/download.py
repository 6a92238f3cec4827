"""Fetch a data set's archive from its makers."""

from pathlib import Path

import pooch

from perceptlab.errors import InputError


def download(name: str, url: str, sha256: str | None, target: Path) -> None:
    """Save `url` as `target`. Nothing is left there unless the whole file came and checked out."""
    try:
        pooch.retrieve(url, sha256 and f"sha256:{sha256}", fname=target.name, path=target.parent)
    except (OSError, ValueError) as error:
        cause = "its checksum differs from `sha256`" if "SHA256" in str(error) else error
        raise InputError(
            f"The data set '{name}' could not be downloaded: {cause}\nGet the file {url} by "
            f"other means, and set datasets.{name}.path in your config to where you put it."
        ) from None
