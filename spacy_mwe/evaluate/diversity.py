"""How varied the MWEs are that a system gets right, as PARSEME 2.0 reports beside F1.

Finding `take place` a hundred times scores as well as finding a hundred different expressions.
These measures, from ecology, tell the two apart. docs/reference.md says which parts of their
definition are ours.
"""

from collections.abc import Collection
from math import log


def diversity(counts: Collection[int]) -> dict[str, float]:
    """The measures for expressions that occur this often each.

    richness   n, the number of expressions
    entropy    Shannon's H = sum(p * ln(1 / p)), where p is an expression's share
    evenness   H / ln(n), from 0 to 1; 0 for fewer than two expressions
    """
    richness, total = len(counts), sum(counts)
    entropy = sum((count / total * log(total / count) for count in counts), 0.0)
    evenness = min(1.0, entropy / log(richness)) if richness > 1 else 0.0
    return {"richness": richness, "evenness": evenness, "entropy": entropy}
