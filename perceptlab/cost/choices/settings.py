"""The section `cost.columns`."""

from perceptlab.settings import Section, Text


class ChoiceColumns(Section):
    image_a: Text | None
    image_b: Text | None
    chose_a: Text | None
    chose_b: Text | None
