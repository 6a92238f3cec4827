"""Figure 4's claims, judged over the population's draws on a measure that has no scale."""

import pandas as pd

from perceptlab.evidence import instrument
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import mean
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise.population.view import unit

# Each claim's phase, the place of the snapshot that the last is set against, and its wording.
_CLAIMS = {
    "between": ("objects", -2, "training on {} moves their classes apart"),
    "within": ("objects", -2, "training on {} draws each class together"),
    "faces": ("faces", 0, "training on faces alone already spreads {}"),
}
_NOTES = {
    "within": "With no scale, this and moving apart are one claim: the same ratio, turned over."
}


def analyse(
    networks: pd.DataFrame, category: str, confidence: float, limits: Instrument, data: str
) -> dict[str, pd.DataFrame]:
    stages = ["labels", "phase", "epoch"]
    by_draw = (
        networks.groupby([*stages, "draw"], sort=False)["separation"].mean().unstack(sort=False)
    )
    table = pd.DataFrame(mean(by_draw.to_numpy(), confidence).columns("separation"), by_draw.index)
    card = Scorecard("expertise", data, unit(by_draw.shape[1], networks["own_split"]))

    for name, (phase, early, claim) in _CLAIMS.items():
        own = by_draw.xs(phase, level="phase")
        own = -1 / own if name == "within" else own
        first, last = own.loc["real"].index[[early, -1]]
        real, control = (
            (own.loc[k, last] - own.loc[k, first]).to_numpy() for k in ("real", "shuffled")
        )
        end = networks.query("labels == 'real' and phase == @phase and epoch == @last")
        baselines = end["chance"].mean(), end["nearest_mean"].mean()
        beaten = mean(real - control, confidence).low > 0
        ratio = (
            "fall in within- over between-class"
            if name == "within"
            else "growth in between- over within-class"
        )
        card.add(
            f"representation_{name}",
            f"Fig. 4: {claim.format(category)}",
            f"{ratio} distance of held-out images, epoch {first} to {last}",
            mean(real, confidence),
            "spreads" if name == "faces" else "grows" if name == "between" else "shrinks",
            note=" ".join(
                [
                    "With shuffled labels: {:.2f} ({:.2f} to {:.2f}).".format(
                        *mean(control, confidence)
                    ),
                    _NOTES.get(name, ""),
                ]
            ),
            primary=name != "within",
            fault=instrument.floor(
                f"{phase[:-1].capitalize()} scores", end["accuracy"], limits, *baselines
            ),
            doubt=""
            if beaten
            else "The change is not shown to be larger than with shuffled labels.",
        )
    return {"separation": table.reset_index(), "claims": card.table()}
