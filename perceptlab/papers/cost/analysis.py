"""One experiment's tables: its scores, its conditions' means, and the contrasts between those."""

from itertools import product

import pandas as pd

from perceptlab.evidence import estimates
from perceptlab.models.cost.scores import per_image
from perceptlab.models.cost.settings import CONFIGURED
from perceptlab.papers.cost import contrasts, designs
from perceptlab.papers.cost.contrasts import SamplesByModel


def analyse(scores: pd.DataFrame, experiment: str, confidence: float) -> dict[str, pd.DataFrame]:
    """The experiment's tables under the configured reading."""
    configured = scores[scores["reading"] == CONFIGURED].drop(columns="reading")
    configured = contrasts.with_conditions(configured)
    patterns = per_image(configured, "condition")
    samples = contrasts.samples_by_model(patterns)
    return {
        "scores": configured,
        "patterns": patterns.assign(experiment=experiment),
        "conditions": _condition_table(samples, experiment, confidence),
        "contrasts": _contrast_table(samples, experiment, confidence),
    }


def _condition_table(samples: SamplesByModel, experiment: str, confidence: float) -> pd.DataFrame:
    rows = []
    for model, model_samples in samples.items():
        for first, second in product(*designs.FACTORS[experiment]):
            condition = f"{first}_{second}"
            psnr = model_samples[condition]
            rows.append(
                {
                    "model": model,
                    "condition": condition,
                    "factor_1": first,
                    "factor_2": second,
                    "patterns": len(psnr),
                    **estimates.mean(psnr, confidence).columns("psnr"),
                }
            )
    return pd.DataFrame(rows)


def _contrast_table(samples: SamplesByModel, experiment: str, confidence: float) -> pd.DataFrame:
    interaction_name = contrasts.interaction_name(experiment)
    rows = []
    for model, model_samples in samples.items():
        differences = {
            contrast.name: contrasts.difference(model_samples, contrast, confidence)
            for contrast in designs.CONTRASTS[experiment]
        }
        differences[interaction_name] = contrasts.interaction(model_samples, experiment, confidence)
        for name, difference in differences.items():
            rows.append({"model": model, "contrast": name, **difference.columns("difference")})
    return pd.DataFrame(rows)
