# The user's own pictures, from cheapest to dearest.
from perceptlab.planning.cost import pictures

DECODED = stage(
    "cost/images/decoded/{batch}",
    "read_pictures",
    files=pictures.batch,
    seeing=pictures.seeing,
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
    readings=lambda case: patterns.models(case)[:1],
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


MEASURED = stage("cost/images/measures", "measure_pictures")


rule measure_pictures:
    """Take the standard measures of every picture."""
    input:
        pictures=MEASURED.needs(rules.read_pictures.output.pictures, BATCHES),
    output:
        **MEASURED.tables("measures"),
    log:
        MEASURED.log,
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../envs/images.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/measure_pictures.py"


RANKING = analysis(
    "cost/images/tables",
    "lab.preference.pictures.analysis",
    stimuli=pictures.stimuli,
    blank_below="cost.blank_below",
    confidence="evidence.confidence",
)


use rule analyse as rank_pictures with:
    input:
        batches=RANKING.needs(rules.score_pictures.output.scores, BATCHES),
        measured=RANKING.needs(rules.measure_pictures.output.measures),
    output:
        **RANKING.tables("scores", "ranking", "measures", "correlations"),
    log:
        RANKING.log,
    localrule: True


NEXT = analysis(
    "cost/images/disagreements", "lab.preference.pictures.disagreement", compare="cost.compare"
)


use rule analyse as find_disagreements with:
    input:
        measures=NEXT.needs(rules.rank_pictures.output.measures),
    output:
        **NEXT.tables("disagreements"),
    log:
        NEXT.log,
    localrule: True


OWN_FIGURES = drawing(
    "cost/images/figures",
    "lab.preference.pictures.figure",
    compare="cost.compare",
    data=pictures.in_words,
)


use rule plot as plot_pictures with:
    input:
        ranking=OWN_FIGURES.needs(rules.rank_pictures.output.ranking),
        measures=OWN_FIGURES.needs(rules.rank_pictures.output.measures),
        correlations=OWN_FIGURES.needs(rules.rank_pictures.output.correlations),
        disagreements=OWN_FIGURES.needs(rules.find_disagreements.output.disagreements),
        examples=OWN_FIGURES.needs(rules.score_pictures.output.examples, BATCHES),
    output:
        **figures(OWN_FIGURES, "Cost", "ranking", "measures", "extremes", "learnt"),
        **figures(OWN_FIGURES, "Cost", "disagreements", "next_pairs"),
    log:
        OWN_FIGURES.log,
    localrule: True


VIEWER = drawing(
    "cost/images/viewer", "lab.preference.pictures.viewer_figure", data=pictures.in_words
)


use rule plot as plot_viewer with:
    input:
        ranking=VIEWER.needs(rules.rank_pictures.output.ranking),
        examples=VIEWER.needs(rules.score_pictures.output.examples, BATCHES),
    output:
        **figures(VIEWER, "Cost", "viewer"),
    log:
        VIEWER.log,
    localrule: True


OWN_CONDITIONS = analysis(
    "cost/images/conditions/tables",
    "lab.preference.pictures.conditions",
    confidence="evidence.confidence",
)


use rule analyse as contrast_pictures with:
    input:
        measures=OWN_CONDITIONS.needs(rules.rank_pictures.output.measures),
    output:
        **OWN_CONDITIONS.tables("conditions", "contrasts"),
    log:
        OWN_CONDITIONS.log,
    localrule: True


BY_CONDITION = drawing(
    "cost/images/conditions/figures",
    "lab.preference.pictures.conditions_figure",
    data=pictures.in_words,
)


use rule plot as plot_picture_conditions with:
    input:
        conditions=BY_CONDITION.needs(rules.contrast_pictures.output.conditions),
        measures=BY_CONDITION.needs(rules.rank_pictures.output.measures),
    output:
        **figures(BY_CONDITION, "Cost", "by_condition"),
    log:
        BY_CONDITION.log,
    localrule: True


for only_if, *made in (
    (pictures.has_conditions, rules.contrast_pictures, rules.plot_picture_conditions),
    (pictures.given, rules.rank_pictures, rules.find_disagreements, rules.plot_pictures),
    (pictures.has_viewer, rules.plot_viewer),
):
    PICTURES.publishes("cost/images", *made, only_if=only_if)
