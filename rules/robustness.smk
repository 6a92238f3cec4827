# The papers' claims under each variant of the config. Variants share the stages that they agree on.
from perceptlab.planning import variants

JUDGED = [
    rules.judge_moderation.output.claims,
    rules.judge_single_category.output.claims,
    rules.judge_representation.output.claims,
    rules.compare_with_bees.output.claims,
]
OUTCOMES = [
    rules.judge_moderation.output.outcomes,
    rules.judge_single_category.output.outcomes,
    rules.compare_with_bees.output.outcomes,
]
VARIANTS = analysis("robustness/tables", "papers.robustness.analysis", values=variants.values)


use rule analyse as gather_variants with:
    input:
        claims=VARIANTS.needs(JUDGED, variants.every),
        outcomes=VARIANTS.needs(OUTCOMES, variants.every),
    output:
        **VARIANTS.tables("variants", "summary", "outcomes"),
    log:
        VARIANTS.log,
    localrule: True


SPECIFICATIONS = stage(
    "robustness/figures",
    "plot_robustness",
    "papers.robustness.figure",
    figures="figures",
    sweeps=variants.sweeps,
)


rule plot_robustness:
    """The outcomes against each varied setting, and a specification curve for each claim."""
    input:
        variants=SPECIFICATIONS.needs(rules.gather_variants.output.variants),
        summary=SPECIFICATIONS.needs(rules.gather_variants.output.summary),
        outcomes=SPECIFICATIONS.needs(rules.gather_variants.output.outcomes),
    output:
        sweeps=report(
            directory(SPECIFICATIONS / "sweeps"),
            patterns=["{sweep}.png"],
            caption=str(SPECIFICATIONS.caption("sweeps")),
            category="Robustness",
        ),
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
    folder=[f"{digits}_[a-z]*.[ps][ndv][gf]" for digits in ("[0-9]" * 2, "[0-9]" * 3)],
)


RANKS = analysis(
    "robustness/ranking/tables", "papers.robustness.ranking", names=variants.ranking_names
)


use rule analyse as compare_rankings with:
    input:
        rankings=RANKS.needs(rules.rank_pictures.output.ranking, variants.rankings),
    output:
        **RANKS.tables("ranks", "ranking"),
    log:
        RANKS.log,
    localrule: True


RANKS_FIGURE = drawing(
    "robustness/ranking/figures", "papers.robustness.ranking_figure", data=pictures.in_words
)


use rule plot as plot_ranks with:
    input:
        ranks=RANKS_FIGURE.needs(rules.compare_rankings.output.ranks),
        ranking=RANKS_FIGURE.needs(rules.compare_rankings.output.ranking),
    output:
        **figures(RANKS_FIGURE, "Robustness", "ranks"),
    log:
        RANKS_FIGURE.log,
    localrule: True


ROBUSTNESS.publishes("robustness", rules.compare_rankings, rules.plot_ranks, only_if=pictures.given)
