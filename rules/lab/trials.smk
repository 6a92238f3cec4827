# A lab's own trials, taken by Experiment 1's saved networks and by their inputs alone.
# It reads ARCHIVE and INDEX of models/datasets.smk, and WEIGHTS of models/front_ends.smk.
# An analysis needs read_lab_trials.output.trials, which has `trained_on`, and
# take_trials.output.answers for cohorts.batches. Only the first batch has the front end's rows.
from perceptlab.planning.expertise import datasets, sources, trials
from perceptlab.planning.outputs import tables
from perceptlab.planning.rules import CHECKS_INPUT, label, needs, resources, setting


rule frame_trial_pictures:
    """Decode, mask and frame the pictures of one data set's trials, as that set's own were."""
    output:
        images="work/expertise/trials/images/{dataset}/{key}/images.npy",
    log:
        "logs/expertise/trials/images/{dataset}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, trials.decoding),
    params:
        pictures=setting(trials.pictures),
        framing=setting(trials.framing),
        square=setting(trials.square(WEIGHTS)),
    script:
        "../../scripts/frame_trial_pictures.py"


rule find_trained_pictures:
    """Name those pictures of one data set's trials that the networks train on, and their copies."""
    input:
        archive=needs(ARCHIVE),
        index=needs(INDEX, datasets.every),
    output:
        names="work/expertise/trials/trained/{dataset}/{key}/names.json",
    log:
        "logs/expertise/trials/trained/{dataset}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, trials.decoding),
    params:
        pictures=setting(trials.pictures),
        dataset=label("dataset"),
        source=setting(sources.to_read),
        names=setting(datasets.names),
        seed=setting("seed"),
        sample=setting("expertise.sample"),
        size=setting("expertise.image_size"),
        copy_tolerance=setting("expertise.copy_tolerance"),
    script:
        "../../scripts/find_trained_pictures.py"


rule read_lab_trials:
    """List each trial with its task, its condition, and any pictures that were trained on."""
    input:
        trained=needs(rules.find_trained_pictures.output.names, trials.shown_datasets),
    output:
        **tables("work/expertise/trials/list/{key}", "trials", "notes"),
    log:
        "logs/expertise/trials/list/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/tables.yaml"
    params:
        trials=setting(trials.listed),
        levels=setting(trials.levels),
        names=setting(trials.dataset_names),
        place=setting(trials.place),
    script:
        "../../scripts/read_lab_trials.py"


use rule front_end as trial_front_end with:
    input:
        images=needs(rules.frame_trial_pictures.output.images),
    output:
        vectors="work/expertise/trials/front_end/{dataset}/{key}/vectors.npy",
    log:
        "logs/expertise/trials/front_end/{dataset}/{key}.log",
    resources:
        **resources(plan, trials.decoding),
    params:
        steps=[],
        identity=[],


use rule pretrained_front_end as pretrained_trial_front_end with:
    input:
        images=needs(rules.frame_trial_pictures.output.images),
    output:
        vectors="work/expertise/trials/pretrained/{dataset}/{key}/vectors.npy",
    log:
        "logs/expertise/trials/pretrained/{dataset}/{key}.log",
    resources:
        **resources(plan, trials.passing_through(WEIGHTS)),
    params:
        steps=[],
        identity=[],


# The features of a data set's trials, whichever rule makes them.
TRIAL_VECTORS = trials.output_by_front_end(
    built_in=rules.trial_front_end.output.vectors,
    pretrained=rules.pretrained_trial_front_end.output.vectors,
)


rule take_trials:
    """Have a batch of saved networks answer every trial, from distances in their hidden layers."""
    input:
        networks=needs(rules.train.output.networks),
        vectors=needs(TRIAL_VECTORS, trials.shown_datasets),
        pca=needs(rules.pca.output.projection, trials.shown_datasets),
    output:
        answers="work/expertise/trials/answers/{batch}/{key}/answers.csv",
    log:
        "logs/expertise/trials/answers/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, trials.taking),
    params:
        trials=setting(trials.listed),
        names=setting(trials.dataset_names),
        faces=setting("expertise.faces"),
        scaling=setting("expertise.pca.scaling"),
        with_front_end=setting(trials.is_first_batch),
    script:
        "../../scripts/take_trials.py"


plan.targets["recognition"].publishes(
    "expertise/trials", rules.read_lab_trials, only=["trials"], only_if=trials.given
)
