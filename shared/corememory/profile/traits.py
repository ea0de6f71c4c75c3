"""What a Big Five analysis says at a glance."""

from corememory.base.shapes import Shape
from corememory.edits.owner_edits import Analysis

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
HIGH = 0.6


class Trait(Shape):
    name: str
    score: float


def ranked_traits(analysis: Analysis) -> list[Trait]:
    """Highest first. Equal scores keep the order of `TRAITS`."""
    return sorted((Trait(name=name, score=analysis[name]) for name in TRAITS), key=lambda trait: -trait.score)
