# What sums a target up: its scorecard, its record and its page.
from perceptlab.planning import pages, check as reading, records

SCORECARD = stage("scorecards/{target}", "scorecard")


rule scorecard:
    """Join the claims of a target's experiments."""
    input:
        claims=SCORECARD.gathers(results.files(pages.is_judged)),
    output:
        scorecard=SCORECARD / "claims.csv",
    log:
        SCORECARD.log,
    localrule: True
    conda:
        "../envs/arrays.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/scorecard.py"


RECORD = stage(
    "records/{target}",
    "record",
    config=records.config,
    versions=records.versions,
    checksums=partial(records.checksums, WEIGHTS),
    urls=records.urls,
)


rule record:
    """Write down a target's config, package versions and input checksums."""
    input:
        archives=RECORD.needs(ARCHIVE, records.data_sets),
    output:
        **RECORD.tables("versions", "inputs"),
        config=RECORD / "config.yaml",
    log:
        RECORD.log,
    localrule: True
    conda:
        "../envs/figures.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/record.py"


PAGE = stage("pages/{target}", "page", page=pages.page)


rule page:
    """A target's self-contained page, with its summary and its methods as text."""
    input:
        files=PAGE.gathers(results.files(pages.is_shown)),
        read=PAGE.needs(rules.check_inputs.output.read, reading.studies),
        datasets=PAGE.needs(rules.describe_data.output.datasets, when(pages.has_expertise)),
    output:
        page=PAGE / "report.html",
        summary=PAGE / "summary.txt",
        methods=PAGE / "methods.txt",
        references=PAGE / "references.bib",
    log:
        PAGE.log,
    localrule: True
    conda:
        "../envs/figures.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/page.py"


ALL.publishes("", rules.scorecard, rules.page)
EXPERTISE.publishes("expertise", rules.page)
COST.publishes("cost", rules.page)
PICTURES.publishes("cost/images", rules.page, only_if=pictures.given)
FOLLOW_UPS.publishes("follow_ups", rules.scorecard, rules.page)
POWER.publishes("power", rules.page)
ROBUSTNESS.publishes("robustness", rules.page)
for target in results.targets.values():
    target.publishes(
        "records/{target}", rules.record, only_if=pictures.given if target is PICTURES else bool
    )
