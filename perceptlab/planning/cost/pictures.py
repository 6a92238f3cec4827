"""A lab's own pictures, and its tables of choices and ratings."""

from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.lab.preference.behaviour.naming import name_ratings
from perceptlab.lab.preference.pictures.settings import Seeing, Stimulus
from perceptlab.planning.cases import Case
from perceptlab.planning.cost.listing import Listing, list_pictures
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.user_files import user_table


def given(case: Case) -> bool:
    return bool(case.config.cost.images)


def listing(case: Case) -> Listing:
    cost = case.config.cost
    if not cost.images:
        raise InputError(
            "The target `pictures` needs cost.images. Set it to your pictures' folder."
        )
    return list_pictures(case.plan, cost.images, cost.mask, cost.columns)


def stimuli(case: Case) -> list[tuple[str, Stimulus]]:
    """Each with its checksum, and without its files, whose places decide nothing."""
    return [
        (checksum, stimulus._replace(file="", mask="", alias="", id=""))
        for checksum, stimulus in listing(case).stimuli
    ]


def checksums(case: Case) -> dict[str, str]:
    """By the pictures' names."""
    return {stimulus.name: checksum for checksum, stimulus in listing(case).stimuli}


def names(case: Case) -> list[str]:
    return list(checksums(case))


def aliases(case: Case) -> dict[str, str]:
    """By the names of the pictures that have one."""
    return {
        stimulus.name: stimulus.alias
        for _, stimulus in listing(case).stimuli
        if stimulus.alias not in ("", stimulus.name)
    }


def ids(case: Case) -> dict[str, str]:
    """By the names of the pictures that have one."""
    return {stimulus.name: stimulus.id for _, stimulus in listing(case).stimuli if stimulus.id}


def notes(case: Case) -> list[Note]:
    return listing(case).notes


def has_conditions(case: Case) -> bool:
    if not given(case):
        return False
    conditions = {stimulus.condition for _, stimulus in listing(case).stimuli}
    return len(conditions - {""}) > 1


def has_responses_by_condition(case: Case, behaviour: str) -> bool:
    return bool(getattr(case.config.cost, behaviour)) and has_conditions(case)


def has_viewer(case: Case) -> bool:
    return given(case) and case.config.cost.viewer.acuity is not None


def has_network(case: Case) -> bool:
    return given(case) and case.config.cost.network is not None


def seeing(case: Case) -> Seeing:
    return case.config.seeing


def in_words(case: Case) -> str:
    cost = case.config.cost
    text = f"your pictures' {cost.channel} channel"
    if cost.viewer.acuity:
        text += f", at an acuity of {cost.viewer.acuity:g} cycles a degree"
    return text


def behaviours(case: Case) -> list[Case]:
    """One case for each kind of trial that the config has a table of."""
    kinds = [kind for kind in ("choices", "ratings") if getattr(case.config.cost, kind)]
    return [case.at(behaviour=kind) for kind in kinds]


def ratings_in_words(case: Case) -> str:
    cost = case.config.cost
    return name_ratings(cost.columns.rating, cost.ratings.where if cost.ratings else {})


def responses_in_words(case: Case) -> str:
    return "choices" if case["behaviour"] == "choices" else ratings_in_words(case)


def trial_table(case: Case) -> FileSetting:
    kind = case["behaviour"]
    source = getattr(case.config.cost, kind)
    return user_table(case.plan, source, f"cost.{kind}").as_setting()
