# The cost paper's three experiments, which differ only in their stimuli.
from perceptlab.papers.cost import designs
from perceptlab.planning.cost import patterns


wildcard_constraints:
    experiment="|".join(designs.FACTORS),


EXPERIMENTS = each("experiment", designs.FACTORS)

STIMULI = stage(
    "cost/{experiment}/stimuli/{batch}",
    "draw_stimuli",
    seed="seed",
    size="cost.image_size",
    pixels="cost.stimuli.pixels",
    width_mm="cost.stimuli.width_mm",
    geometry=patterns.geometry,
    numbers=patterns.numbers,
    conditions=lambda case: designs.conditions(case["experiment"]),
    demand=patterns.drawing_demand,
)


rule draw_stimuli:
    """Draw a batch of patterns for every condition of an experiment."""
    output:
        stimuli=directory(STIMULI / "stimuli"),
        pictures=STIMULI / "pictures.npz",
    log:
        STIMULI.log,
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/draw_stimuli.py"


SCORES = stage(
    "cost/{experiment}/scores/{batch}",
    "score_pictures",
    seed="seed",
    readings=patterns.models,
    starts="cost.starts_per_pattern",
    demand=patterns.scoring_demand,
)


rule score_patterns:
    """Rebuild a batch of pictures with both models and both baselines, under each reading."""
    input:
        pictures=SCORES.needs(rules.draw_stimuli.output.pictures),
    output:
        scores=SCORES / "scores.csv",
        examples=SCORES / "examples.npz",
    log:
        SCORES.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/score_pictures.py"


CONTRASTS = analysis(
    "cost/{experiment}/tables",
    "papers.cost.analysis",
    experiment=lambda case: case["experiment"],
    confidence="evidence.confidence",
)


use rule analyse as analyse_patterns with:
    input:
        scores=CONTRASTS.needs(rules.score_patterns.output.scores, patterns.batches),
    output:
        **CONTRASTS.tables("scores", "patterns", "conditions", "contrasts"),
    log:
        CONTRASTS.log,
    localrule: True


BEES = analysis(
    "cost/bees",
    "papers.cost.bees",
    seed="seed",
    confidence="evidence.confidence",
    resamples="evidence.resamples",
    margin="evidence.psnr_margin",
    check="evidence.instrument.check",
    data=lambda case: patterns.DATA,
)


use rule analyse as compare_with_bees with:
    input:
        scores=BEES.needs(rules.score_patterns.output.scores, EXPERIMENTS, patterns.batches),
    output:
        **BEES.tables("preferences", "fit", "readings", "claims", "outcomes"),
    log:
        BEES.log,
    localrule: True


READINGS = drawing(
    "cost/readings",
    "papers.cost.readings",
    margin="evidence.psnr_margin",
    data=lambda case: patterns.DATA,
)


use rule plot as plot_readings with:
    input:
        readings=READINGS.needs(rules.compare_with_bees.output.readings),
    output:
        **figures(READINGS, "Cost", "readings"),
    log:
        READINGS.log,
    localrule: True


PLATES = drawing("cost/{experiment}/figures", "papers.cost.figure", data=lambda case: patterns.DATA)


use rule plot as plot_patterns with:
    input:
        conditions=PLATES.needs(rules.analyse_patterns.output.conditions),
        patterns=PLATES.needs(rules.analyse_patterns.output.patterns),
        examples=PLATES.needs(rules.score_patterns.output.examples, each("batch", [1])),
        stimuli=PLATES.needs(rules.draw_stimuli.output.stimuli, each("batch", [1])),
    output:
        **figures(PLATES, "Cost", "psnr", "stimuli", "reconstructions", "features"),
    log:
        PLATES.log,
    localrule: True


COST.publishes("cost", rules.compare_with_bees, rules.plot_readings)
COST.publishes("cost/{experiment}", rules.analyse_patterns, rules.plot_patterns, over=[EXPERIMENTS])
COST.publishes(
    "cost/{experiment}",
    rules.draw_stimuli,
    over=[EXPERIMENTS, patterns.batches],
    folder=["generated_*_[0-9][0-9][0-9][0-9][0-9].png"],
)
