"""A lab's trial list: reading it, its pictures, and the networks' answers."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from support import clusters, picture_folder

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables import frames, writer
from perceptlab.lab.recognition.trials import listing, pictures, taking
from perceptlab.lab.recognition.trials.design import Picture, Trial, Viewing
from perceptlab.lab.recognition.trials.settings import TrialSource
from perceptlab.lab.recognition.trials.trial_table import read_trial_list
from perceptlab.models.expertise.training import train

DATASETS = {
    "faces": Viewing(takes_pictures=True, needs_masks=False),
    "moths": Viewing(takes_pictures=True, needs_masks=True),
    "numbers": Viewing(takes_pictures=False, needs_masks=False),
}
HEADER = "trial,image_a,image_b,image_c,answer,study,dataset,mask_a,mask_b,mask_study"
FILES = "ann", "ben", "cat", "a", "old/x", "old/y", "masks/x", "masks/y"


@pytest.fixture(autouse=True)
def _pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in FILES:
        file = Path("lab", f"{name}.png")
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", (9, 9)).save(file)


def read(*rows, header=HEADER, **settings):
    Path("lab/trials.csv").write_text("\n".join([header, *rows]))
    return read_trial_list(TrialSource(path="lab/trials.csv", **settings), DATASETS)


def test_a_row_s_layout_gives_its_task_and_the_right_option_comes_first():
    listed = read(
        "1,ann.png,ben.png,,B,old,,,,",
        "2,ann,BEN,cat.png,cat.png,,,,,",
        "3,ann.png,ben.png,cat.png,image_b,old/y.png; cat,,,,",
        "4,ann.png,ben.png,,Same,,,,,",
        "5,ben.png,ann.png,,different,,,,,",
    )
    names = [picture.name.removesuffix(".png") for picture in listed.pictures["faces"]]
    assert [
        (trial.task, [names[n] for n in trial.options], [names[n] for n in trial.studied])
        for trial in listed.trials
    ] == [
        ("memory", ["ben", "ann"], ["old/x", "old/y"]),
        ("odd_one_out", ["cat", "ann", "ben"], []),
        ("memory", ["ben", "ann", "cat"], ["old/y", "cat"]),
        ("matching", ["ann", "ben"], []),
        ("matching", ["ben", "ann"], []),
    ]
    assert [trial.answer for trial in listed.trials] == ["", "", "", "same", "different"]


def test_a_folder_of_masks_goes_by_the_pictures_names():
    listed = read("1,ann,ben,,a,old/y;old/x,moths,cat,cat,masks")
    studied = [listed.pictures["moths"][place] for place in listed.trials[0].studied]
    assert [picture.mask for picture in studied] == ["lab/masks/y.png", "lab/masks/x.png"]


def test_factors_make_the_conditions_and_stay_text():
    listed = read(
        "01,ann,ben,1,007,-x",
        "02,ann,cat,0,7,-X",
        header="trial,image_a,image_b,answer,Set Size,sign",
        factors=["Set Size", "sign"],
        recode={"answer": {"1": "same", "0": "different"}},
    )
    table = listing.tabulate(listed.trials, listed.levels, {"faces": {2: "cat.png"}})
    writer.write(Path("out.csv"), table)
    table = frames.read(Path("out.csv"))
    assert table["trial"].tolist() == ["01", "02"]
    assert table["condition"].tolist() == ["007, -x", "7, -x"]
    assert table["factor_Set Size"].tolist() == ["007", "7"]
    assert table["trained_on"].tolist() == ["", "cat.png"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("0,ann,ben,cat,a,,,,,", "listed twice"),
        ("1,ann,dan,cat,a,,,,,", "there is no file"),
        ("1,inverted/ann.png,ben,cat,a,,,,,", "there is no file"),
        ("1,x,ben,cat,b,,,,,", "could be masks/x.png"),
        ("1,ann,a.png,cat,a,,,,,", "could be image_a or image_b"),
        ("1,ann,ben,cat,d,,,,,", "none of this row's pictures"),
        ("1,ann,ben,cat,,,,,,", "answer is empty"),
        ("1,ann,ben,,a,,,,,", "two pictures with no `study`"),
        ("1,ann,ben,cat,same,,,,,", "just two pictures"),
        ("1,ann,ben,,same,,,,,", "no criterion"),
        ("1,ann,ben,cat,a,,cars,,,", "do not learn"),
        ("1,ann,ben,cat,a,,numbers,,,", "set of features"),
        ("1,ann,ben,,a,old,moths,cat,,", "Give masks in mask_b, mask_study"),
        ("1,ann,ben,,a,old,moths,cat,cat,cat", "one mask for each"),
    ],
)
def test_a_faulty_row_is_refused(row, message):
    with pytest.raises(InputError, match=f"(?s)trials.csv.*{message}"):
        read("0,ann,ben,cat,a,,,,,", row)


def test_pictures_are_framed_as_their_set_and_trained_ones_are_found(tmp_path):
    picture_folder(tmp_path / "set", images=16)
    source = Source(kind="path", place="set", crop=(0.25, 0.25, 1, 1))
    images, index = read_dataset(source, source.path, 32, 4)
    entries = index["entries"]
    shown = [Picture(entry["name"], f"set/{entry['name']}", "") for entry in entries]
    assert np.array_equal(np.concatenate(list(pictures.frame(shown, source, 32, None))), images)

    trained = pictures.training_entries(entries, resolve().expertise.sample, 0, "set")
    places = {entries.index(entry) for entry in trained}
    assert 0 < len(places) < len(entries)
    with Image.open(shown[min(places)].file) as original:
        original.save("again.jpg", quality=95)
        side = original.width
        original.crop((side // 4, side // 4, side, side)).save("cropped.png")
    shown += [Picture(name, name, "") for name in ("again.jpg", "cropped.png")]
    assert pictures.find_same_files(shown, trained) == places
    copies = pictures.find_copies(shown, trained, source, source.path, 32, 4)
    assert copies == places | {len(entries), len(entries) + 1}


def test_faces_go_to_all_copies_and_objects_to_the_one_that_learnt_them(monkeypatch):
    monkeypatch.setattr(taking, "_DISTANCES_AT_ONCE", 20)
    faces, *objects = (clusters(name, seed) for seed, name in enumerate(["faces", "cars", "owls"]))
    subjects = [
        {"subject": "ann", "hidden": 3, "epochs": 5},
        {"subject": "ben", "hidden": 5, "epochs": 9, "by_category": {"owls": None}},
    ]
    settings = resolve({"expertise": {"network": {"face_epochs": 3}}}).expertise.network
    snapshots = list(train(subjects, (0,), faces, objects, settings))
    random = np.random.default_rng(0)
    inputs = random.normal(size=(12, 40))
    shown = [random.permutation(12)[:3].tolist() for _ in range(30)]
    tests = {}
    for name in ("faces", "owls"):
        trials = [
            Trial(f"{name}{n}", "memory", name, (right, wrong), (studied,), "")
            for n, (right, wrong, studied) in enumerate(shown)
        ]
        tests[name] = taking.LabTest(trials, inputs)

    def plainly(codes):
        return np.array(
            [
                math.dist(codes[right], codes[studied]) < math.dist(codes[wrong], codes[studied])
                for right, wrong, studied in shown
            ],
            float,
        )

    def of_copy(category, n):
        (networks,) = (copy.networks for copy in snapshots if copy.category == category)
        return plainly(networks.respond(inputs).hidden[:, networks.units(n)]).tolist()

    answers = pd.concat(taking.network_answers(snapshots, tests, "faces"))
    correct = answers.groupby(["subject", answers["trial"].str[:4]])["correct"].agg(list)
    assert correct.to_dict() == {
        ("ann", "face"): np.mean([of_copy("cars", 0), of_copy("owls", 0)], axis=0).tolist(),
        ("ann", "owls"): of_copy("owls", 0),
        ("ben", "face"): of_copy("cars", 1),
    }
    assert next(taking.front_end_answers(tests))["correct"].tolist() == plainly(inputs).tolist()
