"""A memory as a list of things to be deleted shows it."""

from corememory.base.shapes import Shape


class Preview(Shape):
    id: str
    excerpt: str
