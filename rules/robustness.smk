# The papers' claims under each variant of the config. Variants share the stages that they agree on.
from perceptlab.robustness import plan as variants

JUDGED = [
    rules.judge_moderation.output.claims,
    rules.judge_single_category.output.claims,
    rules.judge_representation.output.claims,
    rules.compare_with_bees.output.claims,
]
VARIANTS = analysis("robustness/tables", "robustness.analysis", names=variants.names)


use rule analyse as gather_variants with:
    input:
        claims=VARIANTS.needs(JUDGED, variants.every),
    output:
        **VARIANTS.tables("variants", "summary"),
    log:
        VARIANTS.log,
    localrule: True


SPECIFICATIONS = stage(
    "robustness/figures", "plot_robustness", "robustness.figure", figures="figures"
)


rule plot_robustness:
    """A specification curve for each claim."""
    input:
        variants=SPECIFICATIONS.needs(rules.gather_variants.output.variants),
        summary=SPECIFICATIONS.needs(rules.gather_variants.output.summary),
    output:
        curves=report(
            directory(SPECIFICATIONS / "curves"),
            patterns=["{curve}.png"],
            caption=str(SPECIFICATIONS.caption("curves")),
            category="Robustness",
        ),
    log:
        SPECIFICATIONS.log,
    localrule: True
    conda:
        "../envs/figures.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/plot_robustness.py"


ROBUSTNESS.publishes("robustness", rules.gather_variants)
ROBUSTNESS.publishes(
    "robustness",
    rules.plot_robustness,
    folder=[f"{digits}_[a-z]*.p[nd][gf]" for digits in ("[0-9]" * 2, "[0-9]" * 3)],
)
