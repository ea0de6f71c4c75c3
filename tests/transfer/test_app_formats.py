import json

import pytest

from benchmarks.awkward.files import zipped
from tests.support.import_files import APP_SAMPLES, only_refusal, read, said, saved
from tests.transfer.test_import import run


def skips(report):
    return {skip.reason: skip.count for skip in report.skips}


def by_title(memories):
    return {memory.get("title"): memory for memory in memories}


def files_of(app, under=""):
    paths = (path for path in (APP_SAMPLES / app).rglob("*") if path.is_file())
    return {under + path.relative_to(APP_SAMPLES / app).as_posix(): path.read_bytes() for path in paths}


def test_keep_keeps_labels_checklists_and_dates_and_skips_the_trash():
    memories, report = read(APP_SAMPLES / "keep")
    notes = by_title(memories)
    assert (report.formats, len(memories), skips(report)["a note in the trash"]) == (["keep"], 6, 1)
    assert (notes["Bike"]["tags"], notes["Bike"]["created_at"][:10]) == (["Fahrräder", "home"], "2022-04-15")
    assert (notes["Bread"]["content"], notes["Bread"]["type"]) == (
        "- [x] rye flour\n- [ ] caraway",
        "checklist",
    )
    assert said([notes["To read"], notes["From Siv"]]) == [
        ("user", "https://example.org/odd"),
        ("other", "I work at Fjord Ferries."),
    ]


def test_logseq_dates_its_journals_and_leaves_out_its_bookkeeping():
    (first, second, page), report = read(APP_SAMPLES / "logseq")
    assert [day["created_at"][:10] for day in (first, second)] == ["2019-11-30", "2022-06-18"]
    assert (
        second["content"] == "- I live in Malmö.\n- DONE Call [[Siv Aune]] #boat\n\t- She has a mooring free."
    )
    assert (page["title"], page["tags"], page["sensitivity"]) == (
        "health/knee",
        ["physio", "knee"],
        "sensitive",
    )
    assert (skips(report), report.undated) == ({"an empty note": 1, "Logseq's backup of a page": 1}, 1)


@pytest.mark.parametrize(("value", "day"), [("[[Jun 18th, 2022]]", "2022-06-18"), ("someday", "")])
def test_a_logseq_pages_properties_stay_in_its_text_and_may_date_it(tmp_path, value, day):
    text = f"date:: {value}\nauthor:: [[Siv Aune]]\nweight:: 80\n\n- Knots"
    graph = zipped({"pages/Book.md": text, "logseq/config.edn": "{}"})
    (page,), report = read(saved(tmp_path, "graph.zip", graph))
    assert (page["content"], (page["created_at"] or "")[:10], report.undated) == (text, day, int(not day))


def test_a_table_is_notions_only_by_its_name_and_its_title_may_be_any_column(tmp_path):
    text, id = "Notes;Name\nSow thinly;Sorrel\n", "0" * 32
    assert read(saved(tmp_path, f"Seeds {id}.csv", text))[0][0]["content"] == "Sorrel\nNotes: Sow thinly"
    assert read(saved(tmp_path, f"{id}.csv", text))[1].formats == ["csv"]


def test_notion_is_read_from_a_zip_inside_a_zip_with_no_ids_and_no_row_twice(tmp_path):
    inner = zipped(files_of("notion", "Export-1/"))
    memories, report = read(saved(tmp_path, "export.zip", zipped({"Export-1-Part-1.zip": inner})))
    assert {title: (page["created_at"] or "")[:16] for title, page in by_title(memories).items()} == {
        "Allotment": "",
        "Sorrel": "2023-03-04T09:15",
        "Mâche": "2023-04-20T18:30",
        "Kohlrabi": "2023-05-21T08:00",
        "Küche": "2021-10-14T18:05",
    }
    assert (len(memories), report.skipped, report.undated) == (5, 2, 1)
    assert "0123456789abcdef" not in json.dumps(memories)


def test_zips_inside_a_zip_share_its_limit_and_go_no_deeper(tmp_path):
    parts = {f"{n}.zip": zipped({f"{n}.txt": f"{n}x " * 200_000}) for n in range(2)}
    memories, report = read(saved(tmp_path, "a.zip", zipped(parts)), max_unpacked=2**20)
    assert {memory["title"] for memory in memories} == {"0"} and "over the limit" in report.refusals[0].cause
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"a.md": "Hi"})})})
    assert "inside two others" in only_refusal(read(saved(tmp_path, "a.zip", deep)))


def test_day_one_gives_plain_text_with_its_zone_and_place():
    (swim, _), report = read(APP_SAMPLES / "dayone")
    assert swim["content"] == "# Midnight swim\n\nThe lake was warm. I love crème brûlée!"
    assert (swim["created_at"][:16], swim["timezone"]) == ("2021-08-14T22:30", "Europe/Tallinn")
    assert (swim["location"], swim["tags"], report.skipped) == ("Pühajärv, Otepää, Estonia", ["sauna"], 3)


def test_daylio_gives_every_row_and_its_moods_and_activities_can_be_searched(world):
    memories, _ = read(APP_SAMPLES / "daylio", timezone="Europe/Berlin")
    assert [(memory["created_at"][:16], memory["content"]) for memory in memories[:3]] == [
        ("2023-02-19T20:40", "Mood: müde\nActivities: Töpfern, Freunde"),
        ("2023-02-18T07:05", "Früh wach\nMood: gut"),
        ("2023-02-17T18:00", "Saw an owl, at last.\nIt was huge.\nMood: super\nActivities: Lesen"),
    ]
    assert run(world, APP_SAMPLES / "daylio").created == 4
    world.settle()
    by_mood, by_activity = (world.user().memory_search(query=word).results[0] for word in ("müde", "Töpfern"))
    assert by_mood.id == by_activity.id and "müde" in world.user().get_memory(id=by_mood.id).memory.content


def test_simplenote_gives_each_note_once_and_not_its_trash(tmp_path):
    files = files_of("simplenote") | {"Mine.txt": "Not from Simplenote."}
    memories, report = read(saved(tmp_path, "notes.zip", zipped(files)))
    notes = by_title(memories)
    assert (len(memories), notes["Boiler"]["created_at"][:10], notes["Boiler"]["tags"]) == (
        2,
        "2018-10-02",
        ["house"],
    )
    assert "Mine" in notes and skips(report)["a note in the trash"] == 1


def test_a_vault_gives_notes_of_properties_alone_and_skips_its_templates():
    (person, results), report = read(APP_SAMPLES / "vault")
    assert person["content"].startswith("Siv Aune (birthday: 1979-03-02; location: Bodø;")
    assert (person["related_entities"], skips(report)) == (
        ["Fjord Ferries"],
        {"a template, in a folder named so": 1},
    )
    assert (results["content"], results["sensitivity"]) == ("Ferritin is low.", "sensitive")
    assert results["created_at"][:10] == "2020-09-08"


@pytest.mark.parametrize(
    "blocks",
    [
        ("sensitivity: private", "title: A\nsensitivity: normal"),
        ("Sensitivity: normal", "sensitivity: private"),
        ("id: 7", "title: a: b: [\nsensitivity: private"),
    ],
)
def test_either_block_of_front_matter_makes_a_note_sensitive(tmp_path, blocks):
    text = "".join(f"---\n{block}\n---\n" for block in blocks) + "Text."
    assert read(saved(tmp_path, "n.md", text))[0][0]["sensitivity"] == "sensitive"


def test_text_between_two_rules_is_no_front_matter(tmp_path):
    (memory,), _ = read(saved(tmp_path, "n.md", "---\ntitle: A\n---\n---\nNote: buy oars\n---\nText."))
    assert "Note: buy oars" in memory["content"]


def test_the_profile_takes_only_the_owners_words_at_their_dates(world):
    folders = [path for path in APP_SAMPLES.iterdir() if path.name != "mem0"]
    assert run(world, *folders).refused == 0
    world.settle()
    facts = world.user().list_facts(subject="user", limit=100).facts
    assert {fact.object for fact in facts} == {"Malmö", "Estonian", "bassoon", "crème brûlée"}


def test_a_file_that_cannot_be_read_does_not_stop_the_others(tmp_path):
    files = files_of("keep")
    files["Bike.json"] = files["Bike.json"][:-30]
    memories, report = read(saved(tmp_path, "takeout.zip", zipped(files)))
    (refusal,) = report.refusals
    assert len(memories) == 5 and "Bike.json" in refusal.place and "cut off" in refusal.cause


def daylio_at(tmp_path, clock):
    text = f"full_date,date,weekday,time,mood,activities,note_title,note\n2023-02-03,,,{clock},ok,,,Rowed\n"
    return saved(tmp_path, "daylio.csv", text)


@pytest.mark.parametrize(
    "clock",
    ["20.30", "20 h 30", "8.30 pm", "8:30\u202fp.\xa0m.", "오후 8:30", "午後8:30", "ÖS 8:30", "٨:٣٠ م"],
)
def test_daylio_reads_the_time_as_the_phones_language_writes_it(tmp_path, clock):
    (entry,), report = read(daylio_at(tmp_path, clock))
    assert (entry["created_at"][:19], report.notices) == ("2023-02-03T20:30:00", [])


@pytest.mark.parametrize("clock", ["8:30 jioni", "25:70"])
def test_a_daylio_entry_whose_time_is_not_understood_keeps_its_day(tmp_path, clock):
    (entry,), report = read(daylio_at(tmp_path, clock))
    assert (entry["created_at"][:16], entry["metadata"]["time"]) == ("2023-02-03T00:00", clock)
    assert "only their day" in report.notices[0]


def test_a_daylio_entry_with_a_dotted_time_keeps_the_key_of_its_whole_hour(world, tmp_path):
    run(world, daylio_at(tmp_path, "20:00"))
    report = run(world, daylio_at(tmp_path, "20.30"))
    assert (report.created, report.updated) == (0, 1)


def test_what_a_logseq_graph_quotes_or_clips_is_no_evidence_about_the_owner(world, tmp_path):
    graph = {
        "journals/2023_04_05.md": "- #+BEGIN_QUOTE\n  I work at Globex.\n  #+END_QUOTE\n- I live in Porto.",
        "journals/2023_04_06.md": "- Radio\n\t- > I speak Thai.\n\t  I am a surgeon.\n- I love figs.",
        "pages/hls__book_1.md": "- I work at Initech.\n  ls-type:: annotation\n  hl-page:: 3",
        "pages/Ponds.md": "- Highlights first synced by [[Readwise]]\n\t- I play the oboe.",
        "pages/Clip.md": "url:: [A blog](https://example.org/a)\n\n- I speak Swedish.",
    }
    assert run(world, saved(tmp_path, "graph.zip", zipped(graph))).created == 5
    world.settle()
    assert {fact.object for fact in world.user().list_facts(subject="user").facts} == {"Porto", "figs"}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [("md", "# Oars\n\nCreated by: Bo Lind\n\nI row."), ("csv", "Name,Created by\nOars,Bo Lind\n")],
)
@pytest.mark.parametrize(
    ("options", "role"), [({}, "other"), ({"me": ["bo lind"]}, "user"), ({"role": "user"}, "user")]
)
def test_a_notion_page_that_names_its_creator_is_theirs(tmp_path, suffix, text, options, role):
    memories, report = read(saved(tmp_path, f"Oars {'0' * 32}.{suffix}", text), **options)
    assert (said(memories)[0][0], len(report.notices)) == (role, int(role == "other"))


@pytest.mark.parametrize("name", ["URL", "Source", "Link"])
def test_a_notion_page_with_a_web_address_is_a_clipping(tmp_path, name):
    path = saved(tmp_path, f"Oars {'0' * 32}.md", f"# Oars\n\n{name}: https://example.com/oars\n\nI row.")
    assert said(read(path)[0])[0][0] == "other"


def test_a_mem0_message_of_another_actor_is_not_the_owners(tmp_path):
    actors = ("Ada", "carl", None)
    rows = [
        {"id": str(a), "memory": "I row.", "user_id": "ada", "role": "user", "actor_id": a} for a in actors
    ]
    path = saved(tmp_path, "mem0.json", json.dumps(rows))
    assert [role for role, _ in said(read(path)[0])] == ["user", "other", "user"]
    assert {role for role, _ in said(read(path, me=["Carl"])[0])} == {"user"}


def test_a_day_one_entry_with_only_rich_text_is_not_empty(tmp_path):
    rich = json.dumps({"contents": [{"text": "Swam "}, {"embeddedObjects": []}, {"text": "far."}]})
    entry = {"uuid": "A" * 32, "creationDate": "2021-08-14T22:30:00Z", "richText": rich}
    assert said(read(saved(tmp_path, "J.json", json.dumps({"entries": [entry]})))[0]) == [
        ("user", "Swam far.")
    ]


def test_an_agents_own_mem0_row_is_not_put_in_the_owners_mouth(tmp_path):
    agent = {"id": "1", "memory": "Is a travel bot", "agent_id": "bot"}
    path = saved(
        tmp_path, "m.json", json.dumps([agent, {"id": "2", "memory": "Lives in Oslo", "user_id": "a"}])
    )
    assert said(read(path, role="user")[0]) == [("assistant", "Is a travel bot"), ("user", "I live in Oslo")]
    assert said(read(saved(tmp_path, "m.json", json.dumps([agent])), role="user")[0])[0][0] == "user"
