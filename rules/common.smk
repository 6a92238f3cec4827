# What every rule file uses. docs/contributing.md explains stages, cases and targets.
from functools import partial

from snakemake.settings.types import DeploymentMethod

from perceptlab.planning.expertise import conditions
from perceptlab.planning.expertise import population
from perceptlab.planning.expertise import cohorts, datasets
from perceptlab.planning import interpreter, terminal
from perceptlab.planning.plan import Plan
from perceptlab.planning.results import Results
from perceptlab.planning.stages import Demand, Stage, each, under, when

interpreter.keep_whole_in_a_shell()
plan = Plan(config, conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method)
results = Results(plan)
stage = partial(Stage, plan)
terminal.quieten(workflow, results)

# Rules that can refuse a user's file run first, so that no long work starts in vain.
CHECKS_INPUT = 50


wildcard_constraints:
    key=r"\w+",
    batch=r"\w+",
    target=r"\w+",
    dataset=r"[\w-]+",
    category=r"[\w-]+",
    condition=r"[\w-]+",


def analysis(folder, module, **settings):
    """The stage of a rule that inherits from `analyse`."""
    return stage(folder, "analyse", module, **settings)


def drawing(folder, module, **settings):
    """The stage of a rule that inherits from `plot`. The setting `data` goes under each figure."""
    return stage(folder, "plot", module, figures="figures", **settings)


def training(folder, **own):
    """The stage of a rule that inherits from `train`. By default it has Experiment 1's cohort."""
    usual = dict(
        seed="seed",
        network="expertise.network",
        cohort=cohorts.batch,
        schedule=cohorts.schedule,
        level=lambda case: "subordinate",
        demand=cohorts.demand,
    )
    return stage(folder, "train", **usual | own)


def on_draws(folder, script, **own):
    """The stage of a rule that works on the population's draws."""
    usual = dict(
        seed="seed",
        names=datasets.names,
        scaling="expertise.pca.scaling",
        control="expertise.population.control",
        demand=population.demand,
    )
    return stage(folder, script, **usual | own)


def populating(folder, run, level=lambda case: "subordinate"):
    """The stage of a rule that inherits from `train_population`."""
    own = dict(run=run, level=level, tested_names=conditions.under_headline)
    return on_draws(folder, "train_population", network="expertise.network", **own)


def judging(folder, module, **own):
    """The stage of an analysis that gives verdicts on a population."""
    usual = dict(
        confidence="evidence.confidence", limits="evidence.instrument", data=population.in_words
    )
    return analysis(folder, module, **usual | own)


def classifying(folder, level=lambda case: "subordinate"):
    """The stage of a rule that inherits from `classify`."""
    return stage(folder, "classify", level=level, demand=cohorts.demand)


def figures(stage, category, *names):
    """Each figure's outputs: a captioned PNG, a PDF and, on request, an SVG."""
    outputs = {}
    for name in names:
        outputs[name] = report(
            stage / f"{name}.png",
            caption=str(stage.caption(name)),
            category=category,
            labels=stage.labels_of(name),
        )
        for ending in ("pdf", "svg") if plan.main.config.figures.svg else ("pdf",):
            outputs[f"{name}_{ending}"] = stage / f"{name}.{ending}"
    return outputs
