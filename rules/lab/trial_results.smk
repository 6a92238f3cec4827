# How the networks, their inputs and people did on a lab's own trials.
from perceptlab.planning.cases import when
from perceptlab.planning.expertise import cohorts, responses, trials, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import CHECKS_INPUT, needs, setting


rule read_responses:
    """Read people's responses, and find the trials that they name."""
    output:
        **tables("work/expertise/trials/responses/{key}", "responses", "notes"),
    log:
        "logs/expertise/trials/responses/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        table=setting(responses.table),
        trial_names=setting(responses.trial_names),
        columns=setting("expertise.columns"),
    script:
        "../../scripts/read_responses.py"


use rule analyse as analyse_trials with:
    input:
        trials=needs(rules.read_lab_trials.output.trials),
        answers=needs(rules.take_trials.output.answers, cohorts.batches),
        responses=needs(rules.read_responses.output.responses, when(responses.given)),
    output:
        **tables(
            "work/expertise/trials/tables/{key}",
            "overall",
            "scores",
            "contrasts",
            "by_ability",
            "by_experience",
            "by_trial",
            "agreement",
        ),
    log:
        "logs/expertise/trials/tables/{key}.log",
    localrule: True
    params:
        module="lab.recognition.trials.analysis",
        confidence=setting("evidence.confidence"),


use rule plot as plot_trials with:
    input:
        scores=needs(rules.analyse_trials.output.scores),
        contrasts=needs(rules.analyse_trials.output.contrasts),
        by_ability=needs(rules.analyse_trials.output.by_ability),
        by_experience=needs(rules.analyse_trials.output.by_experience),
    output:
        **figures(
            plan,
            "work/expertise/trials/figures/{key}",
            "scores",
            "by_network",
            captions="lab/recognition/trials",
        ),
    log:
        "logs/expertise/trials/figures/{key}.log",
    localrule: True
    params:
        module="lab.recognition.trials.figure",
        data=setting(wording.lab_trials),


use rule plot as plot_agreement with:
    input:
        agreement=needs(rules.analyse_trials.output.agreement),
    output:
        **figures(
            plan,
            "work/expertise/trials/agreement/{key}",
            "agreement",
            captions="lab/recognition/trials",
        ),
    log:
        "logs/expertise/trials/agreement/{key}.log",
    localrule: True
    params:
        module="lab.recognition.trials.agreement_figure",
        data=setting(wording.lab_trials),


plan.targets["recognition"].publishes(
    "expertise/trials",
    rules.analyse_trials,
    rules.plot_trials,
    but=["agreement"],
    only_if=trials.given,
)
plan.targets["recognition"].publishes(
    "expertise/trials",
    rules.analyse_trials,
    rules.plot_agreement,
    only=["agreement"],
    only_if=responses.given,
)
