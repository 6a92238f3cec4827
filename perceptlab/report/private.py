"""Keep the user's folders out of what they send to others."""

import re

_FOLDERS = re.compile(
    r"""
    (?: ^ | (?<=[\s"'(\[{=]) )  # A path starts the text, or follows a space, quote, bracket or =.
    (?: ~\w* | [A-Za-z]: )?     # It may begin with a home folder or a drive.
    [/\\] (?=\S)                # A slash with a space after it is no path.
    (?:                         # Then come its folders, whose names may hold spaces,
        (?: [^/\\\n",:] | [,:](?![ ]) )*  # but no comma or colon before a space.
        [/\\]
    )*
    """,
    re.VERBOSE,
)


def without_folders(text: str) -> str:
    """The text with each absolute path cut down to its last part."""
    return _FOLDERS.sub("…/", text)
