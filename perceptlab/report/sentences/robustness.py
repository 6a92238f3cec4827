"""How far the results depend on the settings, in plain words."""

from perceptlab.plots.names import term
from perceptlab.report.findings import Findings, Sentence

_RANKING = "robustness/ranking.csv"


def variants(findings: Findings) -> str:
    return f"{_verdict_changes(findings)} {_ranking_changes(findings)}".rstrip()


def _verdict_changes(findings: Findings) -> str:
    summary = findings.table("robustness/summary.csv")
    tallies = summary[["holds", "inconclusive", "depends", "fails"]]
    touched = tallies[tallies.sum(axis=1) > 1]  # Only these have two verdicts to compare.
    was_reached = touched > 0
    stable = (was_reached.sum(axis=1) == 1).sum()
    flipped = (was_reached["holds"] & was_reached["fails"]).sum()
    # One of the variants in the table is the main config.
    variant_count = findings.table("robustness/outcomes.csv")["variant"].nunique() - 1
    verb = "goes" if flipped < 2 else "go"
    return (
        f"Over {variant_count:,} variants of the settings, {stable} of the {len(touched)} claims "
        f"that they touch keep their verdict, and {flipped or 'none'} {verb} from holding to "
        "failing."
    )


def _ranking_changes(findings: Findings) -> str:
    """Which variant reorders the user's pictures most, or nothing if none was compared."""
    if not findings.has(_RANKING):
        return ""
    rankings = findings.table(_RANKING).dropna().query("model == 'ica'")
    varied = rankings[1:]  # The first row is the main config's.
    if varied.empty:
        return ""
    furthest = varied.loc[varied["correlation"].idxmin()]
    return (
        f"ICA's ranking of your pictures moves most under {term(furthest['variant'])}, where it "
        f"correlates {furthest['correlation']:.2f} with the configured one."
    )


# By the experiment's folder in results/.
SENTENCES: dict[str, Sentence] = {"robustness": variants}
