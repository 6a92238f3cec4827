"""What a page is told."""

from pathlib import Path

from perceptlab.base.settings import Section


class Page(Section):
    """What the plan knows of a page. Files go by their places under results/."""

    target: str
    expertise: bool  # whether the page covers the expertise study
    participants: bool  # whether its main cohort is the user's participants
    assumed_experience: float | None = None  # theirs, if their table has none
    hidden: list[str]  # the kinds of picture that it must not show
    templates: dict[str, str]  # each template's text, by its file's name
    sources: dict[Path, Path]  # where each file lies in work/
    captions: dict[Path, str]  # the source of each figure's caption
