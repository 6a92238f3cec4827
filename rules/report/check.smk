# What was read from the user's sources, and what was passed over.
# It reads INDEX of models/datasets.smk.
from perceptlab.planning import check
from perceptlab.planning.cases import each, when
from perceptlab.planning.cost import pictures
from perceptlab.planning.expertise import trials
from perceptlab.planning.rules import CHECKS_INPUT, needs, setting


rule check_photograph:
    """Decode the user's photograph of foliage, and note whether its colours are converted."""
    output:
        notes="work/read/photograph/{key}/notes.csv",
    log:
        "logs/read/photograph/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        photograph=setting(check.photograph),
        colour_profiles=setting("colour_profiles"),
    script:
        "../../scripts/check_photograph.py"


rule check_inputs:
    """List what one study reads, once all its pictures have been decoded."""
    input:
        index=needs(INDEX, check.read_datasets),
        conditions=needs(INDEX, check.listed_conditions),
        measures=needs(rules.measure_pictures.output.measures, when(check.has_pictures)),
        descriptions=needs(rules.measure_pictures.output.descriptions, when(check.has_pictures)),
        photograph=needs(rules.check_photograph.output.notes, when(check.has_photograph)),
        notes=needs(rules.read_trials.output.notes, when(check.has_pictures), pictures.behaviours),
        response_notes=needs(rules.read_responses.output.notes, when(check.has_responses)),
        trial_notes=needs(rules.read_lab_trials.output.notes, when(check.has_trials)),
        trial_pictures=needs(
            rules.frame_trial_pictures.output.images, when(check.has_trials), trials.shown_datasets
        ),
    output:
        read="work/read/{study}/{key}/read.csv",
        words="work/read/{study}/{key}/read.txt",
    log:
        "logs/read/{study}/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/tables.yaml"
    params:
        notes=setting(check.notes),
        sample=setting(check.sample),
        pictures=setting(check.picture_checksums),
        blank_below=setting("cost.blank_below"),
        names=setting(check.dataset_names),
    script:
        "../../scripts/check.py"


plan.targets["recognition"].publishes(
    "expertise", rules.check_inputs, for_each=[each("study", ["expertise"])]
)
plan.targets["pictures"].publishes("cost", rules.check_inputs, for_each=[each("study", ["cost"])])
plan.targets["check"].publishes("check/{study}", rules.check_inputs, for_each=[check.studies])
