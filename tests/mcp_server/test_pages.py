import pytest

from corememory.base.errors import Conflict, InvalidInput, NotFound

PAGE = """---
title: Garden plan
type: semantic
tags: [garden, spring]
importance: 0.8
valid_until: 2031-05-01
x_colour: {leaf: green}
updated: 1999-01-01T00:00:00Z
---

Plant beans.
"""


@pytest.mark.parametrize("text", [PAGE, "\ufeff" + PAGE.replace("\n", "\r\n")])
def test_front_matter_maps_to_a_memorys_fields_and_back(world, text):
    claude = world.user(client="Claude")
    written = claude.memory_write(path="projects/garden", body=text)
    memory = claude.get_memory(path="projects/garden").memory
    assert (memory.title, memory.tags, memory.weight) == ("Garden plan", ["garden", "spring"], 0.8)
    page = claude.memory_read(id=written.id)
    assert page.body.strip() == "Plant beans."
    kept = {"type": "semantic", "valid_until": "2031-05-01", "x_colour": {"leaf": "green"}}
    assert kept.items() <= page.frontmatter.items()
    assert page.frontmatter["updated"] == written.wire()["updated"]
    again = claude.memory_write(path=page.path, body=page.body, frontmatter=page.frontmatter)
    assert (again.id, again.created, again.updated) == (written.id, False, written.updated)


def test_a_write_is_refused_if_the_page_changed_since_it_was_read(world):
    user = world.user()
    seen = user.memory_write(path="todo", body="One").wire()["updated"]
    user.memory_write(path="todo", body="Two", expected_updated=seen)
    with pytest.raises(Conflict):
        user.memory_write(path="todo", body="Three", expected_updated=seen)
    assert user.memory_read(path="todo").body == "Two"


def test_listing_goes_by_prefix_and_type_and_leaves_out_hidden_pages(world):
    owner, claude = world.user(), world.user(client="Claude")
    for path in ("a/one", "a/other", "a/b/two", "ab", "style/mail"):
        owner.memory_write(
            path=path, body="Text", frontmatter={"type": "procedural" if path == "ab" else "note"}
        )
    owner.create_memory(content="No path")

    def paths(user, **arguments):
        return sorted(page.path for page in user.memory_list(**arguments).pages)

    assert paths(claude) == paths(claude, prefix="a") == ["a/b/two", "a/one", "a/other", "ab"]
    assert paths(claude, prefix="a/o") == ["a/one", "a/other"]
    assert paths(claude, type="procedural") == ["ab"]
    assert (paths(claude, prefix="style/"), paths(owner, prefix="style/")) == ([], ["style/mail"])
    first = claude.memory_list(prefix="a/", limit=2)
    assert len(first.pages) == 2 and len(paths(claude, prefix="a/", cursor=first.next_cursor)) == 1


def test_a_rewrite_keeps_a_page_sensitive(sqlite_world):
    claude = sqlite_world.user(client="Claude")
    claude.memory_write(path="health", body="---\nsensitivity: sensitive\n---\nAsthma")
    assert claude.memory_write(path="health", body="Mild asthma").sensitivity == "sensitive"
    with pytest.raises(NotFound):
        claude.memory_read(path="health")
    with pytest.raises(Conflict):
        sqlite_world.user(client="Other").memory_write(path="health", body="Fine")


def test_text_between_two_rules_is_no_front_matter(sqlite_world):
    body = "---\nA line of verse\n---\nAnother"
    sqlite_world.user().memory_write(path="poem", body=body, frontmatter={"title": "Poem"})
    assert sqlite_world.user().memory_read(path="poem").body == body


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"body": PAGE, "frontmatter": {"title": "Twice"}}, "give it once"),
        ({"body": "---\ntitle: Only\n---\n"}, "some text"),
        ({"body": "---\ntitle: ok\ntags: [a\n---\nText"}, "not valid YAML at line 4"),
        ({"body": "---\nx_a: &a [1]\nx_b: *a\n---\nText"}, "aliases"),
        ({"body": "---\nx_a: " + "[" * 20 + "\n---\nText"}, "nested"),
        ({"body": "---\nx_a: !!binary aGk=\n---\nText"}, "not JSON"),
        ({"body": "---\nx_a: !!bool maybe\n---\nText"}, "not valid YAML"),
        ({"body": '---\ntitle: "\\U99999999"\n---\nText'}, "not valid YAML"),
        ({"body": "---\nsensitivty: sensitive\n---\nText"}, "sensitivty"),
        ({"body": "Text", "frontmatter": {"importance": 3}}, "frontmatter.importance"),
        ({"body": "Text", "path": "../up"}, "path"),
    ],
)
def test_a_faulty_page_is_refused_with_its_cause(sqlite_world, arguments, cause):
    with pytest.raises(InvalidInput, match=cause):
        sqlite_world.user().memory_write(**{"path": "page"} | arguments)
    assert sqlite_world.user().memory_list().pages == []
