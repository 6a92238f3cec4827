"""The workflow's models for notebooks. docs/api.md introduces them."""

from perceptlab.api.cohorts import train_cohort
from perceptlab.api.images import load_image
from perceptlab.api.networks import SavedNetworks, load_networks
from perceptlab.api.responses import predict_responses
from perceptlab.api.scoring import measure_image, score_image
from perceptlab.api.transformers import BandpassPCA, GaborBank
from perceptlab.base.errors import InputError

__all__ = [
    "BandpassPCA",
    "GaborBank",
    "InputError",
    "SavedNetworks",
    "load_image",
    "load_networks",
    "measure_image",
    "predict_responses",
    "score_image",
    "train_cohort",
]
