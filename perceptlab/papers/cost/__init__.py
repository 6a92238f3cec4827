"""The paper's three experiments on flower patterns."""
