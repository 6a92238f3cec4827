"""The results of a lab's own trials, from simulated networks and people."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtr
from scipy.stats import binomtest

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.io.tables import writer
from perceptlab.io.tables.settings import TableSource
from perceptlab.lab.recognition.trials import agreement_figure, figure
from perceptlab.lab.recognition.trials.accuracy import accuracy, signed_sum
from perceptlab.lab.recognition.trials.agreement import reliability
from perceptlab.lab.recognition.trials.analysis import analyse
from perceptlab.lab.recognition.trials.contrasts import plan_contrasts
from perceptlab.lab.recognition.trials.responses import read_responses
from perceptlab.report.findings import Findings
from perceptlab.report.page import public_notes
from perceptlab.report.sentences import trials as sentences

COLUMNS = resolve().expertise.columns


def design(per_cell: int = 40) -> pd.DataFrame:
    levels = [["aligned", "shifted"], ["congruent", "incongruent"], range(per_cell)]
    names = ["factor_alignment", "factor_congruency", "number"]
    trials = pd.MultiIndex.from_product(levels, names=names).to_frame(index=False)
    return trials.assign(
        trial=[f"t{number:03}" for number in trials.index],
        task="matching",
        dataset="faces",
        condition=trials["factor_alignment"] + " " + trials["factor_congruency"],
        answer=np.where(trials["number"] % 2, "same", "different"),
        chance=0.5,
        trained_on="",
    )


def take(random, names, ease, abilities) -> pd.DataFrame:
    """Answers that are right when ability and ease outweigh a standard normal noise."""
    evidence = np.add.outer(abilities, ease) + random.normal(size=(len(abilities), len(ease)))
    index = pd.MultiIndex.from_product([range(len(abilities)), names], names=["subject", "trial"])
    table = pd.DataFrame({"evidence": evidence.ravel()}, index).reset_index()
    return table.assign(correct=1.0 * (table["evidence"] > 0))


def models(random, trials, ease, abilities=(0,) * 24) -> pd.DataFrame:
    networks = take(random, trials["trial"], ease, abilities)
    networks = networks.assign(hidden=networks["subject"] + 10, epochs=networks["subject"] % 3)
    front_end = take(random, trials["trial"], 0 * ease, [0]).assign(predictor="front_end")
    return pd.concat([networks.assign(predictor="networks"), front_end])


def people(random, trials, ease, count=60) -> pd.DataFrame:
    return take(random, trials["trial"], ease, random.normal(0, 0.4, count)).drop(
        columns="evidence"
    )


def words(folder: Path, tables: dict[str, pd.DataFrame]) -> str:
    paths = {name: folder / f"{name}.csv" for name in tables}
    writer.write_all(paths, tables)
    places = {Path("expertise/trials", path.name): path for path in paths.values()}
    return sentences.trials(Findings(places))


@pytest.mark.parametrize(("trial_sd", "subject_sd"), [(1.0, 0.1), (0.1, 1.0)])
def test_intervals_cover_trials_and_subjects(trial_sd, subject_sd):
    random = np.random.default_rng(1)
    truth = ndtr(np.array([0.8, 0.2]) / np.sqrt(1 + trial_sd**2 + subject_sd**2))
    covered = []
    for _ in range(100):
        groups = [
            take(
                random,
                range(30),
                random.normal(mean, trial_sd, 30),
                random.normal(0, subject_sd, 30),
            )
            for mean in (0.8, 0.2)
        ]
        first = accuracy(groups[0], 0.95)
        lead = signed_sum(groups, [1, -1], 0.95)
        covered.append(
            [first.low < truth[0] < first.high, lead.low < truth[0] - truth[1] < lead.high]
        )
        assert first.high - first.low < 0.35
    assert np.mean(covered, axis=0).min() >= 0.9


def test_a_few_trials_that_are_all_passed_get_wilsons_interval():
    answers = pd.DataFrame({"subject": "", "trial": range(3), "correct": 1.0})
    wilson = binomtest(3, 3).proportion_ci(method="wilson")
    assert accuracy(answers, 0.95) == pytest.approx((1, *wilson))


def test_a_planted_interaction_and_gain_are_found(tmp_path):
    random = np.random.default_rng(2)
    trials = design()
    ease = np.where(trials["condition"] == "aligned incongruent", 0.0, 1.0)
    tables = analyse(trials, models(random, trials, ease, np.linspace(-0.6, 0.6, 24)), 0.95)

    scores = tables["scores"].query("predictor == 'networks'")["accuracy"].to_numpy()
    differences = tables["contrasts"].query("predictor == 'networks'")["difference"].to_numpy()
    weights = [[1, -1, -1, 1], [0.5, 0.5, -0.5, -0.5], [0.5, -0.5, 0.5, -0.5], [1, -1, 0, 0]]
    assert differences[:4] == pytest.approx(np.dot(weights, scores))
    assert (tables["by_ability"].groupby("condition")["gain_low"].last() > 0).all()
    assert not (tables["by_experience"]["gain_low"] > 0).any()
    text = words(tmp_path, tables)
    assert "The networks are above chance" in text
    assert "the networks are at chance in 'aligned incongruent'." in text
    name = "alignment x congruency: (aligned - shifted) x (congruent - incongruent)"
    assert f"The interaction '{name}' is shown in the networks" in text
    assert "in their inputs alone" in text
    assert "people" not in text.lower()
    assert "trained on" not in text


def test_a_design_that_lacks_a_cell_has_no_interaction():
    contrasts = plan_contrasts(design().query("condition != 'shifted incongruent'"))
    assert [contrast.kind for contrast in contrasts] == ["main effect"] * 2 + ["conditions"] * 3
    assert contrasts[0].signs == {"aligned congruent": 1, "shifted congruent": -1}


def test_planted_difficulties_are_recovered(tmp_path):
    random = np.random.default_rng(3)
    trials = design()
    ease = random.normal(0.5, 0.8, len(trials))
    responses = people(random, trials, ease)
    tables = analyse(trials, models(random, trials, ease), 0.95, responses)

    assert np.corrcoef(tables["by_trial"]["people"], ease)[0, 1] > 0.9
    networks = tables["agreement"].query("predictor == 'networks'")
    assert list(networks["n"]) == [20] * 8
    assert networks["r_low"].min() > 0.6
    assert abs(tables["agreement"].query("predictor == 'front_end'")["r"].mean()) < 0.2
    text = words(tmp_path, tables)
    assert "the networks agree with people in 8 of 8 sets" in text
    assert "against a ceiling of 0.9" in text
    drawn = [tables[name] for name in ("scores", "contrasts", "by_ability", "by_experience")]
    assert len(figure.draw(*drawn)["scores"].axes[0].get_yticks()) == 4
    assert len(agreement_figure.draw(tables["agreement"])["agreement"].axes[0].get_yticks()) == 8


def test_shuffled_responses_do_not_agree_even_with_a_shared_bias():
    random = np.random.default_rng(4)
    trials = design(200).assign(condition="all", factor_alignment="", factor_congruency="")
    ease = random.normal(0, 0.8, len(trials)) + 2 * (trials["answer"] == "same").to_numpy()
    responses = people(random, trials, ease, 20)
    answers = responses["trial"].map(trials.set_index("trial")["answer"])
    responses["correct"] = responses.groupby(answers)["correct"].transform(random.permutation)
    agreement = analyse(trials, models(random, trials, ease), 0.95, responses)["agreement"]
    assert agreement["r"].abs().max() < 0.15
    assert agreement["ceiling"].max() < 0.45


def test_reliability_is_cronbachs_alpha_and_allows_for_gaps():
    random = np.random.default_rng(5)
    trials = design(150)
    ease = random.normal(0, 0.5, len(trials))
    responses = people(random, trials, ease, 20)
    kinds = pd.Series(0, trials["trial"])
    grid = responses.pivot(index="trial", columns="subject", values="correct")
    alpha = 20 / 19 * (1 - grid.var().sum() / grid.sum(axis=1).var())
    assert reliability(responses, kinds) == pytest.approx(alpha)

    some = responses.sample(frac=0.4, random_state=0)
    means = some.groupby("trial")["correct"].mean().reindex(trials["trial"])
    true_share = np.corrcoef(means, ease)[0, 1] ** 2
    assert reliability(some, kinds) == pytest.approx(true_share, abs=0.08)


def test_the_words_say_chance_and_name_trained_pictures(tmp_path):
    random = np.random.default_rng(6)
    trials = design()
    trials.loc[[0, 7], "trained_on"] = "ann.png"
    text = words(tmp_path, analyse(trials, models(random, trials, np.zeros(160)), 0.95))
    assert text.startswith("The networks are at chance on your trials")
    assert "trained on pictures in 2 of the 160 trials (t000, t007)" in text
    assert "is not shown in the networks" in text


def test_one_trial_claims_nothing(tmp_path):
    random = np.random.default_rng(7)
    trials = design().head(1)
    ease = np.ones(1)
    tables = analyse(trials, models(random, trials, ease), 0.95, people(random, trials, ease))
    text = words(tmp_path, tables)
    assert "cannot be set against chance" in text
    assert "agree" not in text


def read(folder: Path, text: str, **headers: str):
    (folder / "responses.csv").write_text(text)
    source = TableSource.of(folder / "responses.csv")
    return read_responses(source, ["1", "Two"], COLUMNS.model_copy(update=headers))


@pytest.mark.parametrize(
    ("header", "headers"),
    [
        ("id,trial,correct", {}),
        ("id,trial,correct", {"id": "Subject"}),
        ("who,item,ACC", {"id": "who", "trial": "item", "correct": "ACC"}),
    ],
)
def test_responses_are_read_as_programs_write_them_and_name_nobody(tmp_path, header, headers):
    rows = "Ann,1.0,TRUE\nann,two,FALSE\nBob,1,0\nBob,Two,\n"
    responses, notes = read(tmp_path, f"{header}\n{rows}", **headers)
    assert responses.to_numpy().tolist() == [[1, "1", 1], [1, "Two", 0], [2, "1", 0]]
    shown = public_notes(pd.DataFrame(notes)).to_csv().casefold()
    assert "no correct" in shown
    assert "ann" not in shown
    assert "bob" not in shown


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,trial,correct\nann,1,1\nann,3,1\n", "no trial '3'"),
        ("id,trial,correct\nann,1,1\nann,Two,2\n", "correct is '2'"),
        ("id,trial,correct\nann,1,1\n,Two,1\n", "no id"),
        ("trial,correct\n1,1\n", "does not say who"),
    ],
)
def test_faulty_responses_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
