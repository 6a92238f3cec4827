"""People's responses to a lab's own trials."""

from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import trials
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.user_files import user_table


def given(case: Case) -> bool:
    return bool(case.config.expertise.responses)


def table(case: Case) -> FileSetting:
    source = case.config.expertise.responses
    assert source is not None  # No job asks for it otherwise.
    return user_table(case.plan, source, "expertise.responses").as_setting()


def trial_names(case: Case) -> list[str]:
    return [trial.name for trial in trials.listed(case)]
