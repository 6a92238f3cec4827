"""Which data sets a case has, and what the config says of each."""

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.config.places import public_place
from perceptlab.io.datasets.settings import ORIGINAL, Dataset, Source
from perceptlab.planning.cases import Case


def every(case: Case) -> list[Case]:
    """The faces, then the one object category of this case, or else all of them."""
    expertise = case.config.expertise
    objects = [case["category"]] if "category" in case.labels else expertise.objects
    return [case.at(dataset=name, condition=ORIGINAL) for name in (expertise.faces, *objects)]


def names(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in every(case)]


def untouched(case: Case) -> list[Case]:
    """This data set, under no condition."""
    return [case.at(condition=ORIGINAL)]


def fitted_on(case: Case) -> list[Case]:
    """The data sets whose training images make this one's PCA."""
    return every(case) if case.config.expertise.pca.fit == "pooled" else untouched(case)


def names_fitted_on(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in fitted_on(case)]


def entry(case: Case) -> Dataset:
    """This data set in the config's catalogue."""
    return case.config.datasets[case["dataset"]]


def source(case: Case) -> Source:
    source = entry(case).source
    if source and source.kind in ("features", "generated"):
        return source
    if source:
        return source.model_copy(update={"colour_profiles": case.config.colour_profiles})
    name = case["dataset"]
    raise InputError(
        f"The data set '{name}' has no source. Set datasets.{name}.path to your copy of it."
    )


def every_source(case: Case) -> list[Source]:
    return [source(dataset) for dataset in every(case)]


def is_generated(case: Case) -> bool:
    return source(case).kind == "generated"


def has_images(case: Case) -> bool:
    return source(case).kind != "features"


def names_with_images(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in every(case) if has_images(dataset)]


def stand_ins(case: Case) -> dict[str, str | None]:
    """Which of the paper's sets each data set stands for, with the faces first."""
    return {dataset["dataset"]: entry(dataset).stand_in for dataset in every(case)}


def _origin(case: Case) -> str:
    return "drawn by perceptlab" if is_generated(case) else public_place(source(case).place)


def origins(case: Case) -> list[dict[str, str]]:
    """Where each data set comes from, and who made it."""
    return [
        {
            "dataset": dataset["dataset"],
            "kind": source(dataset).kind,
            "source": _origin(dataset),
            "credit": entry(dataset).credit or "",
        }
        for dataset in every(case)
    ]


def generated_kind(case: Case) -> str:
    return source(case).place


def generated_counts(case: Case) -> tuple[int, int]:
    """Classes, and images of each: as configured, or as many as the sample needs."""
    expertise = case.config.expertise
    classes = expertise.generated.classes
    if expertise.sample.classes != "all":
        classes = max(classes, expertise.sample.classes)
    images = expertise.generated.images
    if expertise.sample.images != "all":
        images = max(images, expertise.sample.images)

    most = min(limits.FILES, limits.SET_PIXELS // expertise.image_size**2)
    if classes * images > most:
        raise InputError(
            f"A generated set can have at most {most:,} images. "
            "Lower expertise.generated or expertise.sample."
        )
    return classes, images
