# What sums a target up: its scorecard, its record and its page.
# It reads ARCHIVE of models/datasets.smk, WEIGHTS of models/front_ends.smk, and NETWORK of
# lab/pictures.smk.
from functools import partial

from perceptlab.planning import check, pages, records
from perceptlab.planning.cases import when
from perceptlab.planning.cost import pictures
from perceptlab.planning.expertise import recognition
from perceptlab.planning.outputs import tables
from perceptlab.planning.rules import gathers, needs, setting


rule scorecard:
    """Join the claims of a target's experiments."""
    input:
        claims=gathers(pages.claim_tables),
    output:
        scorecard="work/scorecards/{target}/{key}/claims.csv",
    log:
        "logs/scorecards/{target}/{key}.log",
    localrule: True
    conda:
        "../../envs/arrays.yaml"
    script:
        "../../scripts/scorecard.py"


rule record:
    """Write down a target's config, package versions and input checksums."""
    input:
        archives=needs(ARCHIVE, records.used_datasets),
    output:
        **tables("work/records/{target}/{key}", "versions", "inputs"),
        config="work/records/{target}/{key}/config.yaml",
    log:
        "logs/records/{target}/{key}.log",
    localrule: True
    conda:
        "../../envs/figures.yaml"
    params:
        config=setting(records.config),
        versions=setting(records.versions),
        checksums=setting(partial(records.input_checksums, weights=WEIGHTS, network=NETWORK)),
        urls=setting(records.urls),
    script:
        "../../scripts/record.py"


rule page:
    """A target's self-contained page, with its summary and its methods as text."""
    input:
        files=gathers(pages.shown_files),
        read=needs(rules.check_inputs.output.read, check.studies),
        datasets=needs(rules.describe_data.output.datasets, when(pages.has_expertise)),
    output:
        page="work/pages/{target}/{key}/report.html",
        summary="work/pages/{target}/{key}/summary.txt",
        methods="work/pages/{target}/{key}/methods.txt",
        references="work/pages/{target}/{key}/references.bib",
    log:
        "logs/pages/{target}/{key}.log",
    localrule: True
    conda:
        "../../envs/figures.yaml"
    params:
        page=setting(pages.page),
    script:
        "../../scripts/page.py"


plan.targets["all"].publishes("", rules.scorecard, rules.page)
plan.targets["expertise"].publishes("expertise", rules.page)
plan.targets["recognition"].publishes(
    "expertise/recognition", rules.page, only_if=recognition.given
)
plan.targets["cost"].publishes("cost", rules.page)
plan.targets["pictures"].publishes("cost/images", rules.page, only_if=pictures.given)
plan.targets["follow_ups"].publishes("follow_ups", rules.scorecard, rules.page)
plan.targets["power"].publishes("power", rules.page)
plan.targets["robustness"].publishes("robustness", rules.page)

for name, target in plan.targets.items():
    if name == "pictures":
        target.publishes("records/{target}", rules.record, only_if=pictures.given)
    else:
        target.publishes("records/{target}", rules.record)
