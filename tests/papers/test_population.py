"""Verdicts on a population: planted effects, null controls, coverage, power and the instrument."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import changed, clusters

from perceptlab.config.resolving import resolve
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import mean
from perceptlab.evidence.regression import interaction
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.training import Schedule
from perceptlab.papers.expertise.moderation import claims as moderation
from perceptlab.papers.expertise.population import finite, quantiles, scores, settings, training
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.draws import controlled
from perceptlab.papers.expertise.population.scores import About, Draw
from perceptlab.papers.expertise.population.settings import Listed, Rated, Run
from perceptlab.papers.expertise.population.view import View
from perceptlab.papers.expertise.power.analysis import power_rows
from perceptlab.papers.expertise.representation import claims as representation
from perceptlab.papers.expertise.representation.separation import separations
from perceptlab.papers.expertise.single_category import claims as single_category

CONFIG = resolve()
EXPERTISE, LIMITS = CONFIG.expertise, CONFIG.evidence.instrument
UNCHECKED = changed(LIMITS, check=False)
RATED = Rated(
    experience=EXPERTISE.moderation.experience,
    mapping=EXPERTISE.mapping,
    edges=EXPERTISE.moderation.group_edges,
)
LISTED = Listed(levels=[1, 5, 10, 20, 40, 60], sd=1.5)
PAPERS = {name: name for name in ("faces", "butterflies", "cars", "leaves")}
SCORES = "face_accuracy", "object_all_outputs", "object_within_category"


def made_up(seed, effect, draws=24, networks=128, ceiling=False):
    """Scores whose correlation is 0.4 + `effect` for each SD of experience, and drift with it."""
    random, epochs = np.random.default_rng(seed), np.arange(91)
    r = (0.4 + effect * (epochs - 40) / 12).clip(-0.95, 0.95)
    found = []
    for draw in range(draws):
        fresh = random.normal(size=(91, 2, networks))
        for epoch in epochs[1:]:
            fresh[epoch] = 0.97 * fresh[epoch - 1] + (1 - 0.97**2) ** 0.5 * fresh[epoch]
        faces, noise = fresh.transpose(1, 2, 0)
        objects = 0.5 + 0.1 * (r * faces + np.sqrt(1 - r**2) * noise)
        faces = np.minimum(0.8 + 0.05 * faces + 0.25 * ceiling, 1)
        columns = (np.repeat(own[..., None], 3, axis=2) for own in (faces, objects, objects))
        about = About(draw, epochs.tolist(), list(PAPERS), [0.1] * 4, [0.7] * 4, [False] * 4)
        found.append(Draw(about, dict(zip(SCORES, columns, strict=True))))
    return found


def judged(draws, folder, limits=LIMITS, stand_ins=PAPERS):
    """Both experiments' main claims."""
    scores.save(folder / "scores.npz", draws)
    rest = "all_outputs", 64, stand_ins, 0.95, 0.15, limits, 0, "made up"
    tables = (
        module.analyse([folder / "scores.npz"], experience, *rest)["claims"]
        for module, experience in ((moderation, RATED), (single_category, LISTED))
    )
    return pd.concat(tables).set_index("name")


@pytest.fixture(autouse=True)
def _fewer_cohorts(monkeypatch):
    monkeypatch.setattr("perceptlab.papers.expertise.population.claims._COHORTS", 48)


@pytest.mark.parametrize(("effect", "verdict"), [(0.1, "holds"), (-0.1, "fails")])
def test_planted_and_reversed_moderation(tmp_path, effect, verdict):
    found = judged(made_up(0, effect), tmp_path)
    rises = "moderation_trend", "moderation_interaction", "moderation_order", "single_trend_cars"
    assert set(found.loc[list(rises), "verdict"]) == {verdict}
    assert found.loc["moderation_interaction", "measured"] == pytest.approx(effect, abs=0.015)
    alone = found.loc["moderation_alone_cars"]
    assert (alone["verdict"], alone["measured"] > 0.1) == ("", effect > 0)


def test_an_endless_cohort_is_the_limit_of_large_ones():
    draws, random = made_up(0, 0.15, draws=2, networks=32), np.random.default_rng(0)
    view = View(draws, RATED, "object_all_outputs")
    experience = random.normal(4, 1.2, 400_000).clip(1, 9)
    picks = random.integers(32, size=len(experience)), (10 * experience).round().astype(int), 0
    faces, objects = (draws[0].scores[name][picks] for name in SCORES[:2])
    group = np.digitize(stats.zscore(experience), RATED.edges)
    expected = [np.corrcoef(faces[group == k], objects[group == k])[0, 1] for k in range(6)]
    np.testing.assert_allclose(view.effects.r[0], expected, atol=0.02)
    slope = np.polyfit(range(6), expected, 1, w=np.bincount(group) ** 0.5)[0]
    assert view.effects.trend[0] == pytest.approx(slope, abs=0.003)
    assert view.effects.interaction[0] == pytest.approx(
        interaction(objects, faces, experience, 0.95).value, abs=0.005
    )
    assert quantiles.group_epochs(RATED)[[0, -1]] == pytest.approx([17, 68], abs=0.6)


def test_the_networks_span_the_abilities_in_their_true_shares():
    hidden = quantiles.hidden_at(
        quantiles.evenly(np.arange(128)),
        settings.Tested(cfmt=EXPERTISE.moderation.cfmt, hidden_per_cfmt=8),
    )
    expected = np.diff(stats.norm.cdf([-9, *np.arange(4, 9) / 8, 9], 0.78, 0.13)) * 128
    np.testing.assert_allclose(np.bincount(hidden)[3:], expected, atol=2)


def test_the_quick_interaction_is_that_of_statsmodels():
    cohort = np.random.default_rng(0).normal(size=(3, 4, 50))
    cohort[1, 3] = 0.7
    expected = [interaction(*own, 0.9) for own in cohort.swapaxes(0, 1)]
    np.testing.assert_allclose(np.transpose(finite.interaction(*cohort, 0.9)), expected)


def test_with_no_effect_power_is_2_5_percent_at_every_size():
    design, found = (
        changed(CONFIG.power, sample_sizes=[32, 256, 1024], cohorts=240, rating_reliability=[1]),
        [],
    )
    for seed in range(8):  # The pool is the smallest that the workflow allows.
        view = View(made_up(seed, 0, networks=171), RATED, "object_all_outputs", "cars")
        found += power_rows(view, "", design, 0.95, seed)
    power = (
        pd.DataFrame(found).query("test != 'strict_order'").groupby(["test", "n"])["power"].mean()
    )
    assert power.between(0.01, 0.045).all(), power


def test_the_error_of_power_covers_the_luck_of_the_smallest_pool():
    design = changed(CONFIG.power, sample_sizes=[192], cohorts=1200, rating_reliability=[1])
    views = (View(made_up(seed, 0.13, networks=32), RATED, SCORES[1], "cars") for seed in range(16))
    found = pd.DataFrame(next(power_rows(view, "", design, 0.95, 0)) for view in views)
    assert found["power"].std() == pytest.approx(found["monte_carlo_error"].mean(), rel=0.4)


@pytest.mark.parametrize("reliability", [1, 0.5])
def test_power_follows_the_closed_form(reliability):
    view = View(made_up(0, 0.12, networks=400), RATED, "object_all_outputs", "cars")
    shown = finite.resample(view, 300, 960, 0.95, np.random.default_rng(0), reliability).interaction
    expected = stats.norm.cdf(0.12 * (300 * reliability / (1 - 0.4**2)) ** 0.5 - 1.96)
    assert shown.mean() == pytest.approx(expected, abs=0.07)


def test_the_band_is_where_fresh_cohorts_fall():
    view = View(made_up(0, 0, networks=32), RATED, "object_all_outputs")
    band = finite.resample(view, 256, 2400, 0.95, np.random.default_rng(0)).r[..., 2]
    # That group has 98 people, though a draw has only 32 networks.
    assert band.std() == pytest.approx((1 - 0.4**2) / 97**0.5, rel=0.25)


def trained(sets, count, networks, epochs, control=None, face_epochs=30):
    """Real networks on draws that split the same clusters anew."""
    run = Run(
        name="",
        pieces=[],
        ability=Listed(levels=[2, 4, 8, 16], sd=2),
        most_epochs=epochs,
        saved_epochs=[],
        exact_epochs=[],
        as_frequency=None,
    )
    network = changed(EXPERTISE.network, face_epochs=face_epochs)
    for draw in range(count):
        faces, *objects = drawn(sets, draw, control)
        tally = training.Tally(faces, objects)
        list(
            tally.tested(training.snapshots(run, draw, range(networks), faces, objects, network, 0))
        )
        yield tally.draw(draw, [False] * len(sets))


def drawn(sets, draw, control):
    random = np.random.default_rng(draw)
    for own in sets:
        roles = random.permuted(own.roles.reshape(-1, 16), axis=1).ravel()
        category = Category(own.name, own.inputs, own.labels, roles, own.fingerprints)
        yield controlled(category, control, (draw,))


def figure_4(sets, control):
    subjects = [{"subject": 0, "hidden": 20, "epochs": 100}]
    network, schedule = (
        changed(EXPERTISE.network, face_epochs=50, stop_error=0),
        Schedule(None, (1, 50), (5, 100)),
    )
    rows = [
        row
        for draw in range(12)
        for row in separations(
            draw, *drawn(sets[:2], draw, control), subjects, network, schedule, 0
        )
    ]
    tables = representation.analyse(
        pd.DataFrame(rows).assign(own_split=False), "cars", 0.95, UNCHECKED, ""
    )
    return tables["claims"].set_index("name")


SETS = [clusters(name, seed, noise=1.5) for seed, name in enumerate(PAPERS)]


@pytest.mark.parametrize("control", [None, "noise", "shuffled_labels"])
def test_noise_and_shuffled_labels_support_no_claim_even_unchecked(tmp_path, control):
    found = pd.concat(
        [
            judged(list(trained(SETS, 10, 32, 60, control)), tmp_path, UNCHECKED),
            figure_4(SETS, control),
        ]
    )
    held = set(found.query("verdict == 'holds'").index)
    assert {"single_trend_cars", "representation_between"} < held if control is None else not held


def test_intervals_cover_the_set_s_own_many_draw_mean():
    sets = [
        clusters(name, seed, classes=4, noise=2.5) for seed, name in enumerate(("faces", "cars"))
    ]
    levels, random = Listed(levels=[2, 8], sd=1), np.random.default_rng(0)
    draws = list(trained(sets, 480, 16, 8, face_epochs=8))
    whole = View(draws, levels, "object_all_outputs").effects
    covered = []
    for _ in range(200):
        view = View(
            [draws[n] for n in random.choice(480, 12, replace=False)], levels, "object_all_outputs"
        )
        found = view.at_end(-1, 0.95), mean(view.effects.trend, 0.95), view.order(0.95)
        truths = whole.r[:, -1].mean(), whole.trend.mean(), whole.steps.mean()
        covered.append(
            [own.low < truth < own.high for own, truth in zip(found, truths, strict=True)]
        )
    np.testing.assert_allclose(np.mean(covered, axis=0), 0.95, atol=0.04)


@pytest.mark.parametrize(
    ("ceiling", "objects", "reason"),
    [
        (True, 1, "Face scores are at the ceiling"),
        (False, 0.25, "at the floor"),
        (False, 0.4, "far below a nearest-mean"),
    ],
)
def test_a_broken_instrument_gives_no_verdict(ceiling, objects, reason):
    draws = made_up(0, 0.1, ceiling=ceiling)
    for draw in draws:
        draw.scores["object_all_outputs"] *= objects
    found = []
    for limits in (LIMITS, UNCHECKED):
        judge = Judge(
            card := Scorecard("", "", ""),
            View(draws, RATED, "object_all_outputs"),
            0.95,
            limits,
            64,
            0,
        )
        judge.interaction("", "")
        found += card.rows
    assert [row["verdict"] for row in found] == ["inconclusive", "holds"]
    assert reason in found[0]["note"]


def test_scores_that_do_not_vary_fail_no_claim(tmp_path):
    for draw in (draws := made_up(0, 0, draws=3)):
        draw.scores["face_accuracy"][:] = 0.9
    assert set(judged(draws, tmp_path)["verdict"]) == {"", "inconclusive"}


def test_published_values_go_only_with_the_sets_that_stand_for_the_paper_s(tmp_path):
    draws = made_up(0, 0, draws=3)
    everything, mine = (
        set(judged(draws, tmp_path, stand_ins=own).index)
        for own in (PAPERS, PAPERS | {"cars": None})
    )
    lost = {name.removesuffix("_within_category") for name in everything - mine}
    assert lost == {"moderation_r2_least", "moderation_r2_most", "single_r2_cars"}
    sets = resolve(
        {
            "datasets": {
                "cars": {"path": "x"},
                "lab_cars": {"path": "x"},
                "eth80_cars": {"path": "x"},
            }
        }
    ).datasets
    assert [sets[name].stand_in for name in ("cars", "lab_cars", "eth80_cars", "leaves")] == [
        None,
        None,
        "cars",
        "leaves",
    ]


def test_sets_with_their_own_split_count_batches_of_networks():
    draws = [
        Draw(about._replace(own_split=[True, True, False, False]), own)
        for about, own in made_up(0, 0, 3, 16)
    ]
    units = [
        View(draws, RATED, "object_all_outputs", name).unit for name in ("butterflies", "cars")
    ]
    assert ["batches of networks" in unit for unit in units] == [True, False]
