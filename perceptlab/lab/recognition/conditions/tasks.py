"""The two tasks that a condition may take. The tables' column `test` starts with one of them.

Their scores cannot be compared: naming is among all trained classes, and memory among 3 pictures.
"""

NAMING = "naming"
MEMORY = "memory"

# The two baselines that a memory test may have.
AGAINST_UNTRAINED = f"{MEMORY}, against untrained classes"
AGAINST_TRAINED = f"{MEMORY}, against trained classes"


def task_of(test: str) -> str:
    return MEMORY if test.startswith(MEMORY) else NAMING
