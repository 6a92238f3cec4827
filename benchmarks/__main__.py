"""Time perceptlab and its peers side by side, check that they agree, and print the ratios."""

import argparse
import os
import tempfile
from pathlib import Path

_PARTS = "stages", "workflow", "scaling", "rest"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parts, cores = parser.parse_args().only, os.sched_getaffinity(0)

    # Every stage gets one core. This has to come before the libraries start their threads.
    os.sched_setaffinity(0, [min(cores)])
    from benchmarks import cost, gabor, kept, rest, training, workflow

    print("| work | perceptlab | peer | peer's rate | ratio |\n|---|---|---|---|---|")
    for stage in (training, gabor, cost, kept) if "stages" in parts else ():
        stage.run()
    os.sched_setaffinity(0, cores)

    print("\n| run | result |\n|---|---|")
    with tempfile.TemporaryDirectory() as parent:
        if "workflow" in parts:
            workflow.default_run(Path(parent))
        if "scaling" in parts:
            workflow.scaling(Path(parent))
        if "rest" in parts:
            rest.run(Path(parent))


main()
