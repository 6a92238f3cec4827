# The user's own pictures, from cheapest to dearest.
from perceptlab.cost.pictures import plan as pictures

DECODED = stage(
    "cost/images/decoded/{batch}",
    "read_pictures",
    files=pictures.batch,
    size="cost.image_size",
    bit_depth="cost.bit_depth",
    demand=pictures.demand,
)


rule read_pictures:
    """Decode a batch of the user's pictures for the cost models."""
    input:
        lost=plan.per_job(lambda stage, case: pictures.lost(case)),
    output:
        pictures=DECODED / "pictures.npz",
    log:
        DECODED.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/read_pictures.py"


BATCHES = pictures.batches(rules.read_pictures.output.pictures)
OWN_SCORES = stage(
    "cost/images/scores/{batch}",
    "score_pictures",
    seed="seed",
    model="cost.model",
    starts="cost.starts",
    demand=patterns.scoring_demand,
)


use rule score_patterns as score_pictures with:
    input:
        pictures=OWN_SCORES.needs(rules.read_pictures.output.pictures),
    output:
        scores=OWN_SCORES / "scores.csv",
        examples=OWN_SCORES / "examples.npz",
    log:
        OWN_SCORES.log,


RANKING = analysis(
    "cost/images/tables",
    "cost.pictures.analysis",
    pictures=pictures.checksums,
    confidence="evidence.confidence",
)


use rule analyse as rank_pictures with:
    input:
        by_checksum=RANKING.needs(rules.score_pictures.output.scores, BATCHES),
    output:
        **RANKING.tables("scores", "ranking"),
    log:
        RANKING.log,
    localrule: True


RANKING_FIGURE = drawing(
    "cost/images/figures", "cost.pictures.figure", data=lambda case: "your pictures"
)


use rule plot as plot_pictures with:
    input:
        ranking=RANKING_FIGURE.needs(rules.rank_pictures.output.ranking),
        examples=RANKING_FIGURE.needs(rules.score_pictures.output.examples, BATCHES),
    output:
        **figures(RANKING_FIGURE, "Cost", "ranking", "extremes", "learnt"),
    log:
        RANKING_FIGURE.log,
    localrule: True


COST.publishes(
    "cost/images",
    rules.rank_pictures,
    rules.plot_pictures,
    only_if=lambda case: case.config.cost.images,
)
