"""Made-up files in the forms that a lab would bring, for the tutorials."""

from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

from perceptlab.base.streams import stream
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.generated import generate
from perceptlab.papers.cost import designs, stimuli


def expertise(folder: Path) -> None:
    """Two sets of pictures, and 80 people whose scores go together more with experience."""
    for kind in ("faces", "cars"):
        for number, image in enumerate(generate(kind, 0, 96, 10, 16)[0]):
            file = folder / f"generated_{kind}/{kind[:-1]}_{number // 16 + 1}/{number % 16 + 1}.png"
            file.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray((image // 257).astype(np.uint8)).save(file)
    random = stream("example", "people")
    cfmt, experience = random.integers(36, 73, 80), random.integers(1, 10, 80)
    vet = 0.3 + cfmt / 72 * experience / 16 + random.normal(0, 0.05, 80)
    people = {"id": [f"simulated_{n + 1}" for n in range(80)], "cfmt": cfmt}
    people |= {"experience": experience, "vet": vet.clip(0, 1).round(2)}
    pd.DataFrame(people).to_csv(folder / "simulated_people.csv", index=False)


def cost(folder: Path) -> None:
    """24 flowers, and 12 bees that like contrast and care for nothing else."""
    random, contrasts = stream("example", "bees"), {}
    for number, condition in enumerate(designs.conditions("symmetry") * 4, start=1):
        flower = stimuli.draw(resolve().cost.stimuli.symmetry, condition, 200, random)
        flower = Image.blend(flower, Image.new("RGB", flower.size, "grey"), random.uniform(0, 0.7))
        file = folder / f"generated_flowers/{condition.partition('_')[0]}/flower_{number}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        flower.save(file)
        contrasts[file.stem] = np.asarray(flower)[..., 1].std() / 15
    rows = []
    for bee, liking in enumerate(random.normal(1, 0.3, 12), start=1):
        for a, b in (random.choice(list(contrasts), 2, replace=False) for _ in range(40)):
            chosen = a if liking * (contrasts[a] - contrasts[b]) > random.logistic() else b
            rows.append({"bee": f"simulated_{bee}", "image_a": a, "image_b": b, "chosen": chosen})
    pd.DataFrame(rows).to_csv(folder / "simulated_trials.csv", index=False)
