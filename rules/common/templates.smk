# A rule that inherits one of these names its `module`, inputs, outputs and further params.
# Snakemake does not pass `localrule` on, so each quick one says that for itself.
from perceptlab.planning.rules import setting


rule analyse:
    """Make tables with the module's function `analyse`, which takes inputs and params by name."""
    log:
        "logs/analyse.log",
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/analyse.py"


rule plot:
    """Make figures with the module's function `draw`. The param `data` goes under each."""
    log:
        "logs/plot.log",
    conda:
        "../../envs/figures.yaml"
    params:
        figures=setting("figures"),
    script:
        "../../scripts/plot.py"
