# What was read from the user's sources, and what was passed over.
from perceptlab.planning import check as reading

READ = stage(
    "read/{study}",
    "check",
    notes=reading.notes,
    sample=reading.sample,
    pictures=lambda case: pictures.checksums(case) if reading.has_pictures(case) else {},
    blank_below="cost.blank_below",
    names=lambda case: [one["dataset"] for one in reading.own_sets(case)],
)


rule check_inputs:
    """List what one study reads, once all its pictures have been decoded."""
    input:
        index=READ.needs(INDEX, reading.own_sets),
        conditions=READ.needs(INDEX, reading.own_conditions),
        measures=READ.needs(rules.measure_pictures.output.measures, when(reading.has_pictures)),
        notes=READ.needs(
            rules.read_trials.output.notes, when(reading.has_pictures), pictures.behaviours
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
PICTURES.publishes("cost", rules.check_inputs, over=[each("study", ["cost"])])
CHECK.publishes("check/{study}", rules.check_inputs, over=[each("study", reading.STUDIES)])
