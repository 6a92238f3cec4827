"""How far the results depend on the settings, in plain words."""

from perceptlab.report.findings import Answer, Findings


def variants(found: Findings) -> str:
    summary = found.table("robustness/summary.csv")
    tallies = summary[["holds", "inconclusive", "depends", "fails"]]
    counts = tallies[tallies.sum(axis=1) > 1] > 0  # Only these have two verdicts to compare.
    tried = found.table("robustness/outcomes.csv")["variant"].nunique() - 1
    flipped = (counts["holds"] & counts["fails"]).sum()
    text = (
        f"Over {tried:,} variants of the settings, {(counts.sum(axis=1) == 1).sum()} of "
        f"the {len(counts)} claims that they touch keep their verdict, and {flipped or 'none'} "
        f"{'goes' if flipped < 2 else 'go'} from holding to failing."
    )
    if found.has(place := "robustness/ranking.csv"):
        moved = found.table(place).dropna().query("model == 'ica'")[1:]
        if len(moved):
            least = moved.loc[moved["correlation"].idxmin()]
            text += (
                f" ICA's ranking of your pictures moves most under {least['variant']}, where it "
                f"correlates {least['correlation']:.2f} with the configured one."
            )
    return text


ANSWERS: dict[str, Answer] = {"robustness": variants}
