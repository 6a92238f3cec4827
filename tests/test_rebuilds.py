"""Which rules a change reruns. test_workflow.py checks that Snakemake follows these keys."""

import ast
import os
from fnmatch import fnmatch

import pytest
from PIL import Image
from support import ROOT, picture_folder

from perceptlab.planning import code
from perceptlab.planning.config import defaults, leaves, nested, resolve
from perceptlab.planning.graph import Graph, ancestry
from perceptlab.planning.targets import Targets


def rules(text):
    return set(text.split())


PEOPLE = rules("analyse_people plot_moderation")
MODERATION, SINGLE, FIGURE_4, BASIC, MEMORY, POWER = (
    {f"analyse_{name}", f"plot_{name}"}
    for name in (
        "moderation",
        "single_category",
        "representation",
        "basic_level",
        "memory",
        "power",
    )
)
CURVES = rules("train_curves plot_curves")
COHORT = rules("train train_memory") | MODERATION | BASIC | MEMORY
LEARNING = COHORT | POWER | SINGLE | CURVES
NETWORKS = LEARNING | FIGURE_4 | {"train_representation"}
FEATURES = NETWORKS | rules("fit_features design_memory_test describe_data plot_data")
IMAGES = FEATURES | {"gabor"}
PATTERNS = rules("analyse_patterns compare_with_bees plot_patterns")
CHOICES = rules("analyse_choices plot_choices")
RANKING = rules("rank_pictures plot_pictures") | CHOICES
STIMULI = PATTERNS | rules("draw_stimuli export_stimuli score_pictures")
TABLES = MODERATION | SINGLE | FIGURE_4 | BASIC | MEMORY | POWER | PATTERNS
PLOTS = {rule for rule in FEATURES | PATTERNS if rule.startswith("plot_")}

# The first pattern that fits a key gives what it reruns, apart from the pages and their tables.
SIMULATED = {
    "seed": IMAGES | STIMULI | {"generate_images"},
    "expertise.faces": IMAGES | {"read_images"},
    "expertise.objects": {"fit_features", "describe_data", "plot_data"} | LEARNING,
    "expertise.participants": COHORT | PEOPLE,
    "expertise.generated.*": IMAGES | {"generate_images"},
    "expertise.image_size": IMAGES | {"generate_images"},
    "expertise.sample.*": FEATURES,
    "expertise.gabor.*": IMAGES,
    "expertise.pca.fit": FEATURES - BASIC - {"fit_features"},  # basic_level has the pooled ones.
    "expertise.pca.*": FEATURES,
    "expertise.network.face_epochs": LEARNING,
    "expertise.network.*error": LEARNING,
    "expertise.network.*": NETWORKS,
    "expertise.scoring": MODERATION | SINGLE | BASIC | POWER | {"plot_curves"},
    "expertise.mapping.*": COHORT | POWER,
    "expertise.moderation.subjects": COHORT,
    "expertise.moderation.group_edges": MODERATION | BASIC | MEMORY | POWER,
    "expertise.moderation.experience_as": {"train"} | MODERATION | POWER,
    "expertise.moderation.*": COHORT | POWER,
    "expertise.single_category.*": {"train"} | SINGLE,
    "expertise.representation.*": {"train_representation"} | FIGURE_4,
    "expertise.learning_curves.*": CURVES,
    "expertise.basic_level.*": {"train"} | BASIC,
    "expertise.memory.experience_as": {"train_memory"} | MEMORY,
    "expertise.memory.*": {"design_memory_test", "train_memory"} | MEMORY,
    "cost.patterns": STIMULI,
    "cost.stimuli.*": STIMULI,
    "cost.starts_per_pattern": {"score_pictures"} | PATTERNS,
    "evidence.confidence": TABLES,
    "evidence.r2_margin": MODERATION | SINGLE,
    "evidence.resamples": {"compare_with_bees"},
    "robustness.vary": set(),
    "power.pool": {"train"} | POWER,
    "power.*": POWER,
    "figures.*": PLOTS,
    "jobs.subjects": COHORT | POWER | SINGLE,
    "jobs.pictures": STIMULI,
}
WITH_OWN_DATA = {
    "expertise.scales.cfmt_out_of": COHORT | PEOPLE,
    "expertise.scales.vet_out_of": PEOPLE,
    "expertise.copy_tolerance": IMAGES | {"read_images"},
    "cost.images": RANKING | {"read_pictures", "score_pictures"},
    "cost.choices": CHOICES,
    "cost.starts": RANKING | {"score_pictures"},
    "cost.image_size": STIMULI | RANKING | {"read_pictures"},
    "cost.model.*": PATTERNS | RANKING | {"score_pictures"},
}
OWN = {
    "expertise": {
        "faces": "mine",
        "participants": "people.csv",
        "scales": {"cfmt_out_of": 72, "vet_out_of": 48},
    },
    "cost": {"images": "set/a", "choices": "trials.csv"},
}
NEW_VALUES = {
    "expertise.faces": "mine",
    "expertise.objects": ["cars"],
    "expertise.participants": "proportions.csv",
    "expertise.gabor.scales": 4,
    "expertise.pca.fit": "pooled",
    "expertise.pca.scaling": "per_image",
    "expertise.network.output": "softmax",
    "expertise.network.error": "sum",
    "expertise.scoring": "within_category",
    "expertise.representation.category": "leaves",
    "expertise.memory.study_images": 1,
    "expertise.memory.classes": "novel",
    "cost.images": "set/b",
    "cost.choices": "more trials.csv",
    "cost.model.centre": "each_patch",
    "cost.model.whitening": "features_only",
    "cost.stimuli.foliage.photograph": "set/a/1.png",
    "robustness.vary": [{"seed": [3]}],
    "power.sample_sizes": [100],
    "jobs.subjects": 100,
    "jobs.pictures": 7,
}
WRAP_UP = rules("scorecard record page")


def changed(key, value):
    if key in NEW_VALUES:
        return NEW_VALUES[key]
    if isinstance(value, list):
        return [*value[:-1], value[-1] + 1 if isinstance(value[-1], int) else value[-1] * 0.99]
    if isinstance(value, bool | str):
        return {True: False, "epochs": "frequency"}[value]
    return value + 1 if isinstance(value, int) else value * 0.9


@pytest.fixture(autouse=True)
def _own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture_folder(tmp_path / "set", images=3)
    (tmp_path / "people.csv").write_text("id,cfmt,experience,vet\na,60,2,30\n")
    (tmp_path / "proportions.csv").write_text("id,cfmt,experience,vet\na,0.6,2,0.3\n")
    for name, count in (("trials.csv", 3), ("more trials.csv", 4)):
        (tmp_path / name).write_text(f"image_a,image_b,chose_a,chose_b\n1,2,{count},1\n")


def planned(*layers, targets=("all", "follow_ups", "power")):
    plan = Targets(Graph(), resolve({"datasets": {"mine": {"path": "set"}}}, *layers))
    return {(job.rule, job.key) for target in targets for job in ancestry(plan.jobs(target))}


def rerun(before, after):
    return {rule for rule, _ in after - before} - WRAP_UP


@pytest.mark.parametrize(
    "key", [key for key, _ in leaves(defaults()) if not key.startswith("datasets.")]
)
def test_each_key_reruns_just_what_depends_on_it(key):
    cases = [
        (base, expected)
        for base, table in (({}, SIMULATED), (OWN, WITH_OWN_DATA))
        for pattern, expected in table.items()
        if fnmatch(key, pattern)
    ]
    assert cases, f"Say in this file which rules {key} reruns."
    base, expected = cases[0]
    change = nested(
        key, changed(key, dict(leaves(resolve({"datasets": {"mine": {"path": "set"}}}, base)))[key])
    )
    before, after = planned(base), planned(base, change)
    assert rerun(before, after) == expected
    recording = ["robustness"] if key == "robustness.vary" else ["all", "power"]
    assert "record" in {
        rule
        for rule, _ in planned(base, change, targets=recording) - planned(base, targets=recording)
    }


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"mine": {"pattern": r"(?P<label>\w)/\d\.png"}}, IMAGES | {"read_images"}),
        ({"mine": {"mask": "{label}/1.png"}}, IMAGES | {"read_images"}),
        ({"mine": {"credit": "Us"}}, {"describe_data", "plot_data"}),
        ({"mine": {"url": "https://example.org/set.zip", "sha256": "0" * 64}}, set()),
        ({"unused": {"path": "nowhere"}}, set()),
    ],
)
def test_data_set_keys(entry, expected):
    assert rerun(planned(OWN), planned(OWN, {"datasets": entry})) == expected


@pytest.mark.parametrize(
    ("source", "reader"),
    [
        ({"path": "set"}, {"read_images"}),
        ({"manifest": "list.csv"}, {"read_images"}),
        ({"url": "https://example.org/set.zip"}, {"download", "read_images"}),
        ({"generated": "cars"}, set()),  # These are drawn already, as the cars.
        ({"features": "list.csv"}, {"read_features"}),
    ],
)
def test_a_new_source_reruns_its_reader_and_what_follows(tmp_path, source, reader):
    (tmp_path / "list.csv").write_text("path,label\nset/a/1.png,a\n")
    after = planned({"datasets": {"other": source}, "expertise": {"faces": "other"}})
    filtered = {"gabor"} if "read_images" in reader else set()
    assert rerun(planned(), after) == FEATURES | reader | filtered


def swap_pixels(file):
    """An edit that keeps the file's size and modification time."""
    status, data = file.stat(), bytearray(file.read_bytes())
    data[-20] ^= 1
    file.write_bytes(data)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda here: swap_pixels(here / "set/c/1.png"), IMAGES | {"read_images"}),
        (lambda here: Image.new("L", (9, 9)).save(here / "set/c/9.png"), IMAGES | {"read_images"}),
        (lambda here: (here / "set/c/1.png").unlink(), IMAGES | {"read_images"}),
        (
            lambda here: (here / "set/c/1.png").rename(here / "set/c/9.png"),
            IMAGES | {"read_images"},
        ),
        (lambda here: (here / "set/c/1.png").touch(), set()),
        (lambda here: (here / "set/c/notes.txt").touch(), set()),
        (
            lambda here: (here / "people.csv").write_text("id,cfmt,experience,vet\na,60,2,31\n"),
            PEOPLE,
        ),
        (
            lambda here: (here / "people.csv").write_text("id;cfmt;experience;vet\na;60;2;30\n"),
            set(),
        ),
    ],
)
def test_input_files(tmp_path, edit, expected):
    before = planned(OWN)
    edit(tmp_path)
    assert rerun(before, planned(OWN)) == expected


def test_variants_share_what_they_have_in_common():
    grid = {"robustness": {"vary": [{"expertise.network.momentum": [0.5]}]}}
    extra = planned(grid, targets=["robustness"]) - planned(targets=["all"])
    trained = rules(
        "train train_representation analyse_moderation "
        "analyse_single_category analyse_representation"
    )
    assert {rule for rule, _ in extra} - WRAP_UP == trained | {"gather_variants", "plot_robustness"}


@pytest.mark.parametrize("script", sorted(ROOT.glob("scripts/*.py")), ids=lambda file: file.stem)
def test_a_rule_s_digest_covers_every_import(script):
    covered = code.files_of(script.stem)
    for node in (node for file in covered for node in ast.walk(ast.parse(file.read_text("utf-8")))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                module = ROOT / f"{name.replace('.', '/')}.py"
                assert module in covered or not module.exists()
