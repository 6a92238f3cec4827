# results/ is a copy of the main config's files in work/. No other rule writes there.
from perceptlab.planning.results import target_of

PUBLISH = stage(
    "publish/{target}",
    "publish",
    copies=lambda case: target_of(case).copies(case),
    globs=lambda case: target_of(case).globs(case),
)


rule publish:
    """Copy all of a target's files at once, and remove those that this config does not have."""
    input:
        files=PUBLISH.gathers(results.files()),
    output:
        receipt=PUBLISH / "receipt.json",
    log:
        PUBLISH.log,
    localrule: True
    conda:
        "../envs/arrays.yaml"
    threads: 1024  # All of them, so that no two of these jobs run at once.
    params:
        orders=plan.orders,
    script:
        "../scripts/publish.py"


rule publish_file:
    """Copy one file that was asked for by its name."""
    input:
        unpack(results.one_file(rules.record.output.config, rules.publish.output.receipt)),
    output:
        published="results/{path}",
    log:
        "logs/publish/files/{path}.log",
    wildcard_constraints:
        path=results.constraint(),
    localrule: True
    conda:
        "../envs/arrays.yaml"
    script:
        "../scripts/publish_file.py"
