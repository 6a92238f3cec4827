"""Whether the networks give back the face scores that they were made from."""

import pandas as pd

from perceptlab.evidence.correlation import correlation, why_no_correlation

_QUARTER = 0.25


def analyse(subjects: pd.DataFrame, confidence: float) -> dict[str, pd.DataFrame]:
    """Each score's mean in the lowest and the highest quarter of the CFMT, and its r with that.

    Where `objects_less_faces` rises with the CFMT, a low CFMT costs more in objects than in faces.
    """
    cfmt = subjects["cfmt"]
    is_lowest = cfmt <= cfmt.quantile(_QUARTER)
    is_highest = cfmt >= cfmt.quantile(1 - _QUARTER)
    scores = {
        "faces": subjects["face_accuracy"],
        "objects": subjects["object_accuracy"],
        "objects_less_faces": subjects["object_accuracy"] - subjects["face_accuracy"],
    }
    rows = []
    for name, values in scores.items():
        r = correlation(cfmt.to_numpy(), values.to_numpy(), confidence)
        reason = why_no_correlation(cfmt.to_numpy(), values.to_numpy())
        rows.append(
            {
                "score": name,
                "n": len(subjects),
                "lowest_cfmt": cfmt[is_lowest].mean(),
                "highest_cfmt": cfmt[is_highest].mean(),
                "at_lowest": values[is_lowest].mean(),
                "at_highest": values[is_highest].mean(),
                **r.columns("r", "r_"),
                "reason": reason,
            }
        )
    return {"by_cfmt": pd.DataFrame(rows)}
