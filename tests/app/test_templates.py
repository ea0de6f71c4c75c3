"""Templates that the app gives to every user."""

import pytest

from corememory.app_file import read_app_file
from corememory.base.errors import InvalidInput
from tests.support.fakes import WordEmbedder

YAML = """\
templates:
  - template_name: Shoe log
    fields: [{name: shoe, required: true}]
    trigger_keywords: [resoled]
    sample_notes: [cobbler mended worn heels]
  - {id: chore, template_name: Chore, composed_from: [task]}
"""


@pytest.fixture
def define(world, tmp_path):
    def define(text):
        (tmp_path / "app.yaml").write_text(text)
        world.services.app = read_app_file(tmp_path / "app.yaml")

    define(YAML)
    return define


def test_every_user_has_them_in_every_space(world, define):
    world.services.embedder = WordEmbedder(size=64)
    world.user("bob").save_template(template_name="Own", fields=[{"name": "what"}])
    for user in (world.user(), world.user("bob"), world.inside("coach").user(client="Coach")):
        assert [each.id for each in user.list_templates().templates if each.from_app] == ["shoe_log", "chore"]
        for note in ("Had the boots resoled", "cobbler mended worn heels"):
            assert user.suggest_templates(content=note).suggestions[0].template_id == "shoe_log"
        assert (
            "Vomero" in user.create_memory(template_id="shoe_log", content={"shoe": "Vomero"}).memory.content
        )
    assert "task_description" in [
        field.name for field in world.user().get_template(id="chore").template.fields
    ]


def test_a_user_may_copy_one_and_keeps_the_copy_and_the_notes_when_it_goes(world, define):
    ada = world.user()
    note = ada.create_memory(template_id="shoe_log", content={"shoe": "Vomero"}).memory
    for refused, cause in (
        (lambda: ada.delete_template(id="shoe_log"), "is the app's"),
        (lambda: ada.save_template(id="shoe_log", template_name="Mine"), "is the app's"),
        (lambda: ada.save_template(template_name="Mine", composed_from=["shoe_log"]), "use `copy_from`"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            refused()
    ada.save_template(id="mine", copy_from="shoe_log")
    define("")
    assert [each.id for each in ada.list_templates(builtin=False).templates] == ["mine"]
    assert "Pegasus" in ada.update_memory(id=note.id, patch={"content": {"shoe": "Pegasus"}}).memory.content
