from concurrent.futures import ThreadPoolExecutor

import pytest

from corememory.base.errors import Forbidden, InvalidInput, TooLarge
from corememory.edits.owner_edits import Explicit, change_owner_edits

EDITOR = ["profile.core:read", "profile.core:write", "memory:read", "memory:write"]


def core(user):
    return user.profile_get().wire()["profile"]


def provenance(user):
    return user.get_profile().wire()["host"]["provenance"]


def test_a_new_user_has_an_empty_name_and_every_gap(world):
    reply = world.user().profile_get().wire()
    assert reply["profile"] == {"pcp_version": "0.3", "name": ""}
    assert reply["gaps"] == ["name", "languages", "timezone", "communication", "ai_instructions"]


def test_objects_merge_and_arrays_are_replaced(world):
    ada = world.user()
    ada.profile_update(patch={"work": {"role": "Cooper", "field": "Barrels"}, "interests": ["oak", "ash"]})
    reply = ada.profile_update(
        patch={"work": {"field": None}, "interests": ["elm"], "timezone": "Asia/Tokyo"}
    )
    assert reply.changed == ["/interests", "/timezone", "/work/field"]
    assert "timezone" not in reply.gaps
    assert (core(ada)["work"], core(ada)["interests"]) == ({"role": "Cooper"}, ["elm"])
    assert core(ada)["updated"] == reply.wire()["updated"]
    wider = ada.get_profile().wire()["profile"]
    assert (wider["occupation"], wider["location"]) == ("Cooper", {"timezone": "Asia/Tokyo"})
    assert wider["confidence"]["occupation"] == 1


@pytest.mark.parametrize(
    ("patch", "path"),
    [
        ({"timezone": "Mars/Olympus"}, "timezone"),
        ({"languages": [{"code": "english"}]}, "languages.0.code"),
        ({"languages": [{"code": "xx"}]}, "languages.0.code"),
        ({"languages": [{"code": "en", "level": "good"}]}, "languages.0.level"),
        ({"languages": [{"proficiency": "native"}]}, "languages.0.code"),
        ({"locale": "en_US"}, "locale"),
        ({"locale": "und"}, "locale"),
        ({"location": {"country": "UK"}}, "location.country"),
        ({"location": {"street": None}}, "location.street"),
        ({"location": "Porto"}, "location"),
        ({"communication": {"verbosity": "chatty"}}, "communication.verbosity"),
        ({"interests": [None]}, "interests.0"),
        ({"name": " "}, "name"),
        ({"name": 7}, "name"),
        ({"name": {}}, "name"),
        ({"key_people": []}, "key_people"),
    ],
)
def test_a_bad_patch_is_refused_by_field_and_changes_nothing(sqlite_world, patch, path):
    ada = sqlite_world.user()
    with pytest.raises(InvalidInput) as refusal:
        ada.profile_update(patch={"pronouns": "she/her", **patch})
    assert [violation.path for violation in refusal.value.violations] == [f"patch.{path}"]
    assert "pronouns" not in core(ada)


def test_a_profile_that_was_read_can_be_sent_back(sqlite_world):
    ada = sqlite_world.user()
    ada.profile_update(patch={"name": "Ada", "languages": [{"code": "pt-BR"}], "location": {"country": "br"}})
    before = core(ada)
    reply = ada.profile_update(patch=before)
    assert (reply.changed, reply.skipped) == ([], ["/pcp_version", "/updated"])
    assert core(ada) == before
    assert before["location"] == {"country": "BR"}


def test_a_client_skips_what_the_owner_holds_and_sets_the_rest(world):
    ada, bot = world.user(), world.user(client="Bot", scopes=EDITOR)
    ada.profile_update(patch={"location": {"city": "Ghent"}, "pronouns": None})
    reply = bot.profile_update(patch={"location": {"city": "Lille", "country": "BE"}, "pronouns": "they"})
    assert (reply.changed, reply.skipped) == (["/location/country"], ["/location/city", "/pronouns"])
    actors = {path: origin["actor"] for path, origin in provenance(ada).items()}
    assert actors == {"/location/city": "owner", "/location/country": "client:Bot", "/pronouns": "owner"}
    reply = bot.profile_update(patch={"location": None})
    assert (reply.changed, reply.skipped) == (["/location/country"], ["/location/city"])
    assert core(ada)["location"] == {"city": "Ghent"}
    assert "host" not in bot.get_profile().wire()


def test_the_owners_null_holds_a_field_empty_until_it_is_released(world):
    ada = world.user()
    ada.profile_update(patch={"location": None})
    ada.create_memory(content="I live in Ghent.")
    assert "location" not in core(ada)
    assert ada.release_field(path="/location").released == ["/location/city", "/location/country"]
    assert core(ada)["location"] == {"city": "Ghent"}
    with pytest.raises(InvalidInput, match="/location/city"):
        ada.release_field(path="/city")


def test_an_identical_repeat_leaves_provenance_but_the_owners_takes_hold(sqlite_world):
    ada = sqlite_world.user()
    first, second = (sqlite_world.user(client=name, scopes=EDITOR) for name in ("First", "Second"))
    first.profile_update(patch={"name": "Ada"})
    before = provenance(ada)
    sqlite_world.clock.advance(60)
    assert first.profile_update(patch={"name": "Ada"}).changed == []
    assert second.profile_update(patch={"name": "Ada"}).changed == []
    assert provenance(ada) == before
    ada.profile_update(patch={"name": "Ada"})
    assert second.profile_update(patch={"name": "Ida"}).skipped == ["/name"]


def test_evidence_is_shown_until_its_memory_goes_and_the_value_stays(world):
    ada, bot = world.user(), world.user(client="Bot", scopes=EDITOR)
    id = bot.create_memory(content="The zugzwang meeting is at nine, Lisbon time.").memory.id
    evidence = {"memory_id": id, "quote": "zugzwang meeting is at nine"}
    bot.profile_update(
        patch={"timezone": "Europe/Lisbon", "name": "Ada"}, evidence=[evidence | {"path": "/timezone"}]
    )
    assert (provenance(ada)["/timezone"]["evidence"], provenance(ada)["/name"]["evidence"]) == (
        [evidence],
        [],
    )
    ada.delete_memory(id=id)
    assert provenance(ada)["/timezone"]["evidence"] == []
    assert core(ada)["timezone"] == "Europe/Lisbon"
    assert "zugzwang" not in str(world.documents("ada"))


def test_evidence_must_be_real_and_tells_a_client_nothing_of_a_hidden_memory(sqlite_world):
    ada, bot = sqlite_world.user(), sqlite_world.user(client="Bot", scopes=EDITOR)
    ada.create_memory(id="open", content="Blue door")
    ada.create_memory(id="secret", content="Red door", sensitivity="sensitive")

    def refusal(id, quote):
        with pytest.raises(InvalidInput) as caught:
            bot.profile_update(patch={"name": "Ada"}, evidence=[{"memory_id": id, "quote": quote}])
        return caught.value.message

    assert refusal("open", "Red").startswith("evidence.0.quote")
    assert refusal("secret", "Red") == refusal("secret", "Blue") == refusal("missing", "Red")


def test_writers_at_once_are_all_saved(world):
    fields = ["name", "preferred_name", "pronouns", "ai_instructions"]
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda f: world.user(client=f, scopes=EDITOR).profile_update(patch={f: f.upper()}), fields
            )
        )
    saved = core(world.user())
    assert [saved[field] for field in fields] == [field.upper() for field in fields]


def test_when_the_profile_is_full_the_writer_who_does_not_fit_is_told(world):
    ada = world.user()
    ada.profile_update(patch={"ai_instructions": "x" * 10_000, "work": {"context": "y" * 1900}})
    patches = {
        "/communication/formatting": {"communication": {"formatting": "Give me distances in kilometres"}},
        "/preferred_name": {"preferred_name": "Address me as Dr Voss"},
    }

    def write(path):
        try:
            return world.user(client=path, scopes=EDITOR).profile_update(patch=patches[path]).changed
        except TooLarge as error:
            assert path in error.message
            return []

    with ThreadPoolExecutor(2) as pool:
        saved = [path for changed in pool.map(write, patches) for path in changed]
    assert len(saved) == 1
    assert set(provenance(ada)) == {"/ai_instructions", "/work/context", *saved}
    assert ada.profile_update(patch={"ai_instructions": "Less."}).changed == ["/ai_instructions"]


def test_the_namespace_overview_is_the_owners_and_stays_out_of_core(world):
    ada = world.user()
    patch = {
        "skills": ["welding"],
        "key_people": [{"name": "Ottilie", "relationship": "cousin"}],
        "important_dates": [{"date": "--02-29", "description": "Ottilie's birthday", "type": "birthday"}],
        "personality": {"traits": ["patient"]},
    }
    ada.profile_update(namespace="overview", patch=patch)
    profile = ada.get_profile().wire()
    assert profile["profile"] == patch | {"confidence": dict.fromkeys(patch, 1)}
    assert profile["core"] == {"pcp_version": "0.3", "name": ""}
    assert ada.profile_get(namespaces=["overview"]).extensions == {"overview": patch}
    with pytest.raises(InvalidInput, match="important_dates.0.date"):
        ada.profile_update(
            namespace="overview", patch={"important_dates": [{"date": "2023-02-29", "description": "x"}]}
        )
    with pytest.raises(Forbidden):
        world.user(client="Bot", scopes=["profile.overview:write"]).profile_update(
            namespace="overview", patch=patch
        )


def test_an_extension_needs_its_own_scopes_and_never_reaches_the_core_memory(world):
    ada, bot = world.user(), world.user(client="Bot", scopes=EDITOR)
    nurse = world.user(client="Nurse", scopes=["profile.health:write"])
    reader = world.user(client="Reader", scopes=["profile.core:read", "profile.health:read"])
    health = {"allergies": [{"substance": "latex", "severity": "severe"}]}
    assert nurse.profile_update(namespace="pcp.health", patch=health).gaps == []
    assert reader.profile_get().extensions == ada.profile_get().extensions == {"pcp.health": health}
    assert bot.profile_get().extensions == {}
    assert "latex" not in str(ada.get_profile().wire())
    for refused in (
        lambda: bot.profile_get(namespaces=["pcp.health"]),
        lambda: bot.profile_update(namespace="pcp.health", patch=health),
        lambda: nurse.profile_update(patch={"name": "Ada"}),
    ):
        with pytest.raises(Forbidden):
            refused()
    with pytest.raises(InvalidInput, match="reserved"):
        ada.profile_update(namespace="pcp.finance", patch={"bank": "x"})


def test_a_third_partys_namespace_takes_any_keys_and_the_owner_still_wins(world):
    name = "org.example.pets"
    ada, app = world.user(), world.user(client="App", scopes=[f"profile.{name}:write"])
    awkward = {"a/b": {"~": 1, "__x__": [[1], {"__y__": {"": 2}}]}, "": True}
    assert app.profile_update(namespace=name, patch=awkward).changed == ["/", "/a~1b/__x__", "/a~1b/~0"]
    assert ada.profile_get().extensions == {name: awkward}
    ada.profile_update(namespace=name, patch={"a/b": {"~": 2}, "vet": None})
    assert app.profile_update(namespace=name, patch={"a/b": 5, "vet": {"name": "x"}}).skipped == [
        "/a~1b/~0",
        "/vet",
    ]
    app.profile_update(namespace=name, patch={"a/b": None, "": 1})
    assert ada.profile_get().extensions == {name: {"": 1, "a/b": {"~": 2}}}


def test_a_namespace_takes_only_so_many_fields(sqlite_world):
    for size in (201, 5000):
        with pytest.raises(TooLarge, match="200 fields"):
            sqlite_world.user().profile_update(
                namespace="org.example", patch=dict.fromkeys(map(str, range(size)), 1)
            )
    assert sqlite_world.user().profile_get().extensions == {}


def test_an_ill_formed_stored_value_is_left_out_and_blocks_nothing(sqlite_world):
    bad = Explicit(namespace="core", path="/languages", value=[{"tag": 1}], actor="owner", at="2025-01-01")
    change_owner_edits(sqlite_world.space(), lambda host: host.explicit.append(bad))
    sqlite_world.user().create_memory(content="I speak Dutch.")
    assert core(sqlite_world.user())["languages"] == [{"code": "nl"}]


def test_clearing_empties_the_profile_and_later_memories_fill_it_again(world):
    ada = world.user()
    ada.create_memory(content="I live in Ghent.", created_at="2020-01-01")
    ada.profile_update(patch={"name": "Ada"})
    ada.profile_update(namespace="health", patch={"blood_type": "O+"})
    traits = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
    ada.save_user_analysis(summary="Calm.", **dict.fromkeys(traits, 0.5))
    ada.clear_profile()
    profile = ada.get_profile().wire()
    assert (profile["profile"], profile["host"]["provenance"]) == ({"confidence": {}}, {})
    assert (profile["essence"]["core_interests"], profile["statistics"]["total_memories"]) == ([], 1)
    assert (ada.profile_get().extensions, ada.get_user_analysis().history) == ({}, [])
    world.clock.advance(60)
    ada.create_memory(content="My name is Ida.")
    assert (core(ada)["name"], "location" in core(ada)) == ("Ida", False)
    ada.release_field(path="/cleared")
    assert core(ada)["location"] == {"city": "Ghent"}


def test_a_stored_namespace_that_this_release_does_not_know_hides_no_other(sqlite_world):
    ada = sqlite_world.user()
    ada.profile_update(namespace="org.example.pets", patch={"cat": "Miso"})
    later = Explicit(namespace="pcp.home", path="/rooms", value=3, actor="owner", at="2025-01-01")
    change_owner_edits(sqlite_world.space(), lambda host: host.explicit.append(later))
    assert ada.profile_get().extensions == {"org.example.pets": {"cat": "Miso"}}


def test_a_field_of_another_namespace_is_refused_with_the_way_to_it(sqlite_world):
    with pytest.raises(InvalidInput, match=r"patch.diet: .*`overview`.*give that `namespace`"):
        sqlite_world.user().profile_update(patch={"diet": "vegan"})


@pytest.mark.parametrize(
    ("location", "place"),
    [({"city": "Quito", "country": "EC"}, "Quito, Ecuador"), ({"country": "NL"}, "the Netherlands")],
)
def test_the_summary_names_the_country(sqlite_world, location, place):
    sqlite_world.user().profile_update(patch={"location": location})
    assert sqlite_world.user().get_profile().summary.startswith(f"The user lives in {place}.")
