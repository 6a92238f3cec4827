"""What a page is told."""

from pathlib import Path

from perceptlab.base.settings import Section


class Page(Section):
    """What the plan knows of a page. Files go by their places under results/."""

    target: str
    expertise: bool
    participants: bool
    hidden: list[str]  # the kinds of picture that it must not show
    templates: dict[str, str]
    sources: dict[Path, Path]
    captions: dict[Path, str]
