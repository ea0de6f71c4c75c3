"""Listing, deletion, export, erasure, the sweep and the budget cover every space."""

import zipfile

import pytest

from corememory.access.caller import Call
from corememory.base.errors import Conflict, InvalidInput, NotFound
from corememory.ports.store import StaleWrite, put
from corememory.transfer import erase
from corememory.transfer.exporting.writing import write_export
from corememory.transfer.importing.files import import_paths
from corememory.upkeep.events import on_write
from corememory.upkeep.fold.run import fold
from corememory.upkeep.sweep import sweep, visit
from tests.support.phrase_model import PhraseModel

CITIES = {"default": "Porto", "coach": "Zanzibar", "tutor": "Tartu"}


def furnish(world):
    for name, city in CITIES.items():
        owner = world.inside(name).user()
        owner.create_memory(id="home", content=f"I live in {city}.")
        owner.profile_update(patch={"preferred_name": f"Ada of {city}"})
    world.settle()


def names(world, uid="ada"):
    return [space.name for space in world.user(uid).list_spaces().spaces]


def test_spaces_are_listed_page_by_page(world):
    furnish(world)
    found, cursor = [], None
    for _ in CITIES:
        page = world.user().list_spaces(limit=1, cursor=cursor)
        found, cursor = [*found, page.spaces[0].name], page.next_cursor
    assert (found, cursor) == (list(CITIES), None)


def test_deleting_a_space_leaves_nothing_of_it_and_its_client_starts_again(world):
    furnish(world)
    coach, kept = world.inside("coach"), world.inside("tutor").documents()
    token = coach.token(client="Coach")
    assert world.user().delete_space(space="coach").wire() == {"space": "coach", "deleted": 1, "done": True}
    # What was under way arrives late.
    on_write(coach.space(), "memory", "home")
    visit(coach.space())
    world.deliver(within=600)
    assert coach.documents() == {} and names(world) == ["default", "tutor"]
    assert b"Zanzibar" not in world.file_bytes()
    assert world.inside("tutor").documents()["memories/home"] == kept["memories/home"]

    assert world.post("create_memory", {"content": "I love jazz."}, token).status_code == 200
    assert coach.user().get_profile().statistics.total_memories == 1


def test_the_default_space_and_one_that_holds_nothing_are_not_deleted(world):
    furnish(world)
    with pytest.raises(InvalidInput, match="erase_account"):
        world.user().delete_space(space="default")
    with pytest.raises(NotFound, match="list_spaces"):
        world.user().delete_space(space="caoch")
    assert names(world) == list(CITIES)


def test_a_large_space_takes_no_write_until_tasks_have_deleted_it(world, monkeypatch):
    furnish(world)
    monkeypatch.setattr(erase, "SPACE_SECONDS", 0)
    monkeypatch.setattr(erase, "_BATCH", 2)
    assert not world.user().delete_space(space="coach").done
    with pytest.raises(Conflict, match="being deleted"):
        world.user().create_memory(content="Lost", space="coach")
    assert "Zanzibar" not in world.user().get_profile(space="coach").model_dump_json()
    world.queue.tasks.clear()
    sweep(world.services)
    world.deliver()
    assert world.inside("coach").documents() == {}


@pytest.mark.parametrize("is_first", [True, False])
def test_a_fold_that_is_under_way_does_not_land_in_a_space_that_is_being_deleted(
    world, monkeypatch, is_first
):
    coach = world.inside("coach")
    if not is_first:
        furnish(world)
    world.services.embedder = None
    coach.user().create_memory(content="I work at Zanzibar Mills.")
    monkeypatch.setattr(erase, "_continue_deletion", lambda *_: False)
    with pytest.raises(StaleWrite):
        fold(coach.space(), on_text=lambda _: erase.delete_space(coach.space()))


def test_erasure_takes_every_space_and_keeps_apps_out_of_them(world):
    furnish(world)
    world.user().erase_account(confirm="ada")
    late = world.inside("late").space()
    late.commit(put(late.path("memories", "m"), {"content": "I live in Zanzibar."}))
    on_write(late, "memory", "m")
    world.deliver()
    assert [each.name for each in world.space().all_spaces()] == ["default"]
    assert list(world.documents()) == ["system/erased"] and b"Zanzibar" not in world.file_bytes()


def test_an_export_restores_every_space(world, tmp_path):
    furnish(world)
    with (tmp_path / "ada.zip").open("wb") as target:
        assert write_export(world.space(), target).counts["memories"] == 3
    assert import_paths(Call(world.space("bob")), [tmp_path / "ada.zip"], dry_run=True).created == 3
    assert names(world, "bob") == ["default"]
    for created in (3, 0):
        report = import_paths(Call(world.space("bob")), [tmp_path / "ada.zip"])
        assert (report.created, report.refused) == (created, 0)
    for name, city in CITIES.items():
        profile = world.user("bob").profile_get(space=name).profile
        assert (profile.location.city, profile.preferred_name) == (city, f"Ada of {city}")

    with zipfile.ZipFile(tmp_path / "ada.zip") as zipped:
        zipped.extractall(tmp_path / "cut")
    (tmp_path / "cut/spaces/tutor/memories.jsonl").unlink()
    report = import_paths(Call(world.space("cy")), [tmp_path / "cut"])
    assert report.created == 0 and "spaces/tutor/memories.jsonl is missing" in report.model_dump_json()


def test_the_sweep_finds_lost_events_and_expired_memories_in_a_space(world):
    lost, expiring = world.inside("lost"), world.inside("expiring")
    lost.space().commit(put(lost.space().path("memories", "m"), {"content": "I live in Porto."}))
    expiring.user().create_memory(content="I live in Zanzibar.", expires="2200-01-01T00:00:00Z")
    world.queue.tasks.clear()
    for seconds in (0, 200 * 366 * 86400):
        world.clock.advance(seconds)
        sweep(world.services)
        world.deliver()
    assert lost.documents()["system/core"]["core"]["location"] == {"city": "Porto"}
    assert "Zanzibar" not in str(expiring.documents())


def test_all_spaces_draw_on_one_budget(world):
    world.services.model = PhraseModel()
    world.user().create_memory(content="Plain words", space="coach")
    world.settle()
    spent = world.user().get_status().usage.tokens_today
    assert spent == world.user().get_status(space="coach").usage.tokens_today > 0
    world.configure(user_daily_tokens=spent + 1)
    world.user().create_memory(content="More words", space="tutor")
    world.settle()
    assert "this user's daily model budget" in world.user().get_status(space="tutor").jobs[0].waiting_for


def test_turning_inference_off_holds_in_every_space_and_in_those_to_come(world):
    furnish(world)
    world.services.model = PhraseModel()
    world.inside("coach").user().set_preferences(patch={"core_memory": {"enable_profile_inference": False}})
    new = world.inside("new")
    assert not new.user().get_preferences().preferences.core_memory.enable_profile_inference
    new.space().commit(put(new.space().path("memories", "m"), {"content": "I live in Ghent."}))
    on_write(new.space(), "memory", "m")
    world.settle()
    spaces = [*CITIES, "new"]
    assert [world.user().list_facts(space=name).facts for name in spaces] == [[]] * 4
    assert world.services.model.prompts == []
    world.user().set_preferences(patch={"core_memory": None})
    assert all(world.user().list_facts(space=name).facts for name in spaces)
