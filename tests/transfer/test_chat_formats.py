import json

import pytest

from benchmarks.awkward.files import zipped
from corememory.transfer.formats.chat import LEFT_BEHIND, NOT_SPOKEN
from tests.support.import_files import SAMPLES, only_refusal, read, said, saved


def test_chatgpt_gives_the_current_branch_and_custom_instructions_once():
    memories, report = read(SAMPLES / "chatgpt.json")
    assert said(memories) == [
        ("user", "I teach Latin."),
        ("user", "I live in Porto, above a café."),
        ("assistant", "I live in the cloud, myself."),
        ("user", "I play the oboe."),
    ]
    assert [memory["created_at"] for memory in memories[1:3]] == ["2024-03-09T16:01:00.000000Z"] * 2
    assert [skip.reason for skip in report.skips] == [
        LEFT_BEHIND,
        NOT_SPOKEN,
        "a conversation marked as not to be remembered",
    ]


def test_a_chatgpt_tree_with_a_cycle_or_a_broken_conversation_does_not_stop_the_rest(tmp_path):
    message = {"author": {"role": "user"}, "content": {"parts": ["Half an emoji: \ud83d"]}}
    loop = {"id": "loop", "mapping": {"a": {"parent": "b", "message": message}, "b": {"parent": "a"}}}
    memories, report = read(saved(tmp_path, "c.json", json.dumps([loop, {"mapping": 7}, None])))
    assert said(memories) == [("user", "Half an emoji: \ufffd")]
    assert [refusal.place.partition(", ")[2] for refusal in report.refusals] == [
        "item 2 (line 1)",
        "item 3 (line 1)",
    ]


def test_claudes_attachments_and_memories_are_not_the_owners_words(tmp_path):
    assert said(read(SAMPLES / "claude.json")[0]) == [
        ("user", "I keep bees with Zoë."),
        ("other", "I work at Initech."),
        ("assistant", "How many hives?"),
    ]
    written = {"conversations_memory": "Ada keeps bees.", "project_memories": {"p": "The hive project."}}
    for shape in (written, [written]):
        memories, _ = read(saved(tmp_path, "memories.json", json.dumps(shape)))
        assert said(memories) == [("assistant", "Ada keeps bees."), ("assistant", "The hive project.")]


def test_mem0_is_a_models_words_unless_the_owner_vouches_for_it():
    memories, _ = read(SAMPLES / "mem0.json")
    assert said(memories) == [("assistant", "Likes crème brûlée"), ("user", "I row on Sundays.")]
    assert memories[0]["created_at"] == "2024-07-20T08:30:00.000000Z"
    assert said(read(SAMPLES / "mem0.json", role="user")[0])[0][0] == "user"


def test_mem0_with_several_users_needs_a_choice_and_a_full_page_gets_a_warning(tmp_path):
    rows = [{"id": str(n), "memory": f"Fact {n}", "userId": "ada" if n else "bo"} for n in range(20)]
    path = saved(tmp_path, "mem0.json", json.dumps({"results": rows}))
    assert "(ada, bo). Choose with --source-user" in only_refusal(read(path))
    memories, report = read(path, source_user="bo")
    assert [memory["content"] for memory in memories] == ["Fact 0"]
    assert any("top_k" in notice for notice in report.notices)


def test_the_mcp_file_is_read_in_all_its_shapes(tmp_path):
    expected, _ = read(SAMPLES / "mcp.jsonl")
    assert [memory["content"] for memory in expected] == [
        "Renée Varn: Keeps bees", "Renée Varn: Speaks Estonian", "Tartu (city)", "Renée Varn lives in Tartu.",
    ]  # fmt: skip
    lines = (SAMPLES / "mcp.jsonl").read_text("utf-8").splitlines()
    rows = [{name: value for name, value in json.loads(line).items() if name != "type"} for line in lines]
    graph = json.dumps({"entities": rows[:2], "relations": rows[2:]}, indent=2)
    for text in ("\n".join(lines), f"{lines[0]}{lines[1]}\n{lines[2]}", graph):
        assert read(saved(tmp_path, "memory.json", text))[0] == expected


def test_an_export_zip_gives_its_conversations_and_passes_over_the_rest(tmp_path):
    chats = (SAMPLES / "chatgpt.json").read_bytes()
    files = {"conversations-000.json": chats, "user.json": '{"email": "a@example.org"}', "chat.html": "<p>"}
    memories, report = read(saved(tmp_path, "export.zip", zipped(files)))
    assert (memories, report.refusals) == (read(SAMPLES / "chatgpt.json")[0], [])


def test_values_that_straddle_the_readers_window_are_whole(tmp_path, monkeypatch):
    expected = [read(SAMPLES / name)[0] for name in ("chatgpt.json", "mem0.json")]
    for window in range(1, 24):
        monkeypatch.setattr("corememory.transfer.formats.json_stream.MB", window)
        assert [read(SAMPLES / name)[0] for name in ("chatgpt.json", "mem0.json")] == expected


def test_a_system_message_in_a_list_of_messages_is_someone_elses(tmp_path):
    messages = [{"role": role, "content": role} for role in ("system", "user", "assistant")]
    memories, _ = read(saved(tmp_path, "chat.json", json.dumps({"messages": messages})))
    assert said(memories) == [("other", "system"), ("user", "user"), ("assistant", "assistant")]


def test_one_claude_conversation_gives_its_turns_whatever_the_order_of_its_keys(tmp_path):
    chat = json.loads((SAMPLES / "claude.json").read_text("utf-8"))[0]
    for shape in (chat, dict(sorted(chat.items()))):
        assert read(saved(tmp_path, "one.json", json.dumps(shape)))[0] == read(SAMPLES / "claude.json")[0]


def answers(tmp_path, *messages):
    nodes = {
        str(n): {
            "parent": str(n - 1),
            "message": {"author": {"role": "assistant"}, "recipient": to, "content": content},
        }
        for n, (to, content) in enumerate(messages)
    }
    return read(saved(tmp_path, "c.json", json.dumps([{"id": "a", "mapping": nodes}])))


def test_chatgpts_markers_become_plain_text(tmp_path):
    text = (
        '\ue203Try \ue200entity\ue202["city","Tartu",1]\ue201.\ue204 \ue200cite\ue202turn1news2\ue201'
        " It is old【4:0†guide.pdf】.\ue200image_group\ue202{}\ue201"
    )
    assert said(answers(tmp_path, ("all", {"parts": [text]}))[0]) == [("assistant", "Try Tartu. It is old.")]


def test_a_canvas_is_kept_and_other_calls_are_counted(tmp_path):
    created = json.dumps({"name": "Speech", "content": "Dear all."})
    updated = json.dumps({"updates": [{"pattern": ".*", "replacement": "Dear friends."}]})
    memories, report = answers(
        tmp_path,
        ("canmore.create_textdoc", {"content_type": "code", "text": created}),
        ("canmore.update_textdoc", {"parts": [updated]}),
        ("canmore.update_textdoc", {"parts": [updated[:20]]}),
        ("python", {"content_type": "code", "text": "1 + 1"}),
    )
    assert said(memories) == [("assistant", "Dear all."), ("assistant", "Dear friends.")]
    assert [(skip.reason, skip.count) for skip in report.skips] == [(NOT_SPOKEN, 2)]


@pytest.mark.parametrize(
    ("row", "restated"),
    [
        ("Favourite colour is green", "My favourite colour is green"),
        ("User's dog is called Muki", "My dog is called Muki"),
        ("The user no longer works at Nordkart", "I no longer work at Nordkart"),
        ("Doesn't eat fish", "I don't eat fish"),
        ("Sister lives in Riga", "Sister lives in Riga"),
        ("Works of Chekhov are on the shelf", "Works of Chekhov are on the shelf"),
    ],
)
def test_mem0s_rows_are_put_in_the_owners_voice_only_if_they_vouch_for_them(tmp_path, row, restated):
    path = saved(tmp_path, "m.json", json.dumps([{"id": "a", "memory": row}]))
    (memory,), _ = read(path, role="user")
    assert memory["content"] == restated and memory.get("metadata", {}).get("mem0_memory", restated) == row
    assert said(read(path)[0]) == [("assistant", row)]
