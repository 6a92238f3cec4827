"""Figure 4's claims, judged over the population's draws on a measure that has no scale."""

from typing import Literal, NamedTuple

import pandas as pd

from perceptlab.evidence import instrument
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import mean
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise.population.view import interval_unit
from perceptlab.plots.names import UserNames, display_name


class _Claim(NamedTuple):
    """That the separation of the object classes changes during one phase of training."""

    name: str
    wording: str
    published: str
    phase: Literal["faces", "objects"]
    baseline: int  # the place among the phase's snapshots of the one that the last is set against
    inverted: bool = False  # whether it is about within- over between-class distance
    note: str = ""


_CLAIMS = (
    _Claim(
        name="between",
        wording="training on {category} moves their classes apart",
        published="grows",
        phase="objects",
        baseline=-2,
    ),
    _Claim(
        name="within",
        wording="training on {category} draws each class together",
        published="shrinks",
        phase="objects",
        baseline=-2,
        inverted=True,
        note="With no scale, this and moving apart are one claim: the same ratio, turned over.",
    ),
    _Claim(
        name="faces",
        wording="training on faces alone already spreads {category}",
        published="spreads",
        phase="faces",
        baseline=0,
    ),
)
_SCORE_NAMES = {"faces": "Face scores", "objects": "Object scores"}
_NO_BETTER_THAN_CONTROL = "The change is not shown to be larger than with shuffled labels."


def analyse(
    networks: pd.DataFrame,
    category: str,
    confidence: float,
    limits: Instrument,
    data: str,
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """The mean separation at each snapshot, and the claims about its changes."""
    by_snapshot = networks.groupby(["labels", "phase", "epoch", "draw"], sort=False)
    by_draw = by_snapshot["separation"].mean().unstack(sort=False)  # a column for each draw
    separation = mean(by_draw.to_numpy(), confidence)
    table = pd.DataFrame(separation.columns("separation"), by_draw.index)

    card = Scorecard("expertise", data, interval_unit(by_draw.shape[1], networks["own_split"]))
    shown_as = display_name(category, user_names)
    for claim in _CLAIMS:
        _judge(card, claim, by_draw, networks, shown_as, confidence, limits)
    return {"separation": table.reset_index(), "claims": card.table()}


def _judge(
    card: Scorecard,
    claim: _Claim,
    by_draw: pd.DataFrame,
    networks: pd.DataFrame,
    shown_as: str,
    confidence: float,
    limits: Instrument,
) -> None:
    """A claim holds only if its change is also larger than with shuffled labels."""
    ratios = by_draw.xs(claim.phase, level="phase")
    if claim.inverted:
        ratios = -1 / ratios  # Negated, so that a fall counts in the claim's favour.
        measure = "fall in within- over between-class"
    else:
        measure = "growth in between- over within-class"

    epochs = ratios.loc["real"].index
    first = epochs[claim.baseline]
    last = epochs[-1]
    real_changes = (ratios.loc["real", last] - ratios.loc["real", first]).to_numpy()
    control_changes = (ratios.loc["shuffled", last] - ratios.loc["shuffled", first]).to_numpy()
    control = mean(control_changes, confidence)
    beats_control = mean(real_changes - control_changes, confidence).low > 0

    card.add(
        f"representation_{claim.name}",
        f"Fig. 4: {claim.wording.format(category=shown_as)}",
        f"{measure} distance of held-out images, epoch {first} to {last}",
        mean(real_changes, confidence),
        claim.published,
        note=(
            f"With shuffled labels: {control.value:.2f} ({control.low:.2f} to {control.high:.2f}). "
            f"{claim.note}"
        ),
        primary=not claim.inverted,
        fault=_floor_fault(networks, claim.phase, last, limits),
        doubt="" if beats_control else _NO_BETTER_THAN_CONTROL,
    )


def _floor_fault(networks: pd.DataFrame, phase: str, epoch: int, limits: Instrument) -> str:
    """Why the networks have learnt too little by this snapshot, or an empty string."""
    at_snapshot = (networks["phase"] == phase) & (networks["epoch"] == epoch)
    trained = networks[at_snapshot & (networks["labels"] == "real")]
    chance = trained["chance"].mean()
    nearest_mean = trained["nearest_mean"].mean()
    return instrument.floor(_SCORE_NAMES[phase], trained["accuracy"], limits, chance, nearest_mean)
