# What was read from the user's sources, and what was passed over.
from perceptlab.planning import reading

READ = stage(
    "read/{study}",
    "check",
    notes=reading.notes,
    sample=reading.sample,
    names=lambda case: [one["dataset"] for one in reading.own_sets(case)],
)


rule check_inputs:
    """List what one study reads, once all its pictures have been decoded."""
    input:
        index=READ.needs(INDEX, reading.own_sets),
        conditions=READ.needs(INDEX, reading.own_conditions),
        pictures=READ.needs(
            rules.read_pictures.output.pictures, when(reading.has_pictures), BATCHES
        ),
    output:
        read=READ / "read.csv",
        words=READ / "read.txt",
    log:
        READ.log,
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../envs/tables.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/check.py"


EXPERTISE.publishes("expertise", rules.check_inputs, over=[each("study", ["expertise"])])
COST.publishes("cost", rules.check_inputs, over=[each("study", ["cost"])])
CHECK.publishes("check/{study}", rules.check_inputs, over=[each("study", reading.STUDIES)])
