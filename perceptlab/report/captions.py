"""Read a figure's caption, which is the .rst file of its name.

A caption has three paragraphs: a title, a text, and fields such as `:Table: ranking.csv`.

========  =========================================================================
Table     The table that the figure shows. Every caption has this field.
Question  The heading of the figure's section.
Caveat    What a reader of that section should keep in mind.
Shows     Tables to print in that section, with spaces between their names.
Pictures  The kind of picture in the figure. A page withholds the private kinds.
Detail    If present, the figure is folded away.
Own       If present, the section is about the user's own data, and so comes first.
========  =========================================================================

A field such as `:Question foliage:` is for that folder alone.
"""

import re
from typing import NamedTuple

# The groups are the name, any folder, and the value, which runs up to the next field.
_FIELD = re.compile(r":(\w+)(?: (\w+))?: (.*?)(?= :\w+(?: \w+)?: |$)")


class Caption(NamedTuple):
    title: str
    text: str
    fields: dict[str, str]


def parse_caption(source: str, folder_name: str) -> Caption:
    """The caption as it reads for a figure in the folder of this name."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in source.split("\n\n")]
    title, text, field_list = paragraphs
    fields = {}
    for name, only_for, value in _FIELD.findall(field_list):
        if only_for in ("", folder_name):
            fields[name] = value
    return Caption(title, text, fields)
