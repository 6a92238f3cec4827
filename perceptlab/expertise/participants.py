"""Read the user's table of participants."""

from pathlib import Path

from perceptlab.expertise.settings import Scales
from perceptlab.expertise.subjects import Participant
from perceptlab.tables.reader import Row, Table

_SUMMARIES = ("total", "sum", "mean", "average", "median", "stdev")


def read_participants(
    path: Path, scales: Scales, experience_range: list[float]
) -> list[Participant]:
    """Each person's id, experience, and cfmt (and vet, if the table has it) as a proportion."""
    table = Table(path, ["id", "cfmt", "experience"])
    low, high = experience_range
    people = []
    first_seen: dict[str, int] = {}
    for row in table:
        if (name := row.text("id")).casefold().rstrip(":") in _SUMMARIES:
            raise row.fault(f"'{name}' looks like a summary and not a person. Remove the row.")
        experience = row.number("experience")
        if (line := first_seen.setdefault(name.casefold(), row.line)) != row.line:
            raise row.fault(f"the id '{name}' is also in row {line}. Give each person their own.")
        if not low <= experience <= high:
            raise row.fault(
                f"experience is {experience:g}, outside {low:g} to {high:g}. Correct it, or "
                "state your scale in expertise.mapping.experience_range."
            )
        cfmt = _proportion(row, "cfmt", scales.cfmt_out_of)
        vet = _proportion(row, "vet", scales.vet_out_of) if "vet" in table.columns else None
        people.append(Participant(id=name, cfmt=cfmt, experience=experience, vet=vet))
    return people


def _proportion(row: Row, test: str, out_of: float | None) -> float:
    text, key = row.text(test), f"expertise.scales.{test}_out_of"
    if text.endswith("%"):
        value, out_of = row.parse(text[:-1].strip(), test), 100
    else:
        value = row.number(test)
    if out_of is None and value > 1:
        raise row.fault(
            f"{test} is {text}, which could be a percentage or a count of trials. Set {key} to "
            "100 for percentages, or to the number of trials (72 in the CFMT)."
        )
    if out_of and out_of > 1 and 0 < value < 1:
        raise row.fault(f"{test} is {text}, a proportion, but {key} is {out_of:g}. Use one scale.")
    if not 0 <= value <= (out_of or 1):
        raise row.fault(f"{test} is {text}, outside 0 to {out_of or 1:g}. Correct it, or {key}.")
    return round(value / (out_of or 1), 12)
