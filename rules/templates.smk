# An experiment inherits these with `use rule`, and gives them its inputs, outputs and log.
# Snakemake does not pass `localrule` on, so each quick one says that for itself.


rule analyse:
    """Make tables with the function `analyse` of the stage's module."""
    log:
        "logs/analyse.log",
    conda:
        "../envs/tables.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/analyse.py"


rule plot:
    """Make figures with the function `draw` of the stage's module."""
    log:
        "logs/plot.log",
    conda:
        "../envs/figures.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/plot.py"
