"""The words of every sentence that a page can say, under each verdict, from made-up tables."""

from math import nan
from pathlib import Path

import pandas as pd
import pytest

from perceptlab.plots import names
from perceptlab.report.findings import Findings
from perceptlab.report.sections import SENTENCES
from perceptlab.report.sentences import preference

RISES = [("holds", "rises"), ("fails", "does not rise"), ("inconclusive", "is not shown to rise")]
HOLDS = [("holds", "holds"), ("fails", "fails"), ("inconclusive", "is not settled")]
MOVES = [("holds", "moves"), ("fails", "does not move"), ("inconclusive", "is not shown to move")]


def claim(name, verdict, **columns):
    defaults = {"measured": 0.6, "low": 0.55, "high": 0.7, "reference": 0.5, "primary": True}
    texts = {"name": name, "verdict": verdict, "published": "", "reason": "", "note": ""}
    return defaults | texts | columns


@pytest.fixture
def say(tmp_path):
    """A function that gives the sentence of a folder, from claims and from tables by place."""

    def sentence(folder, claims=(), tables=None):
        tables = dict(tables or {})
        if claims:
            tables[f"{folder}/claims.csv"] = claims
        sources = {}
        for place, table in tables.items():
            file = tmp_path / place.replace("/", "_")
            pd.DataFrame(table).to_csv(file, index=False)
            sources[Path(place)] = file
        return SENTENCES[folder](Findings(sources))

    return sentence


def test_no_folder_has_a_sentence_without_a_test():
    source = Path(__file__).read_text("utf-8")
    folders = SENTENCES.keys() - preference.SENTENCES  # Those have a file of their own.
    folders -= {"expertise/conditions", "expertise/trials"}  # So have these.
    assert [folder for folder in folders if f'"{folder}",' not in source] == []


@pytest.mark.parametrize(
    ("verdict", "words"),
    [("holds", "fits"), ("fails", "does not fit"), ("inconclusive", "is not shown to fit")],
)
def test_bees(say, verdict, words):
    fit = {
        "experiment": ["symmetry", "all", "all"],
        "model": ["ica", "ica", "febam"],
        "fit": [1, 7 / 9, 4 / 9],
        "contrasts": [4, 9, 9],
    }
    assert say("cost", [claim("ica_fits_better_all", verdict)], {"cost/fit.csv": fit}) == (
        f"ICA {words} the bees better than FEBAM. "
        "Of 9 contrasts, ICA agrees with bees on 7 and FEBAM on 4."
    )


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        ("holds", "are cheaper"),
        ("fails", "are not cheaper by enough to matter"),
        ("inconclusive", "are not shown to be cheaper"),
        ("depends", "are cheaper under only some readings of the method"),
    ],
)
@pytest.mark.parametrize(
    ("folder", "patterns", "measure"),
    [
        ("cost/nectar_guides", "Radial guides", "smallest lead over rings"),
        ("cost/symmetry", "Symmetric patterns", "smallest step"),
        ("cost/foliage", "Leafy backgrounds", "lead over plain ones"),
    ],
)
def test_preferences_among_patterns(say, folder, patterns, measure, verdict, words):
    experiment = Path(folder).name
    claims = [
        claim(f"ica_prefers_{experiment}", verdict, measured=1.24),
        claim(f"febam_prefers_{experiment}", verdict, measured=-0.3),
    ]
    assert say(folder, claims) == (
        f"{patterns} {words} for ICA and FEBAM ({measure}, in dB: ICA 1.2, FEBAM -0.3)."
    )


def test_each_model_gets_the_words_of_its_verdict(say):
    claims = [claim("ica_prefers_symmetry", "fails"), claim("febam_prefers_symmetry", "holds")]
    assert say("cost/symmetry", claims).startswith(
        "Symmetric patterns are cheaper for FEBAM, and are not cheaper by enough to matter for ICA"
    )


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (1, "ICA rebuilds your picture p0 at 30.0 dB."),
        (7, "Of your 7 pictures, ICA finds p0 cheapest (30.0 dB) and p6 dearest (24.0 dB)."),
        (
            8,
            "Of your 8 pictures, ICA finds p0 cheapest (30.0 dB) and p7 dearest (23.0 dB). "
            "The measure nearest to its ranking is edge density (r = -0.80).",
        ),
    ],
)
def test_pictures(say, count, expected):
    ranking = [{"model": "ica", "image": f"p{n}", "psnr": 30 - n} for n in range(count)]
    ranking.append({"model": "pca", "image": "p0", "psnr": 5})
    correlations = {
        "measure": ["ica", "febam_variance_rebuilt", "mean", "contrast", "edge_density", "entropy"],
        "ica": [1, 0.9, 0.9, 0.5, -0.8, nan],
    }
    tables = {"cost/images/ranking.csv": ranking, "cost/images/correlations.csv": correlations}
    assert say("cost/images", tables=tables) == expected


GROUPS = {
    "expertise/moderation/population.csv": {
        "category": ["all", "all", "all", "all", "cars"],
        "r": [nan, 0.1, 0.3, 0.5, 0.9],
    }
}


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        ("holds", "In the model, experience does tie"),
        ("fails", "In the model, experience does not tie"),
        ("inconclusive", "This run does not settle whether experience ties"),
    ],
)
def test_moderation(say, verdict, words):
    assert say("expertise/moderation", [claim("moderation_trend", verdict)], GROUPS) == (
        f"{words} face scores to object scores: "
        "in simulated people, their r is 0.10 in the least experienced group and 0.50 in the most."
    )


@pytest.mark.parametrize(
    ("verdict", "words"), [("holds", "near"), ("fails", "far from"), ("inconclusive", "against")]
)
def test_moderation_beside_the_published_r2(say, verdict, words):
    claims = [
        claim("moderation_trend", "holds"),
        claim("moderation_r2_most", verdict, measured=0.25, published="0.698"),
    ]
    assert say("expertise/moderation", claims, GROUPS).endswith(
        f"in the most. That is an R² of 0.25, {words} the published 0.698."
    )


def test_moderation_gives_a_reason_in_place_of_the_r2(say):
    claims = [
        claim("moderation_trend", "inconclusive", reason="Faces are at the ceiling."),
        claim("moderation_r2_most", "holds"),
    ]
    sentence = say("expertise/moderation", claims, GROUPS)
    assert sentence.endswith("in the most. Faces are at the ceiling.")


@pytest.mark.parametrize(("verdict", "words"), HOLDS)
def test_single_category(say, verdict, words):
    claims = [claim(f"single_trend_{name}", verdict) for name in ("birds", "cars", "leaves")]
    claims.append(claim("single_trend_second_look", "holds", primary=False))
    assert say("expertise/single_category", claims) == (
        f"With a wider range of ability, the rise {words} for birds, cars and leaves."
    )


@pytest.mark.parametrize(("objects_verdict", "objects_words"), MOVES)
@pytest.mark.parametrize(("faces_verdict", "faces_words"), MOVES)
def test_representation(say, objects_verdict, objects_words, faces_verdict, faces_words):
    claims = [
        claim("representation_between", objects_verdict),
        claim("representation_faces", faces_verdict),
    ]
    assert say("expertise/representation", claims) == (
        f"Training on objects {objects_words} their classes apart in the hidden layer, "
        f"and training on faces alone {faces_words} them apart."
    )


@pytest.mark.parametrize(("verdict", "words"), RISES)
@pytest.mark.parametrize(
    ("partial_r", "ending"), [(0.1, "A note."), (nan, "They are too few to test the model on.")]
)
def test_fit(say, verdict, words, partial_r, ending):
    claims = [
        claim("people_trend", verdict),
        claim("fit_all categories", "holds", measured=partial_r, note="A note."),
    ]
    assert say("expertise/fit", claims, {"expertise/fit/fit.csv": {"n": [1200, 7]}}) == (
        f"In your participants, the correlation of CFMT and object scores {words} "
        "with experience. The networks are set against the object scores of 1,200 of your "
        f"participants. {ending}"
    )


def test_the_fit_says_nothing_of_experience_that_was_not_rated(say):
    claims = [claim("fit_all categories", "holds", note="A note.")]
    assert say("expertise/fit", claims, {"expertise/fit/fit.csv": {"n": [40]}}) == (
        "The networks are set against the object scores of 40 of your participants. A note."
    )


@pytest.mark.parametrize("gap_low", [0.1, -0.1])
def test_face_scores(say, gap_low):
    table = {
        "score": ["faces", "objects", "objects_less_faces"],
        "lowest_cfmt": 0.4,
        "highest_cfmt": 0.9,
        "at_lowest": [0.8, 0.3, -0.5],
        "at_highest": [0.95, 0.7, -0.25],
        "r": 0.5,
        "r_low": [0.25, 0.25, gap_low],
        "r_high": 0.75,
    }
    text = say("expertise/fit/faces", tables={"expertise/fit/faces/by_cfmt.csv": table})
    assert "correlate 0.50 (0.25 to 0.75) with the CFMT" in text
    assert "face scores from 0.80 to 0.95, and their object scores from 0.30 to 0.70." in text
    assert ("more in objects than in faces" in text) == (gap_low > 0)


@pytest.mark.parametrize(("verdict", "words"), RISES)
def test_basic_level(say, verdict, words):
    claims = [
        claim("subordinate_trend", verdict),
        claim("basic_trend", "", measured=0.002, low=-0.01, high=0.014),
    ]
    assert say("follow_ups/basic_level", claims) == (
        f"At the subordinate level, the correlation {words} with experience. "
        "At the basic level, r changes by 0.002 (-0.010 to 0.014) from group to group."
    )


@pytest.mark.parametrize(("verdict", "words"), RISES)
def test_memory(say, verdict, words):
    assert say("follow_ups/memory", [claim("memory_trend", verdict)]) == (
        f"In the memory test, the correlation {words} with experience."
    )


@pytest.mark.parametrize(
    ("needed", "reason", "words"),
    [(1500.2, "", "about 1,500"), (nan, "never", "over 2,048"), (64, "always", "at most 64")],
)
def test_power(say, needed, reason, words):
    tables = {
        "power/needed.csv": [{"test": "trend", "power": 0.8, "n": needed, "reason": reason}],
        "power/power.csv": {"n": [64, 256, 2048]},
    }
    assert say("power", tables=tables) == (
        f"To detect the trend 80% of the time takes {words} participants."
    )


def robustness_tables(flipped):
    """One claim keeps its verdict, one softens, one is untouched, and some flip."""
    tallies = [[3, 0, 0, 0], [2, 1, 0, 0], [1, 0, 0, 0]]
    tallies += [[2, 0, 0, 1]] * flipped
    summary = pd.DataFrame(tallies, columns=["holds", "inconclusive", "depends", "fails"])
    return {
        "robustness/summary.csv": summary,
        "robustness/outcomes.csv": {"variant": ["main", "a", "a", "b"]},
    }


@pytest.mark.parametrize(("flipped", "words"), [(0, "none goes"), (1, "1 goes"), (2, "2 go")])
def test_robustness(say, flipped, words):
    assert say("robustness", tables=robustness_tables(flipped)) == (
        f"Over 2 variants of the settings, 1 of the {2 + flipped} claims that they touch keep "
        f"their verdict, and {words} from holding to failing."
    )


def test_robustness_of_the_ranking(say):
    tables = robustness_tables(flipped=0)
    tables["robustness/ranking.csv"] = {
        "model": ["ica", "ica", "ica", "febam"],
        "variant": ["main", "a", "b", "a"],
        "correlation": [1, 0.9, 0.7, 0.1],
    }
    assert say("robustness", tables=tables).endswith(
        "failing. ICA's ranking of your pictures moves most under b, "
        "where it correlates 0.70 with the configured one."
    )


def test_display_names_go_only_where_a_data_set_is_meant(say):
    names.use({"a": "Old cars", "rise": "Old cars", "range": "x"})
    claims = [claim("single_trend_a", "holds"), claim("single_trend_rise", "holds")]
    try:
        sentence = say("expertise/single_category", claims)
    finally:
        names.use(None)
    assert sentence == "With a wider range of ability, the rise holds for Old cars and Old cars."
