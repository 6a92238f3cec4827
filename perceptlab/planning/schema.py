"""The shape of the config. It holds no defaults: those stand in config.yaml alone."""

import re
import string
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from perceptlab import limits


def _no_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


def _rising(values: list[Any]) -> list[Any]:
    if sorted(set(values)) != values:
        raise ValueError("the values should rise, with no repeats")
    return values


def _low_to_high(values: list[Any]) -> list[Any]:
    if values[0] > values[1]:
        raise ValueError("the low end should come first")
    return values


def _count_or_all(value: Any) -> int | str:
    if str(value).lower() == "all":
        return "all"
    if not str(value).isdecimal() or int(value) < 2:
        raise ValueError("it should be `all`, or a whole number from 2")
    return int(value)


Int = Annotated[int, BeforeValidator(_no_truth_value)]
Float = Annotated[float, BeforeValidator(_no_truth_value)]
Count = Annotated[Int, Field(ge=1)]
Positive = Annotated[Float, Field(gt=0)]
Share = Annotated[Float, Field(gt=0, lt=1)]
UpToOne = Annotated[Float, Field(gt=0, le=1)]
Hidden = Annotated[Count, Field(le=limits.HIDDEN_UNITS)]
Epochs = Annotated[Count, Field(le=limits.EPOCHS)]
Subjects = Annotated[Count, Field(le=limits.SUBJECTS)]
Repeats = Annotated[Count, Field(le=100_000)]
Several = Annotated[Int, Field(ge=2, le=1000)]
CountOrAll = Annotated[int | str, BeforeValidator(_count_or_all)]
Colour = Annotated[list[Annotated[Int, Field(ge=0, le=255)]], Field(min_length=3, max_length=3)]
ExperienceAs = Literal["epochs", "frequency"]
Text = Annotated[str, Field(min_length=1)]
Range = Field(min_length=2, max_length=2), AfterValidator(_low_to_high)
Rising = Field(min_length=1), AfterValidator(_rising)


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


class Dataset(Section):
    path: Text | None = None
    url: Text | None = None
    sha256: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")] | None = None
    manifest: Text | None = None
    features: Text | None = None
    generated: Literal["faces", "butterflies", "cars", "leaves"] | None = None
    pattern: Text | None = None
    mask: Text | None = None
    credit: str | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(source is not None for source in (self.path, self.manifest, self.features)) > 1:
            raise ValueError("give just one of `path`, `manifest` and `features`")
        if self.url and not self.url.startswith(("http://", "https://", "ftp://")):
            raise ValueError("`url` should start with https://; for a file on disk use `path`")
        if (self.manifest or self.features) and not self.url and (self.pattern or self.mask):
            raise ValueError(
                "`pattern` and `mask` go with `path` or `url`; a manifest can have a mask column"
            )
        try:
            known = (
                set(re.compile(f"(?:{self.pattern})").groupindex)
                if self.pattern
                else {"label", "name"}
            )
        except re.error as error:
            raise ValueError(f"`pattern` is not a regular expression: {error}") from None
        if "label" not in known:
            raise ValueError("`pattern` needs a group (?P<label>...) that names the class")
        for _, name, _, _ in string.Formatter().parse(self.mask or ""):
            if name is not None and name not in known:
                raise ValueError(f"`mask` uses {{{name}}}, which is not a group of `pattern`")
        return self


class Scales(Section):
    cfmt_out_of: Positive | None
    vet_out_of: Positive | None


class Generated(Section):
    classes: Several
    images: Several


class Sample(Section):
    classes: CountOrAll
    images: CountOrAll
    test_share: Share
    draw: Int


class Gabor(Section):
    scales: Annotated[Count, Field(le=9)]
    orientations: Annotated[Int, Field(ge=2, le=64)]
    grid: Annotated[Count, Field(le=64)]
    sigma: Positive


class Pca(Section):
    components: Annotated[Count, Field(le=1024)]
    fit: Literal["per_category", "pooled"]
    scaling: Literal["unit_variance", "per_image"]


class Network(Section):
    output: Literal["logistic", "softmax", "logistic_squared", "linear"]
    biases: bool
    learning_rate: Positive
    momentum: Annotated[Float, Field(ge=0, lt=1)]
    initial_weights: Annotated[list[Float], *Range]
    added_weights: Annotated[list[Float], *Range]
    face_epochs: Epochs
    stop_error: Annotated[Float, Field(ge=0)]
    error: Literal["mean", "sum"]


class Mapping(Section):
    hidden_per_cfmt: Annotated[Positive, Field(le=limits.HIDDEN_UNITS)]
    epochs_per_experience: Positive
    experience_range: Annotated[list[Annotated[Float, Field(ge=0)]], *Range]


class Normal(Section):
    mean: Float
    sd: Annotated[Float, Field(ge=0)]


class Cfmt(Normal):
    mean: UpToOne
    range: Annotated[list[Annotated[Float, Field(ge=0, le=1)]], *Range]


class Experiment(Section):
    experience_as: ExperienceAs


class Moderation(Experiment):
    subjects: Subjects
    cfmt: Cfmt
    experience: Normal
    group_edges: Annotated[list[Float], *Rising, Field(max_length=11)]


class SingleCategory(Experiment):
    subjects: Subjects
    hidden: Annotated[list[Hidden], *Rising]
    epochs: Annotated[list[Epochs], *Rising, Field(max_length=12)]
    hidden_sd: Annotated[Float, Field(ge=0.1)]
    epochs_sd: Annotated[Float, Field(ge=0.1)]


class Representation(Experiment):
    category: Text | None
    hidden: Hidden
    networks: Several
    face_epochs: Annotated[list[Epochs], *Rising, Field(min_length=2, max_length=6)]
    object_epochs: Annotated[list[Epochs], *Rising, Field(min_length=2, max_length=6)]
    components: Annotated[list[Count], *Rising, Field(min_length=2, max_length=2)]


class LearningCurves(Section):
    hidden: Annotated[list[Hidden], *Rising]
    networks: Several
    epochs: Epochs


class Memory(Experiment):
    targets: Count
    study_images: Annotated[Count, Field(le=2)]
    trials: Annotated[Int, Field(ge=4, le=2000)]
    noise: Annotated[Float, Field(ge=0)]
    classes: Literal["trained", "novel"]


class Expertise(Section):
    faces: Text
    objects: Annotated[
        list[Text], BeforeValidator(lambda v: [v] if isinstance(v, str) else v), Field(min_length=1)
    ]
    participants: Text | None
    scales: Scales
    generated: Generated
    image_size: Annotated[Int, Field(ge=8, le=1024)]
    copy_tolerance: Annotated[Float, Field(ge=0, le=255)]
    sample: Sample
    gabor: Gabor
    pca: Pca
    network: Network
    scoring: Literal["all_outputs", "within_category"]
    mapping: Mapping
    moderation: Moderation
    single_category: SingleCategory
    representation: Representation
    learning_curves: LearningCurves
    basic_level: Experiment
    memory: Memory


class Ica(Section):
    iterations: Repeats
    tolerance: Share


class Febam(Section):
    trials: Annotated[Count, Field(le=100_000_000)]
    eta: Positive
    delta: Annotated[Float, Field(ge=0, lt=0.5)]


class CostModel(Section):
    patch: Annotated[Int, Field(ge=2, le=16)]
    features: Count
    centre: Literal["mean_patch", "each_patch"]
    whitening: Literal["all", "features_only"]
    ica: Ica
    febam: Febam


class Disc(Section):
    radius: Annotated[Float, Field(ge=0.1, le=1)]
    ink_share: Share
    background: Colour
    petal: Colour
    ink: Colour


class NectarGuides(Disc):
    zone_share: Annotated[Float, Field(ge=0.05, lt=1)]
    stripe_period: Annotated[list[Positive], *Range]


class Symmetry(Disc):
    low_cycles: Positive
    high_cycles: Positive


class Foliage(Section):
    flower_share: Share
    petals: Annotated[list[Count], *Range]
    petal_depth: Annotated[list[Share], *Range]
    blue: Colour
    red: Colour
    plain: Colour
    photograph: Text | None
    photograph_share: UpToOne


class Stimuli(Section):
    pixels: Annotated[Int, Field(ge=64, le=4096)]
    width_mm: Positive
    nectar_guides: NectarGuides
    foliage: Foliage
    symmetry: Symmetry


class Cost(Section):
    images: Text | None
    choices: Text | None
    starts: Repeats
    patterns: Annotated[Int, Field(ge=2, le=10_000)]
    starts_per_pattern: Repeats
    image_size: Annotated[Int, Field(ge=8, le=1024)]
    model: CostModel
    stimuli: Stimuli


class Evidence(Section):
    confidence: Annotated[Float, Field(ge=0.5, lt=1)]
    r2_margin: Share
    resamples: Annotated[Repeats, Field(ge=100)]


class Robustness(Section):
    vary: list[dict[str, Annotated[list[Any], Field(min_length=1)]]]


class Power(Section):
    pool: Subjects
    sample_sizes: Annotated[list[Annotated[Int, Field(ge=8)]], *Rising]
    cohorts: Repeats
    rating_reliability: Annotated[list[UpToOne], Field(min_length=1, max_length=6)]
    target: Share


class Figures(Section):
    dpi: Annotated[Int, Field(ge=30, le=1200)]
    font_size: Annotated[Float, Field(ge=4, le=16)]


class Jobs(Section):
    subjects: Count
    pictures: Count


class Config(Section):
    seed: Int
    datasets: dict[Text, Dataset]
    expertise: Expertise
    cost: Cost
    evidence: Evidence
    robustness: Robustness
    power: Power
    figures: Figures
    jobs: Jobs
