"""The whole config, put together from the settings of its parts."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from perceptlab.base.settings import Count, Float, Int, Repeats, Section, Text
from perceptlab.config.colours import Colour
from perceptlab.evidence.settings import Evidence
from perceptlab.io.datasets.settings import Dataset
from perceptlab.io.images.settings import BitDepth, Channel, ColourProfiles
from perceptlab.io.tables.settings import TableSource
from perceptlab.lab.preference.pictures import settings as pictures
from perceptlab.lab.recognition.conditions.settings import Conditions
from perceptlab.lab.recognition.trials.settings import TrialSource
from perceptlab.models.cost.settings import CostModel, Reading
from perceptlab.models.expertise.front_ends.settings import FrontEnd
from perceptlab.models.expertise.settings import (
    Columns,
    Experiment,
    Gabor,
    Generated,
    NetworkSettings,
    Pca,
    Sample,
    Scales,
    ScoreMapping,
    Scoring,
)
from perceptlab.papers.cost.settings import Stimuli
from perceptlab.papers.expertise.learning_curves.settings import LearningCurves
from perceptlab.papers.expertise.memory.settings import Memory
from perceptlab.papers.expertise.moderation.settings import Moderation
from perceptlab.papers.expertise.population.settings import Population
from perceptlab.papers.expertise.power.settings import Power
from perceptlab.papers.expertise.representation.settings import Representation
from perceptlab.papers.expertise.single_category.settings import SingleCategory
from perceptlab.plots.settings import Figures


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class Expertise(Section):
    faces: Text
    objects: Annotated[list[Text], BeforeValidator(_as_list), Field(min_length=1)]
    participants: TableSource | None
    columns: Columns
    scales: Scales
    generated: Generated
    image_size: Annotated[Int, Field(ge=8, le=1024)]
    copy_tolerance: Annotated[Float, Field(ge=0, le=255)]
    sample: Sample
    front_end: FrontEnd
    gabor: Gabor
    pca: Pca
    network: NetworkSettings
    scoring: Scoring
    conditions: Conditions | None
    test_condition: Text | None
    trials: TrialSource | None
    responses: TableSource | None
    export: bool
    mapping: ScoreMapping
    population: Population
    moderation: Moderation
    single_category: SingleCategory
    representation: Representation
    learning_curves: LearningCurves
    basic_level: Experiment
    memory: Memory


class Cost(Section):
    images: TableSource | None
    mask: Annotated[Text, AfterValidator(pictures.check_mask_template)] | None
    bit_depth: BitDepth | None
    background: Colour | None
    channel: Channel
    viewer: pictures.Viewer
    network: Text | None
    blank_below: Annotated[Float, Field(ge=0)]
    compare: Annotated[list[Text], Field(min_length=2, max_length=2)] | None
    choices: TableSource | None
    ratings: TableSource | None
    columns: pictures.Columns
    starts: Repeats
    patterns: Annotated[Int, Field(ge=2, le=10_000)]
    starts_per_pattern: Repeats
    image_size: Annotated[Int, Field(ge=8, le=1024)]
    model: CostModel
    readings: list[Reading]
    stimuli: Stimuli


class Robustness(Section):
    vary: list[dict[str, Annotated[list[Any], Field(min_length=1)]]]


class Report(Section):
    pictures: bool


class Jobs(Section):
    subjects: Count
    pictures: Count


class Config(Section):
    seed: Int
    colour_profiles: ColourProfiles
    datasets: dict[Text, Dataset]
    expertise: Expertise
    cost: Cost
    evidence: Evidence
    robustness: Robustness
    power: Power
    figures: Figures
    report: Report
    jobs: Jobs

    @property
    def seeing(self) -> pictures.Seeing:
        """The settings that decide what the cost models see of a picture."""
        return pictures.Seeing(
            image_size=self.cost.image_size,
            bit_depth=self.cost.bit_depth,
            colour_profiles=self.colour_profiles,
            background=self.cost.background,
            channel=self.cost.channel,
            viewer=self.cost.viewer,
        )
