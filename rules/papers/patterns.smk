# The cost paper's three experiments, which differ only in their stimuli.
from perceptlab.papers.cost import designs
from perceptlab.planning.cost import demands, patterns
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import label, needs, resources, setting


wildcard_constraints:
    experiment="|".join(designs.FACTORS),


rule draw_stimuli:
    """Draw a batch of patterns for every condition of an experiment."""
    output:
        stimuli="work/cost/{experiment}/stimuli/{batch}/{key}/stimuli.zip",
        pictures="work/cost/{experiment}/stimuli/{batch}/{key}/pictures.npz",
    log:
        "logs/cost/{experiment}/stimuli/{batch}/{key}.log",
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, demands.drawing),
    params:
        seed=setting("seed"),
        size=setting("cost.image_size"),
        pixels=setting("cost.stimuli.pixels"),
        width_mm=setting("cost.stimuli.width_mm"),
        geometry=setting(patterns.geometry),
        colour_profiles=setting(patterns.colour_profiles),
        numbers=setting(patterns.numbers),
        conditions=setting(patterns.conditions),
    script:
        "../../scripts/draw_stimuli.py"


rule score_patterns:
    """Rebuild a batch of pictures with both models and both baselines, under each reading."""
    input:
        pictures=needs(rules.draw_stimuli.output.pictures),
    output:
        scores="work/cost/{experiment}/scores/{batch}/{key}/scores.csv",
        examples="work/cost/{experiment}/scores/{batch}/{key}/examples.npz",
    log:
        "logs/cost/{experiment}/scores/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.scoring_patterns),
    params:
        seed=setting("seed"),
        readings=setting(patterns.models),
        starts=setting("cost.starts_per_pattern"),
    script:
        "../../scripts/score_pictures.py"


use rule analyse as analyse_patterns with:
    input:
        scores=needs(rules.score_patterns.output.scores, patterns.batches),
    output:
        **tables(
            "work/cost/{experiment}/tables/{key}", "scores", "patterns", "conditions", "contrasts"
        ),
    log:
        "logs/cost/{experiment}/tables/{key}.log",
    localrule: True
    params:
        module="papers.cost.analysis",
        experiment=label("experiment"),
        confidence=setting("evidence.confidence"),


use rule analyse as compare_with_bees with:
    input:
        scores=needs(rules.score_patterns.output.scores, patterns.experiments, patterns.batches),
    output:
        **tables("work/cost/bees/{key}", "preferences", "fit", "readings", "claims", "outcomes"),
    log:
        "logs/cost/bees/{key}.log",
    localrule: True
    params:
        module="papers.cost.bees",
        seed=setting("seed"),
        confidence=setting("evidence.confidence"),
        resamples=setting("evidence.resamples"),
        margin=setting("evidence.psnr_margin"),
        check_ceiling=setting("evidence.instrument.check"),
        data=patterns.IN_WORDS,


use rule plot as plot_readings with:
    input:
        readings=needs(rules.compare_with_bees.output.readings),
    output:
        **figures(plan, "work/cost/readings/{key}", "readings", captions="papers/cost"),
    log:
        "logs/cost/readings/{key}.log",
    localrule: True
    params:
        module="papers.cost.readings_figure",
        margin=setting("evidence.psnr_margin"),
        data=patterns.IN_WORDS,


use rule plot as plot_patterns with:
    input:
        conditions=needs(rules.analyse_patterns.output.conditions),
        patterns=needs(rules.analyse_patterns.output.patterns),
        examples=needs(rules.score_patterns.output.examples, patterns.first_batch),
        stimuli=needs(rules.draw_stimuli.output.stimuli, patterns.first_batch),
    output:
        **figures(
            plan,
            "work/cost/{experiment}/figures/{key}",
            "psnr",
            "stimuli",
            "reconstructions",
            "features",
            captions="papers/cost",
        ),
    log:
        "logs/cost/{experiment}/figures/{key}.log",
    localrule: True
    params:
        module="papers.cost.figure",
        data=patterns.IN_WORDS,


plan.targets["cost"].publishes("cost", rules.compare_with_bees, rules.plot_readings)
plan.targets["cost"].publishes(
    "cost/{experiment}",
    rules.analyse_patterns,
    rules.plot_patterns,
    for_each=[patterns.experiments],
)
plan.targets["cost"].publishes(
    "cost/{experiment}",
    rules.draw_stimuli,
    only=["stimuli"],
    for_each=[patterns.experiments, patterns.batches],
    members=patterns.file_names,
)
