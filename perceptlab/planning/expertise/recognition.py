"""Whether the config holds a recognition study of the user's own."""

from perceptlab.base.errors import InputError
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import conditions, trials


def given(case: Case) -> bool:
    expertise = case.config.expertise
    has_tables = expertise.participants or expertise.trials
    return bool(has_tables or expertise.export or conditions.every(case))


def require(case: Case) -> list[str]:
    """An input of no files, which refuses a config that has no such study."""
    if not given(case):
        raise InputError(
            "The target `recognition` runs a study of your own. Set expertise.participants, "
            "expertise.trials, expertise.conditions or expertise.export. For the paper's "
            "experiments, run `expertise`."
        )
    if trials.given(case):
        # Read now, since Snakemake shows no refusal that comes after a model's download.
        trials.listed(case)
    return []
