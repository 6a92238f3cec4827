"""Choices against PSNR differences."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.report import style
from perceptlab.report.style import MODEL_NAMES


def draw(pairs: pd.DataFrame, prediction: pd.DataFrame) -> dict[str, Figure]:
    figure, panels = style.panels(len(prediction), 4, 2.6, sharey=True)
    trials = pairs["chose_a"] + pairs["chose_b"]
    for number, (axes, fit) in enumerate(zip(panels, prediction.itertuples(), strict=True)):
        gap, colour = pairs[f"{fit.model}_difference"], style.COLOURS[number]
        x = np.linspace(-1.1, 1.1) * gap.abs().max()
        low, middle, high = (
            (1 + np.tanh(slope * x / 2)) / 2 for slope in (fit.slope_low, fit.slope, fit.slope_high)
        )
        axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        sns.lineplot(x=x, y=middle, color=colour, estimator=None, ax=axes)
        dots = {"sizes": (4, 30), "size_norm": (0, trials.max()), "alpha": 0.6, "linewidth": 0}
        sns.scatterplot(
            x=gap,
            y=pairs["chose_a"] / trials,
            size=trials,
            color="black",
            legend=False,
            ax=axes,
            **dots,
        )
        axes.axhline(0.5, color=style.GREY, linewidth=0.6)
        reach = "" if np.isnan(fit.share_low) else f" ({fit.share_low:.2f} to {fit.share_high:.2f})"
        axes.set_title(f"{MODEL_NAMES[fit.model]}\ncheaper: {fit.share:.2f}{reach}", size="small")
        axes.set(xlabel="PSNR of a less b (dB)", ylim=(-0.03, 1.03))
    panels[0].set_ylabel("Share that chose a")
    return {"choices": figure}
