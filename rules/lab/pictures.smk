# A lab's own pictures, from cheapest to dearest.
# It reads MODEL_FOLDERS of models/pretrained.smk.
from perceptlab.planning.cases import when
from perceptlab.planning.cost import demands, network, patterns, picture_batches, pictures
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import CHECKS_INPUT, gathers, needs, resources, setting


rule read_pictures:
    """Decode a batch of the user's pictures for the cost models."""
    input:
        lost=gathers(picture_batches.lost, in_key=False),
    output:
        pictures="work/cost/images/decoded/{batch}/{key}/pictures.npz",
    log:
        "logs/cost/images/decoded/{batch}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, demands.decoding),
    params:
        files=setting(picture_batches.files),
        seeing=setting(pictures.seeing),
    script:
        "../../scripts/read_pictures.py"


PICTURE_BATCHES = picture_batches.batches(rules.read_pictures.output.pictures)


use rule score_patterns as score_pictures with:
    input:
        pictures=needs(rules.read_pictures.output.pictures),
    output:
        scores="work/cost/images/scores/{batch}/{key}/scores.csv",
        examples="work/cost/images/scores/{batch}/{key}/examples.npz",
    log:
        "logs/cost/images/scores/{batch}/{key}.log",
    resources:
        **resources(plan, demands.scoring_pictures),
    params:
        readings=setting(patterns.configured_model),
        starts=setting("cost.starts"),


rule measure_pictures:
    """Take the standard measures of every picture."""
    input:
        pictures=needs(rules.read_pictures.output.pictures, PICTURE_BATCHES),
    output:
        measures="work/cost/images/measures/{key}/measures.csv",
        descriptions="work/cost/images/measures/{key}/descriptions.json",
    log:
        "logs/cost/images/measures/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/images.yaml"
    script:
        "../../scripts/measure_pictures.py"


# The model that cost.network names, whether it is downloaded or in a folder of the user's.
NETWORK = network.Network(MODEL_FOLDERS)


rule read_pictures_for_network:
    """Decode a batch of the user's pictures again, in colour and at the network's size."""
    input:
        lost=gathers(picture_batches.lost, in_key=False),
    output:
        pictures="work/cost/images/colour/{batch}/{key}/pictures.npz",
    log:
        "logs/cost/images/colour/{batch}/{key}.log",
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, demands.decoding),
    params:
        files=setting(picture_batches.files),
        sight=setting(NETWORK.sight),
    script:
        "../../scripts/read_pictures_for_network.py"


NETWORK_BATCHES = picture_batches.batches(
    rules.read_pictures_for_network.output.pictures, series="network_"
)


rule pass_through_network:
    """Take the sparsity of each rectified layer, and the last features, for a batch of pictures."""
    input:
        pictures=needs(rules.read_pictures_for_network.output.pictures),
    output:
        activity="work/cost/images/network/{batch}/{key}/activity.npz",
    log:
        "logs/cost/images/network/{batch}/{key}.log",
    conda:
        "../../envs/networks.yaml"
    resources:
        **resources(plan, NETWORK.demand),
    params:
        model=setting(NETWORK.model),
    script:
        "../../scripts/pass_through_network.py"


use rule analyse as rank_pictures with:
    input:
        batches=needs(rules.score_pictures.output.scores, PICTURE_BATCHES),
        measured=needs(rules.measure_pictures.output.measures),
        network_batches=needs(
            rules.pass_through_network.output.activity, when(pictures.has_network), NETWORK_BATCHES
        ),
    output:
        **tables("work/cost/images/tables/{key}", "scores", "ranking", "measures", "correlations"),
    log:
        "logs/cost/images/tables/{key}.log",
    localrule: True
    params:
        module="lab.preference.pictures.analysis",
        stimuli=setting(pictures.stimuli),
        blank_below=setting("cost.blank_below"),
        confidence=setting("evidence.confidence"),


use rule analyse as tabulate_embedding with:
    input:
        batches=needs(rules.pass_through_network.output.activity, NETWORK_BATCHES),
        ranking=needs(rules.rank_pictures.output.ranking),
    output:
        **tables("work/cost/images/embedding/{key}", "embedding"),
    log:
        "logs/cost/images/embedding/{key}.log",
    localrule: True
    params:
        module="lab.preference.pictures.network_tables",


use rule analyse as find_disagreements with:
    input:
        measures=needs(rules.rank_pictures.output.measures),
    output:
        disagreements="work/cost/images/disagreements/{key}/disagreements.csv",
    log:
        "logs/cost/images/disagreements/{key}.log",
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        module="lab.preference.pictures.disagreement",
        compare=setting("cost.compare"),


use rule plot as plot_pictures with:
    input:
        ranking=needs(rules.rank_pictures.output.ranking),
        measures=needs(rules.rank_pictures.output.measures),
        correlations=needs(rules.rank_pictures.output.correlations),
        disagreements=needs(rules.find_disagreements.output.disagreements),
        examples=needs(rules.score_pictures.output.examples, PICTURE_BATCHES),
    output:
        **figures(
            plan,
            "work/cost/images/figures/{key}",
            "ranking",
            "measures",
            "extremes",
            "disagreements",
            "next_pairs",
            captions="lab/preference/pictures",
        ),
    log:
        "logs/cost/images/figures/{key}.log",
    localrule: True
    params:
        module="lab.preference.pictures.figure",
        data=setting(pictures.in_words),


use rule plot as plot_viewer with:
    input:
        ranking=needs(rules.rank_pictures.output.ranking),
        examples=needs(rules.score_pictures.output.examples, PICTURE_BATCHES),
    output:
        **figures(
            plan, "work/cost/images/viewer/{key}", "viewer", captions="lab/preference/pictures"
        ),
    log:
        "logs/cost/images/viewer/{key}.log",
    localrule: True
    params:
        module="lab.preference.pictures.viewer_figure",
        data=setting(pictures.in_words),


use rule analyse as contrast_pictures with:
    input:
        measures=needs(rules.rank_pictures.output.measures),
    output:
        **tables("work/cost/images/conditions/tables/{key}", "conditions", "contrasts"),
    log:
        "logs/cost/images/conditions/tables/{key}.log",
    localrule: True
    params:
        module="lab.preference.pictures.conditions",
        confidence=setting("evidence.confidence"),


use rule plot as plot_picture_conditions with:
    input:
        conditions=needs(rules.contrast_pictures.output.conditions),
        measures=needs(rules.rank_pictures.output.measures),
    output:
        **figures(
            plan,
            "work/cost/images/conditions/figures/{key}",
            "by_condition",
            captions="lab/preference/pictures",
        ),
    log:
        "logs/cost/images/conditions/figures/{key}.log",
    localrule: True
    params:
        module="lab.preference.pictures.conditions_figure",
        data=setting(pictures.in_words),


plan.targets["pictures"].publishes(
    "cost/images",
    rules.contrast_pictures,
    rules.plot_picture_conditions,
    only_if=pictures.has_conditions,
)
plan.targets["pictures"].publishes(
    "cost/images",
    rules.rank_pictures,
    rules.find_disagreements,
    rules.plot_pictures,
    only_if=pictures.given,
)
plan.targets["pictures"].publishes("cost/images", rules.plot_viewer, only_if=pictures.has_viewer)
plan.targets["pictures"].publishes(
    "cost/images", rules.tabulate_embedding, only_if=pictures.has_network
)
