"""Spaces on the command line."""

import json

from corememory import CoreMemory
from tests.support.server import corememory, serving


def test_a_printed_token_is_bound_and_the_operator_sees_each_users_counts(tmp_path):
    data = tmp_path / "data"
    assert corememory("users", "--data", data).stdout == "There are no users yet.\n"
    with CoreMemory.local(data, embedder="none", background=False) as memory:
        memory.user("ada").create_memory(content="I live in Porto.")
        memory.user("bob").erase_account(confirm="bob")
    refused = corememory("token", "--user", "ada", "--space", "coach", "--data", data)
    assert (refused.returncode, refused.stdout) == (1, "") and "name the client" in refused.stderr
    token = corememory("token", "--user", "ada", "--client", "Coach", "--space", "coach", "--data", data)
    with serving(data) as server:
        assert (
            server.post("create_memory", token.stdout.strip(), content="I live in Tartu.").status_code == 200
        )
    assert "Tartu" in corememory("profile", "--user", "ada", "--space", "coach", "--data", data).stdout
    lines = corememory("users", "--data", data).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [
        ["2", "0", "2", "ada"],
        ["0", "0", "1", "bob", "(erased)"],
    ]
    ada = json.loads(corememory("users", "--json", "--data", data).stdout)["users"][0]
    assert [(space["name"], space["memories"]) for space in ada["spaces"]] == [("default", 1), ("coach", 1)]
