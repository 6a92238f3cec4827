"""The section `evidence`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import Float, Repeats, Section, Share, UpToOne


class Instrument(Section):
    """The limits beyond which scores could show no effect."""

    check: bool
    ceiling: UpToOne
    floor: Share
    learnt: Share


class Evidence(Section):
    confidence: Annotated[Float, Field(ge=0.5, lt=1)]
    r2_margin: Share
    psnr_margin: Annotated[Float, Field(ge=0)]
    resamples: Annotated[Repeats, Field(ge=100)]
    instrument: Instrument
