# Experiment 1's regression on the participants' own scores, which its figure shows too.
from perceptlab.planning.expertise import cohorts
from perceptlab.planning.outputs import tables
from perceptlab.planning.rules import setting


use rule analyse as analyse_people with:
    output:
        **tables(
            "work/expertise/moderation/people/{key}",
            "people",
            "people_regression",
            "people_claims",
            "people_category_scores",
            "people_category_regression",
        ),
    log:
        "logs/expertise/moderation/people/{key}.log",
    localrule: True
    params:
        module="lab.recognition.participant_scores",
        participants=setting(cohorts.participants),
        limits=setting("evidence.instrument"),
        edges=setting("expertise.moderation.group_edges"),
        confidence=setting("evidence.confidence"),
