"""The jobs of the experiments that go past the paper, and of the power analysis."""

from perceptlab.common import InputError
from perceptlab.planning.data import pick
from perceptlab.planning.expertise import Expertise
from perceptlab.planning.graph import Inputs, Job

_POOL_PER_COHORT = 10


def basic_level(plan: Expertise) -> list[Job]:
    categories = plan.data.categories(plan.data.objects, pooled=True)
    arms: Inputs = {
        level: plan.train(
            plan.cohort(), {**plan.training("basic_level"), "level": level}, categories
        )
        for level in ("subordinate", "basic")
    }
    tables = plan.analyse(
        "analyse_basic_level", plan.grouping() | pick(plan.settings, "scoring"), arms, at={}
    )
    return [tables, plan.plot("plot_basic_level", tables, "subjects", "regression")]


def memory(plan: Expertise) -> list[Job]:
    data, tests = plan.data, []
    design = pick(plan.settings["memory"], "targets", "study_images", "trials", "classes")
    for name in data.names:
        features = data.features(name)
        settings, inputs = (
            {"seed": plan.config["seed"], **design},
            Inputs(category=features["category"]),
        )
        if data.kinds[name] != "features":
            settings |= {
                "gabor": data.gabor,
                "noise": plan.settings["memory"]["noise"],
                **pick(plan.settings["pca"], "scaling"),
            }
            inputs |= {"images": data.sources[name]["images"], "projection": features["projection"]}
        tests.append(plan.graph.add("design_memory_test", settings, inputs, megabytes=100))
    inputs = data.categories(data.objects) | {"tests": [test["test"] for test in tests]}
    scores = plan.train(plan.cohort(), plan.training("memory"), inputs, rule="train_memory")
    inputs = {"scores": scores, "trials": [test["trials"] for test in tests]}
    tables = plan.analyse("analyse_memory", plan.grouping() | {"faces": data.faces}, inputs, at={})
    return [tables, plan.plot("plot_memory", tables, "subjects", "regression", "reliability")]


def power(plan: Expertise) -> list[Job]:
    design = plan.config["power"]
    if design["pool"] < (needed := _POOL_PER_COHORT * max(design["sample_sizes"])):
        raise InputError(
            f"power.pool must be at least {needed:,}, {_POOL_PER_COHORT} times the largest of "
            "power.sample_sizes. Otherwise the cohorts repeat the pool's own luck."
        )
    categories = plan.data.categories(plan.data.objects)
    scores = plan.train(
        plan.simulated_cohort(design["pool"]), plan.training("moderation"), categories
    )
    settings = {
        **plan.grouping(),
        **design,
        **pick(plan.settings, "scoring"),
        **pick(plan.config, "seed"),
    }
    tables = plan.analyse(
        "analyse_power", settings | {"data": plan.label(simulated=True)}, {"scores": scores}, at={}
    )
    return [tables, plan.plot("plot_power", tables, "power", target=design["target"])]
