"""Keep the user's folders out of what they send to others."""

import re

_FOLDERS = re.compile(
    r"""(?:^|(?<=[\s"'(\[{=]))(?:~\w*|[A-Za-z]:)?[/\\](?=\S)(?:(?:[^/\\\n",:]|[,:](?! ))*[/\\])*"""
)


def without_folders(text: str) -> str:
    """Each absolute path becomes its last part."""
    return _FOLDERS.sub("…/", text)
