# results/ is a copy of the main config's files in work/. No other rule writes there.
from perceptlab.planning import targets
from perceptlab.planning.results import receipts
from perceptlab.planning.rules import gathers, setting


rule publish:
    """Copy all of a target's files at once, and remove those of ours that it no longer has."""
    input:
        files=gathers(targets.sources),
    output:
        receipt="work/publish/{target}/{key}/receipt.json",
    log:
        "logs/publish/{target}/{key}.log",
    localrule: True
    conda:
        "../../envs/figures.yaml"
    threads: 1024  # All of them, so that no two of these jobs run at once.
    params:
        deliveries=setting(targets.deliveries),
        targets=setting(targets.names),
    script:
        "../../scripts/publish.py"


rule publish_file:
    """Copy one file that was asked for by its name."""
    input:
        unpack(receipts.single_file(plan, list(rules.record.output), rules.publish.output.receipt)),
    output:
        published="results/{path}",
    log:
        "logs/publish/files/{path}.log",
    wildcard_constraints:
        path=receipts.our_paths(plan),
    localrule: True
    conda:
        "../../envs/figures.yaml"
    threads: 1024
    script:
        "../../scripts/publish_file.py"
