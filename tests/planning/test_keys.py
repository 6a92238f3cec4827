"""The keys cover every setting, file and piece of code that a result depends on."""

import ast
import os
import re
from pathlib import Path

import pytest
import yaml
from PIL import Image
from snakemake.api import SnakemakeApi
from snakemake.settings.types import ResourceSettings
from support import ROOT, picture_folder

from perceptlab.config.resolving import leaves, nested, resolve
from perceptlab.planning import code
from perceptlab.planning.cases import Case

EYE = {"acuity": 1, "distance_mm": 300, "width_mm": 50}
LAB = {
    "datasets": {"mine": {"path": "set"}},
    "expertise": {
        "faces": "mine",
        "participants": "people.csv",
        "conditions": {"dim": {"noise": 0.1}},
        "scales": {"cfmt_out_of": 72, "vet_out_of": 48},
    },
    "cost": {"images": "set/a", "choices": "trials.csv", "viewer": EYE},
}
TRIALS = {"expertise": {"trials": "pairs.csv", "responses": "responses.csv"}}
SUMMARIES = "work/read", "work/records", "work/scorecards", "work/pages"
NEW_VALUES = {
    "expertise.faces": "faces",
    "expertise.objects": ["cars"],
    "expertise.participants": "others.csv",
    "expertise.gabor.scales": 4,
    "expertise.pca.fit": "pooled",
    "expertise.pca.scaling": "per_image",
    "expertise.network.output": "softmax",
    "expertise.network.error": "sum",
    "expertise.scoring": "within_category",
    "expertise.representation.category": "leaves",
    "expertise.memory.study_images": 1,
    "expertise.memory.classes": "novel",
    "expertise.front_end.model": "pixels",
    "expertise.front_end.layer": "layer1",
    "expertise.pca.supplied": "as_given",
    "expertise.test_condition": "dim",
    "expertise.export": True,
    "expertise.trials": "tests.csv",
    "expertise.responses": "answers.csv",
    "cost.images": "set/b",
    "cost.choices": "more trials.csv",
    "cost.model.centre": "mean_patch",
    "cost.model.ica.keep": "most_non_gaussian",
    "cost.readings": [],
    "cost.bit_depth": 12,
    "cost.background": "white",
    "colour_profiles": "ignore",
    "expertise.columns.id": "other",
    "expertise.columns.cfmt": "vet",
    "expertise.columns.experience": "other",
    "expertise.columns.vet": "other",
    "expertise.columns.trial": "other",
    "expertise.columns.correct": "other",
    **{f"cost.columns.{name}": "other" for name in resolve().cost.columns.model_dump()},
    "cost.channel": "red",
    "cost.network": "model",
    "figures.names": {"mine": "Mine"},
    "figures.svg": True,
    "cost.compare": ["ica", "pca"],
    "cost.ratings": "trials.csv",
    "expertise.population.control": "noise",
    "cost.model.whitening": "features_only",
    "cost.stimuli.foliage.photograph": "set/a/1.png",
    "robustness.vary": [{"seed": [3]}],
    "power.sample_sizes": [100],
    "jobs.subjects": 100,
    "jobs.pictures": 7,
}


def other_value(key, value):
    if key in NEW_VALUES:
        return NEW_VALUES[key]
    if isinstance(value, list):
        return [*value[:-1], value[-1] + 1 if isinstance(value[-1], int) else value[-1] * 0.99]
    if isinstance(value, bool | str):
        return {True: False, "epochs": "frequency"}[value]
    return value + 1 if isinstance(value, int) else value * 0.9


@pytest.fixture(autouse=True)
def _lab_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture_folder(tmp_path / "set", images=3)
    for name, score in (("people.csv", 60), ("others.csv", 50)):
        Path(name).write_text(f"id,cfmt,experience,vet,other\na,{score},2,30,3\n")
    for name, count in (("trials.csv", 3), ("more trials.csv", 4)):
        Path(name).write_text(f"image_a,image_b,chose_a,chose_b,other\n1,2,4{count},1,3\n")
    for name, other in (("pairs.csv", 1), ("tests.csv", 2)):
        rows = f"x,set/a/3.png,set/a/{other}.png,same\ny,set/a/3.png,set/b/3.png,different\n"
        Path(name).write_text(f"trial,image_a,image_b,answer\n{rows}")
    for name, correct in (("responses.csv", 1), ("answers.csv", 0)):
        Path(name).write_text(f"id,trial,correct\na,x,{correct}\n")


def model_folder(folder, weights=b"1"):
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text("{}")
    (folder / "model.safetensors").write_bytes(weights)


def load_workflow():
    """The rules, as a new call of Snakemake has them."""
    with SnakemakeApi() as api:
        return api.workflow(ResourceSettings(cores=1), snakefile=ROOT / "Snakefile")._workflow


def new_plan(conda=False):
    """Under conda, PyTorch need not be here."""
    plan = load_workflow().globals["plan"]
    plan.conda = conda
    return plan


def sources(plan, *layers, targets=("all", "follow_ups", "power")):
    """Where each table and figure of results/ comes from."""
    case = Case(plan, resolve(LAB, *layers))
    by_copy = {}
    for target in targets:
        for copy in plan.targets[target].copies(case):
            if not copy.source().startswith(SUMMARIES):
                by_copy[copy.path] = copy.source()
    return by_copy


def remade(before, after):
    """The folders of results/ with a file that has a new key."""
    return {Path(copy).parent.name for copy in after if after[copy] != before.get(copy)}


def rules_with_new_keys(base, change):
    """The rules that have a job under the changed config which they lack under the base."""
    plan = new_plan(conda=True)
    sources(plan, base)
    keys_before = set(plan.jobs)
    sources(plan, base, change)
    return {job.rule.name for key, job in plan.jobs.items() if key not in keys_before}


def test_no_setting_is_left_out_of_the_keys():
    plan = new_plan(conda=True)
    model_folder(Path("model"))
    simulated = {"expertise": {"participants": None, "front_end": {"model": "model"}}}
    untested = "datasets.", "robustness.", "expertise.columns.category", "cost.mask", "report."
    ignored = []
    for key, value in leaves(resolve(LAB).model_dump()):
        if key.startswith(untested):
            continue
        change = nested(key, other_value(key, value))
        bases = TRIALS, simulated
        if not any(remade(sources(plan, base), sources(plan, base, change)) for base in bases):
            ignored.append(key)
    assert not ignored


PRETRAINED = {"expertise": {"front_end": {"model": "model"}}}


@pytest.mark.parametrize(
    ("base", "key", "first_to_rerun", "last_to_stay"),
    [
        (PRETRAINED, "expertise.front_end.layer", "pretrained_front_end", "read_colour"),
        (PRETRAINED, "expertise.front_end.most_values", "pretrained_front_end", "read_colour"),
        ({}, "expertise.copy_tolerance", "read_images", "generate_images"),
        ({}, "expertise.gabor.sigma", "front_end", "read_images"),
        ({}, "expertise.pca.scaling", "pca", "front_end"),
        ({}, "expertise.pca.components", "pca_draws", "front_end"),
        ({}, "expertise.network.momentum", "train", "pca"),
        ({}, "expertise.network.momentum", "train_population", "pca_draws"),
        ({}, "expertise.single_category.hidden_sd", "train_single_category", "train"),
        ({}, "expertise.test_condition", "classify", "train"),
        ({}, "expertise.memory.trials", "design_memory_test", "train"),
        ({}, "colour_profiles", "read_images", "generate_images"),
        ({}, "colour_profiles", "read_pictures", "draw_stimuli"),
        (PRETRAINED, "colour_profiles", "read_colour", "generate_images"),
        ({}, "cost.channel", "read_pictures", "read_trials"),
        ({}, "cost.network", "pass_through_network", "score_pictures"),
        ({}, "cost.model.features", "score_pictures", "read_pictures"),
        ({}, "cost.model.febam.eta", "score_patterns", "draw_stimuli"),
        ({}, "evidence.psnr_margin", "compare_with_bees", "analyse_patterns"),
    ],
)
def test_a_setting_changes_the_key_of_the_rule_that_uses_it(
    base, key, first_to_rerun, last_to_stay
):
    """A new key further down would only copy a stale result."""
    model_folder(Path("model"))
    value = dict(leaves(resolve(LAB).model_dump()))[key]
    rules = rules_with_new_keys(base, nested(key, other_value(key, value)))
    assert first_to_rerun in rules
    assert last_to_stay not in rules


def test_whatever_a_job_is_told_of_the_user_s_files_is_in_its_key():
    """Only where they lie may be left out."""
    model_folder(Path("model"))
    plan = new_plan(conda=True)
    sources(plan, PRETRAINED)
    job = next(job for job in plan.jobs.values() if job.rule.name == "pretrained_front_end")
    told = job.value_of(job.rule.settings["front_end"])
    assert told.keys() - job.origin()["your_files"]["front_end"].keys() == {"folder"}


@pytest.mark.parametrize(
    ("change", "folders"),
    [
        ({"expertise.memory.noise": 0.3}, {"memory"}),
        ({"expertise.scales.vet_out_of": 50}, {"moderation", "fit"}),
        ({"expertise.conditions.inverted.rotate": 180}, {"conditions"}),
        ({"expertise.representation.hidden": 9}, {"representation"}),
        (
            {"expertise.sample.draw": 3},
            {
                "data",
                "moderation",
                "single_category",
                "representation",
                "learning_curves",
                "basic_level",
                "memory",
                "conditions",  # for the participants' networks
                "fit",
                "faces",
                "expertise",
            },
        ),
        ({"cost.starts": 7}, {"images", "choices"}),
        ({"cost.stimuli.symmetry.low_cycles": 3}, {"symmetry", "cost"}),
        ({"datasets.mine.credit": "Us"}, {"data"}),
        ({"datasets.mine.url": "https://example.org/set.zip"}, set()),
        ({"datasets.unused.path": "nowhere"}, set()),
    ],
)
def test_a_setting_reaches_only_what_depends_on_it(change, folders):
    plan = new_plan()
    layers = [nested(key, value) for key, value in change.items()]
    assert remade(sources(plan), sources(plan, *layers)) == folders


def swap_pixels(file):
    """An edit that keeps the file's size and modification time."""
    status = file.stat()
    data = bytearray(file.read_bytes())
    data[-20] ^= 1
    file.write_bytes(data)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


ON_FACES = {
    "data",
    "population",
    "moderation",
    "single_category",
    "representation",
    "learning_curves",
    "conditions",
    "fit",
    "faces",
    "expertise",
}


@pytest.mark.parametrize(
    ("edit", "folders"),
    [
        (lambda: swap_pixels(Path("set/c/1.png")), ON_FACES),
        (lambda: Image.new("L", (9, 9)).save("set/c/9.png"), ON_FACES),
        (lambda: Path("set/c/1.png").unlink(), ON_FACES),
        (lambda: Path("set/c/1.png").rename("set/c/9.png"), ON_FACES),
        (lambda: Path("set/c/1.png").touch(), set()),
        (lambda: Path("set/c/notes.txt").touch(), set()),
        (
            lambda: Path("people.csv").write_text("id,cfmt,experience,vet\na,60,2,31\n"),
            {"moderation", "fit", "faces"},
        ),
        (
            lambda: Path("people.csv").write_text("id;cfmt;experience;vet;other\na;60;2;30;3\n"),
            set(),
        ),
    ],
)
def test_the_users_files_count_by_their_content(edit, folders):
    before = sources(new_plan(), targets=["all"])
    edit()
    assert remade(before, sources(new_plan(), targets=["all"])) == folders


def test_a_trial_list_counts_by_its_pictures_and_retrains_nothing():
    Path("new.png").write_bytes(Path("set/a/1.png").read_bytes())
    Path("pairs.csv").write_text(Path("pairs.csv").read_text().replace("set/a/1.png", "new.png"))
    before = sources(new_plan(), TRIALS, targets=["recognition"])
    swap_pixels(Path("new.png"))
    assert remade(before, sources(new_plan(), TRIALS, targets=["recognition"])) == {"trials"}


def test_a_model_counts_by_its_weights():
    before_and_after = []
    for weights in (b"1", b"2"):
        model_folder(Path("model"), weights)
        plan = new_plan(conda=True)
        before_and_after.append(
            sources(plan, nested("expertise.front_end.model", "model"), targets=["all"])
        )
    assert remade(*before_and_after) == ON_FACES


def test_a_condition_that_is_added_to_a_manifest_retrains_nothing():
    rows = [f"{file},{file.parent.name}," for file in sorted(Path("set").glob("*/*"))]
    before_and_after = []
    for more in ([], ["set/a/1.png,a,again"]):
        Path("set.csv").write_text("\n".join(["path,label,condition", *rows, *more]))
        listed = {"datasets": {"mine": {"path": None, "manifest": "set.csv"}}}
        before_and_after.append(sources(new_plan(), listed))
    assert remade(*before_and_after) == {"conditions"}


def test_a_mask_counts_whatever_its_ending():
    masked = {"datasets": {"mine": {"mask": "{label}/{name}.pbm"}}}
    before_and_after = []
    for colour in (0, 1):
        for picture in Path("set").glob("*/*.png"):
            Image.new("1", (48, 48), colour).save(picture.with_suffix(".pbm"))
        before_and_after.append(sources(new_plan(), masked, targets=["expertise"]))
    assert remade(*before_and_after) == ON_FACES


@pytest.mark.parametrize(
    ("package", "folder"), [("scikit-image", "foliage"), ("numba", "moderation")]
)
def test_the_version_of_a_library_counts(monkeypatch, package, folder):
    before = sources(new_plan())
    installed = code.version
    monkeypatch.setattr(
        code, "version", lambda name, *rest: "0" if name == package else installed(name, *rest)
    )
    monkeypatch.setattr(code, "software", code.software.__wrapped__)
    assert folder in remade(before, sources(new_plan()))


def pinned_packages(environment):
    dependencies = yaml.safe_load(environment.read_text())["dependencies"]
    if isinstance(dependencies[-1], dict):
        dependencies += dependencies.pop()["pip"]
    return {re.sub("^py(?=torch)|(-base|-cpu)?=.*", "", pin) for pin in dependencies}


def test_each_rule_s_environment_has_the_libraries_of_its_code():
    workflow = load_workflow()
    keyed_rules = workflow.globals["plan"].rules.values()
    assert {"train", "train_pool", "plot_moderation"} < {rule.name for rule in keyed_rules}
    for rule in keyed_rules:
        environment = ROOT / "envs" / Path(str(workflow.get_rule(rule.name).conda_env)).name
        files = code.files_of(*rule.code).values()
        needed = {package for file in files for package in file.packages}
        assert needed <= pinned_packages(environment), rule.name
        assert code.ABSENT not in map(
            code.version, needed - {"huggingface_hub", "timm", "torch"}
        ), rule.name


def test_the_quick_scan_finds_every_import():
    modules = code.modules()
    for file in modules.values():
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level
                named = {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
                assert {modules[name] for name in named & modules.keys()} <= code.read(file).imports
