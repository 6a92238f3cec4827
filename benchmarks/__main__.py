"""Time perceptlab and its peers side by side, check that they agree, and print the ratios."""

import argparse
import os
import tempfile
from pathlib import Path

_PARTS = "stages", "rest", "workflow", "heavy", "scaling"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parts, cores = parser.parse_args().only, os.sched_getaffinity(0)

    # Every stage gets one core. This has to come before the libraries start their threads.
    os.sched_setaffinity(0, [min(cores)])
    from benchmarks import rest, scaling, workflow

    with tempfile.TemporaryDirectory() as folder:
        print("| work | perceptlab | peer | peer's rate | ratio |\n|---|---|---|---|---|")
        if "stages" in parts:
            from benchmarks import cost, gabor, kept, training

            for stage in (training, gabor, cost, kept):
                stage.run()
        if "rest" in parts:
            rest.pretrained(Path(folder))
        print("\n| run | result |\n|---|---|")
        if "rest" in parts:
            rest.run(Path(folder))
        os.sched_setaffinity(0, cores)
        if {"workflow", "heavy"} & {*parts}:
            workflow.run(Path(folder), heavy="heavy" in parts)
        if "scaling" in parts:
            scaling.run(Path(folder))


main()
