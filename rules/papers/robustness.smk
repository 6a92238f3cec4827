# The papers' claims under each variant of the config. Variants share the jobs that they agree on.
from perceptlab.planning import variants
from perceptlab.planning.cost import pictures
from perceptlab.planning.outputs import caption, figures, tables
from perceptlab.planning.rules import needs, setting


use rule analyse as gather_variants with:
    input:
        claims=needs(
            [
                rules.judge_moderation.output.claims,
                rules.judge_single_category.output.claims,
                rules.judge_representation.output.claims,
                rules.compare_with_bees.output.claims,
            ],
            variants.every,
        ),
        outcomes=needs(
            [
                rules.judge_moderation.output.outcomes,
                rules.judge_single_category.output.outcomes,
                rules.compare_with_bees.output.outcomes,
            ],
            variants.every,
        ),
    output:
        **tables("work/robustness/tables/{key}", "variants", "summary", "outcomes"),
    log:
        "logs/robustness/tables/{key}.log",
    localrule: True
    params:
        module="papers.robustness.analysis",
        values=setting(variants.values),


rule plot_robustness:
    """The outcomes against each varied setting, and a specification curve for each claim."""
    input:
        variants=needs(rules.gather_variants.output.variants),
        summary=needs(rules.gather_variants.output.summary),
        outcomes=needs(rules.gather_variants.output.outcomes),
    output:
        sweeps=report(
            "work/robustness/figures/{key}/sweeps.zip",
            caption=caption("papers/robustness", "sweeps"),
            category="Robustness",
        ),
        curves=report(
            "work/robustness/figures/{key}/curves.zip",
            caption=caption("papers/robustness", "curves"),
            category="Robustness",
        ),
    log:
        "logs/robustness/figures/{key}.log",
    localrule: True
    conda:
        "../../envs/figures.yaml"
    params:
        figures=setting("figures"),
        sweeps=setting(variants.sweeps),
    script:
        "../../scripts/plot_robustness.py"


use rule analyse as compare_rankings with:
    input:
        rankings=needs(rules.rank_pictures.output.ranking, variants.rankings),
    output:
        **tables("work/robustness/ranking/tables/{key}", "ranks", "ranking"),
    log:
        "logs/robustness/ranking/tables/{key}.log",
    localrule: True
    params:
        module="papers.robustness.ranking",
        names=setting(variants.ranking_names),


use rule plot as plot_ranks with:
    input:
        ranks=needs(rules.compare_rankings.output.ranks),
        ranking=needs(rules.compare_rankings.output.ranking),
    output:
        **figures(
            plan, "work/robustness/ranking/figures/{key}", "ranks", captions="papers/robustness"
        ),
    log:
        "logs/robustness/ranking/figures/{key}.log",
    localrule: True
    params:
        module="papers.robustness.ranking_figure",
        data=setting(pictures.in_words),


plan.targets["robustness"].publishes("robustness", rules.gather_variants)
plan.targets["robustness"].publishes("robustness", rules.plot_robustness)
plan.targets["robustness"].publishes(
    "robustness", rules.compare_rankings, rules.plot_ranks, only_if=pictures.given
)
