"""Time perceptlab and its peers side by side, check that they agree, and print the ratios."""

import argparse
import os
import tempfile
from pathlib import Path

_PARTS = ("stages", "rest", "workflow", "heavy", "scaling")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parts = parser.parse_args().only

    # Every stage gets one core. This has to come before the libraries start their threads.
    all_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(all_cores)])
    from benchmarks import rest, scaling, workflow

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        print("| work | perceptlab | peer | peer's rate | ratio |\n|---|---|---|---|---|")
        if "stages" in parts:
            from benchmarks import cost, gabor, kept, training

            for stage in (training, gabor, cost, kept):
                stage.run()
        if "rest" in parts:
            rest.race_pretrained(folder)

        print("\n| run | result |\n|---|---|")
        if "rest" in parts:
            rest.run(folder)
        os.sched_setaffinity(0, all_cores)
        if "workflow" in parts or "heavy" in parts:
            workflow.run(folder, heavy="heavy" in parts)
        if "scaling" in parts:
            scaling.run(folder)


main()
