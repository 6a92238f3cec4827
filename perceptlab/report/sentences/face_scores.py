"""Whether the participants' networks give back their face scores, in plain words."""

import pandas as pd

from perceptlab.report.findings import Findings
from perceptlab.report.wording import format_interval


def face_scores(findings: Findings) -> str:
    table = findings.table("expertise/fit/faces/by_cfmt.csv").set_index("score")
    faces = table.loc["faces"]
    objects = table.loc["objects"]
    if pd.isna(faces["r"]):
        return f"The networks' face scores cannot be set against the CFMT: {faces['reason']}."
    r = format_interval(faces["r"], faces["r_low"], faces["r_high"])
    text = (
        f"The networks' face scores correlate {r} with the CFMT that made them. From the lowest "
        f"quarter of your participants to the highest, the CFMT goes from "
        f"{faces['lowest_cfmt']:.2f} to {faces['highest_cfmt']:.2f}, the networks' face scores "
        f"from {_rise(faces)}, and their object scores from {_rise(objects)}."
    )
    if table.loc["objects_less_faces", "r_low"] > 0:
        text += " So in these networks, a low CFMT shows more in objects than in faces."
    return text


def _rise(score: pd.Series) -> str:
    return f"{score['at_lowest']:.2f} to {score['at_highest']:.2f}"
