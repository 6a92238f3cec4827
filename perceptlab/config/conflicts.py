"""Faults in a config that take more than one key to see."""

from collections.abc import Iterator

from perceptlab.base import limits
from perceptlab.base.errors import suggest
from perceptlab.config.schema import Config, Cost, Expertise


def conflicts(config: Config) -> Iterator[str]:
    yield from _in_choice_of_datasets(config)
    yield from _in_expertise(config.expertise)
    yield from _in_cost(config.cost)


def _in_choice_of_datasets(config: Config) -> Iterator[str]:
    expertise = config.expertise
    for key, names in (("faces", [expertise.faces]), ("objects", expertise.objects)):
        for name in names:
            if name not in config.datasets:
                hint = suggest(name, config.datasets)
                yield f"expertise.{key} names '{name}', which is not in datasets. {hint}"
    all_names = [expertise.faces, *expertise.objects]
    for name in sorted(set(all_names)):
        if all_names.count(name) > 1:
            yield f"expertise.faces and expertise.objects name '{name}' twice. Use it once."


def _in_expertise(expertise: Expertise) -> Iterator[str]:
    size = expertise.image_size
    if 2 ** (expertise.gabor.scales + 1) > size:
        most = size.bit_length() - 2
        yield f"expertise.gabor.scales can be at most {most} when expertise.image_size is {size}."
    if expertise.gabor.grid > size:
        yield f"expertise.gabor.grid can be at most expertise.image_size ({size})."
    if expertise.pca.scaling == "per_image" and expertise.pca.components < 2:
        yield "expertise.pca.scaling: per_image needs expertise.pca.components of 2 or more."

    if expertise.responses and not expertise.trials:
        yield "expertise.responses needs expertise.trials, the trials that it names."

    mapping = expertise.mapping
    if mapping.epochs_per_experience * mapping.experience_range[1] > limits.EPOCHS:
        yield f"expertise.mapping.epochs_per_experience gives over {limits.EPOCHS:,} epochs."

    representation = expertise.representation
    if representation.category and representation.category not in expertise.objects:
        hint = suggest(representation.category, expertise.objects)
        yield f"expertise.representation.category is not in expertise.objects. {hint}"
    if representation.components[1] > representation.hidden:
        yield "expertise.representation.components cannot exceed expertise.representation.hidden."


def _in_cost(cost: Cost) -> Iterator[str]:
    model = cost.model
    pixels = model.patch**2
    stable_below = 1 / (2 * (1 - 2 * model.febam.delta) * max(pixels, model.features))
    if model.febam.eta >= stable_below:
        yield (
            f"cost.model.febam.eta is {model.febam.eta:g}. With this patch and delta, FEBAM is "
            f"stable only below {stable_below:.4g}."
        )
    if model.features > pixels:
        yield f"cost.model.features can be at most the {pixels} pixels of a patch."
    if model.patch >= cost.image_size:
        yield "cost.model.patch must be smaller than cost.image_size."
    if cost.compare and len(set(cost.compare)) < 2:
        yield "cost.compare should name two different models or measures."
    for key in ("choices", "ratings"):
        if getattr(cost, key) and not cost.images:
            yield f"cost.{key} needs cost.images, the pictures that it names."
