"""A memory as a list of things to be deleted shows it."""

from corememory.base.shapes import Shape, omitted_if_none


class Preview(Shape):
    id: str
    excerpt: str
    matched: str | None = omitted_if_none()
    """The words for which it was picked, as it writes them. They may stand in its title or a tag."""
