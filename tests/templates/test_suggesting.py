import pytest

from corememory.adapters.local_embedder import LocalEmbedder
from corememory.base.errors import Forbidden, InvalidInput, Unavailable
from corememory.edits.owner_edits import Explicit, change_owner_edits
from corememory.templates import embedding

NOBU = "Met Sarah at Nobu for dinner to discuss the project"
SUSHI = "Had amazing sushi at Nobu last night"


@pytest.mark.parametrize(
    ("note", "template"),
    [
        ("Met Sarah at conference. Product manager at Google.", "person"),
        ("Had a great meeting with the design team today", "meeting_notes"),
        (SUSHI, "restaurant_review"),
        ("Just finished reading 'The Pragmatic Programmer'", "book_review"),
        ("I need to go to the gym tomorrow", "task"),
        ("Thanks! Remind me to call the dentist tomorrow", "task"),
    ],
)
def test_a_new_user_gets_the_right_template_from_keywords_alone(quick, offered, note, template):
    assert offered(quick, note)[0] == template


@pytest.mark.parametrize(
    "note",
    [
        "Random thought about camping",
        "Something is wrong with my helmet",
        "The printer ran out of toner",
        "I love eating pizza",
        "Where can I find a restaurant?",
        "Wow, that sounds like an amazing trip!",
        "Good luck with the meeting",
        "Give me a recipe for lasagna",
        "I'm so proud of you",
        "🙂",
    ],
)
def test_a_plain_note_gets_no_template(quick, offered, note):
    assert offered(quick, note) == []


def test_a_note_about_three_things_is_offered_as_three_memories(ada):
    found = ada.suggest_templates(content=NOBU)
    memories = {offer.template_id: offer.content for offer in found.separate_memories}
    assert {s.template_id for s in found.suggestions} == {"person", "restaurant_review", "meeting_notes"}
    assert (memories["person"]["name"], memories["restaurant_review"]) == (
        "Sarah",
        {"restaurant_name": "Nobu"},
    )
    assert memories["meeting_notes"]["attendees"] == ["Sarah"]


def test_a_template_and_its_extension_are_not_separate_memories(quick):
    found = quick.suggest_templates(content="Met Lena, a sales rep at Corvid. Got her business card.")
    assert {s.template_id for s in found.suggestions} == {"person", "business_contact"}
    assert found.separate_memories == []


def test_a_reason_quotes_only_what_the_note_says(quick):
    for suggestion in quick.suggest_templates(content=NOBU).suggestions:
        quoted = suggestion.reason.split('"')[1::2]
        assert quoted and all(words in NOBU for words in quoted)


def test_a_reason_quotes_whole_words(quick):
    [suggestion] = quick.suggest_templates(content="I'm so overwhelmed lately").suggestions
    assert '"I\'m so overwhelmed"' in suggestion.reason


def test_a_synonym_that_does_not_match_costs_nothing(quick, wine):
    quick.save_template(**wine)
    [before] = quick.suggest_templates(content="Uncorked a Rioja").suggestions
    quick.save_template(id="wine", trigger_keywords=["uncork", *(f"grape {n}" for n in range(200))])
    [after] = quick.suggest_templates(content="Uncorked a Rioja").suggestions
    assert after.confidence == before.confidence


@pytest.mark.parametrize(
    ("keyword", "note"), [("陶芸", "来月から陶芸を習います"), ("dégustation", "DEGUSTATION à Lyon")]
)
def test_keywords_match_in_any_script_without_case_or_accents(quick, offered, wine, keyword, note):
    quick.save_template(**wine | {"trigger_keywords": [keyword]})
    assert offered(quick, note) == ["wine"]


def test_too_few_keywords_rule_a_template_out(quick, offered, wine):
    quick.save_template(**wine, trigger_context={"keywords_required": 2})
    assert offered(quick, "Uncorked one, then uncorked another") == []
    assert offered(quick, "Uncorked one with soft tannins") == ["wine"]


def test_an_entity_can_trigger_a_template(quick, wine):
    quick.save_template(**wine, trigger_entities=[{"type": "money", "confidence": 0.9}])
    [suggestion] = quick.suggest_templates(content="That came to $42").suggestions
    assert "42" in suggestion.reason


@pytest.mark.parametrize(
    ("wanted", "fitting", "other"),
    [
        (
            {"time_of_day": ["morning"]},
            {"timestamp": "2026-03-02T23:00:00Z", "timezone": "Asia/Tokyo"},
            {"timestamp": "2026-03-02T23:00:00Z"},
        ),
        (
            {"day_of_week": ["monday"]},
            {"timestamp": "2026-03-02T20:00:00-08:00"},
            {"timestamp": "2026-03-03"},
        ),
        ({"location_present": True}, {"location": "Lyon"}, {}),
        ({"location_type": "cellar"}, {"location": {"type": "Cellar"}}, {"location_type": "office"}),
        ({"conversation_type": "dining"}, {"type": "dining"}, {"conversation_type": "work"}),
    ],
)
def test_a_fitting_context_lifts_a_template(quick, offered, wine, wanted, fitting, other):
    quick.save_template(**wine, trigger_context=wanted)
    [lifted], [plain] = (
        quick.suggest_templates(content="Tannins", context=c).suggestions for c in (fitting, other)
    )
    assert lifted.confidence > plain.confidence
    assert "context" in lifted.reason and "context" not in plain.reason
    assert offered(quick, "The bus was late", context=fitting) == []


def test_the_time_of_day_is_in_the_zone_of_the_profile(quick, wine):
    quick.save_template(**wine, trigger_context={"time_of_day": ["morning"]})
    quick.profile_update(patch={"timezone": "Asia/Tokyo"})
    found = quick.suggest_templates(content="Tannins", context={"timestamp": "2026-03-02T23:00:00Z"})
    assert "morning" in found.suggestions[0].reason


def test_a_restored_time_zone_that_this_server_does_not_know_counts_as_utc(sqlite_world, quick, wine):
    quick.save_template(**wine, trigger_context={"time_of_day": ["morning"]})
    zone = Explicit(namespace="core", path="/timezone", value="Mars/Gale", actor="owner", at="2025-01-01")
    change_owner_edits(sqlite_world.space(), lambda host: host.explicit.append(zone))
    found = quick.suggest_templates(content="Tannins", context={"timestamp": "2026-03-02T08:00:00Z"})
    assert "morning" in found.suggestions[0].reason


@pytest.mark.parametrize(
    ("preferences", "expected"),
    [
        ({"max_suggestions": 1}, {"person"}),
        ({"suggestion_threshold": 0.95}, {"person"}),
        ({"suppressed_templates": ["person"]}, {"restaurant_review", "meeting_notes"}),
        ({"suppressed_categories": ["Work", "entertainment"]}, {"person"}),
        ({"suggestion_threshold": 1, "always_suggest": ["meeting_notes", "workout"]}, {"meeting_notes"}),
    ],
)
def test_preferences_bound_what_is_suggested(quick, offered, preferences, expected):
    quick.set_preferences(patch={"templates": preferences})
    assert set(offered(quick, NOBU)) == expected


@pytest.mark.parametrize(
    ("preferences", "arguments", "suggests"),
    [
        ({}, {}, True),
        ({}, {"use_template": False}, False),
        ({}, {"auto_suggest_template": False}, False),
        ({"mode": "manual"}, {}, False),
        ({"mode": "manual"}, {"auto_suggest_template": True}, True),
        ({"mode": "silent"}, {"auto_suggest_template": True}, False),
        ({"auto_suggest": False}, {}, False),
    ],
)
def test_the_mode_decides_whether_a_create_suggests(quick, preferences, arguments, suggests):
    quick.set_preferences(patch={"templates": preferences})
    created = quick.create_memory(content=SUSHI, **arguments).wire()
    assert ("suggestions" in created) == ("suggestion_id" in created) == suggests
    assert created["memory"]["content"] == SUSHI


def test_use_template_offers_a_choice_even_for_a_plain_note(quick):
    assert len(quick.create_memory(content="The bus was late", use_template=True).suggestions) == 3


def test_suggestions_need_the_read_scope(sqlite_world):
    writer = sqlite_world.user(client="notes", scopes=["memory:write"])
    assert "suggestions" not in writer.create_memory(content=SUSHI, auto_suggest_template=True).wire()
    with pytest.raises(Forbidden):
        writer.suggest_templates(content=SUSHI)


def test_a_blank_note_is_refused_by_name(quick):
    with pytest.raises(InvalidInput, match="content"):
        quick.suggest_templates(content="  ")


def test_suggesting_stores_nothing(world, ada):
    before = world.documents("ada")
    ada.suggest_templates(content=NOBU)
    assert world.documents("ada") == before


def test_meaning_scores_alike_whatever_the_scale_of_the_embedder(sqlite_world, word_embedder, wine):
    confidences = []
    for uid, floor in (("low", 0.0), ("high", 0.8)):
        sqlite_world.services.embedder = word_embedder(floor)
        user = sqlite_world.user(uid)
        user.save_template(**wine, sample_notes=["Rioja with cherry and oak"])
        [suggestion] = user.suggest_templates(content="A Rioja, all oak").suggestions
        assert suggestion.template_id == "wine" and "meaning" in suggestion.reason
        assert user.suggest_templates(content="The bus was late").suggestions == []
        confidences.append(suggestion.confidence)
    assert confidences[0] == pytest.approx(confidences[1], abs=0.02)


def test_a_new_process_embeds_only_the_note(world, word_embedder, wine):
    embedder = world.services.embedder = word_embedder()
    world.user().save_template(**wine)
    world.user().suggest_templates(content=NOBU)
    del embedding._fitted[embedder.name]
    embedder.texts.clear()
    world.user().save_template(id="wine", category="drinks")
    world.user().suggest_templates(content=SUSHI)
    assert embedder.texts == [SUSHI]


def test_an_outage_falls_back_to_keywords_and_is_made_good(world, word_embedder, offered, wine):
    embedder = world.services.embedder = word_embedder()
    embedder.down = True
    world.user().save_template(**wine, sample_notes=["Rioja with cherry and oak"])
    assert offered(world.user(), SUSHI) == ["restaurant_review"]
    assert offered(world.user(), "A Rioja, all oak") == []
    embedder.down = False
    assert offered(world.user(), "A Rioja, all oak") == ["wine"]
    assert (
        world.services.store.get(world.space("ada").path("templates", "wine")).data["embedder"]
        == embedder.name
    )


def test_a_plain_create_does_not_wait_for_the_embedder(sqlite_world, word_embedder):
    embedder = sqlite_world.services.embedder = word_embedder()
    assert sqlite_world.user().create_memory(content=SUSHI).suggestions
    assert embedder.texts == []


def test_the_local_model_finds_what_keywords_miss(sqlite_world, offered):
    embedder = sqlite_world.services.embedder = LocalEmbedder()
    try:
        embedder.embed(["ready?"], "query")
    except Unavailable:
        pytest.skip("the local embedding model cannot be downloaded")
    user = sqlite_world.user()
    user.save_template(
        id="bird",
        template_name="Sighting",
        template_description="A bird that I saw",
        fields=[{"name": "kind"}],
    )
    assert offered(user, "Saw a heron and two egrets at the marsh") == ["bird"]
    assert set(offered(user, NOBU)) == {"person", "restaurant_review", "meeting_notes"}
    assert offered(user, "Random thought about camping") == []


def test_a_client_can_take_a_suggestion_over_http(world):
    token = world.token(client="notes")
    found = world.post("suggest_templates", {"content": SUSHI}, token).json
    [best] = found["suggestions"]
    taken = {"template_id": best["template_id"]}
    assert (
        world.post("create_memory", taken | {"content": best["prefill"]}, token).json["memory"]["title"]
        == "Nobu"
    )
    world.post("record_template_choice", taken | {"suggestion_id": found["suggestion_id"]}, token)
    template = world.post("get_template", taken, token).json["template"]
    assert (template["usage_count"], template["success_rate"]) == (1, 1)
