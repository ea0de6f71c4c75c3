from google.cloud import firestore

from corememory.ports.store import put


def test_an_apps_own_times_as_text_order_together_with_the_servers(firestore_world):
    space, ada = firestore_world.space(), firestore_world.user()
    ada.create_memory(id="c", content="Second", created_at="2026-03-01T12:00:00.002+02:00")
    ada.create_memory(id="a", content="Fourth", created_at="2026-03-01T10:00:01Z")
    for id, at in {"d": "2026-03-01T10:00:00.001Z", "b": "2026-03-01T10:00:00.999Z"}.items():
        space.commit(put(space.path("memories", id), {"content": "From JavaScript", "created_at": at}))
    memories = firestore.Client(firestore_world.services.project).collection(space.path("memories"))
    assert [doc.id for doc in memories.order_by("created_at").stream()] == list("dcba")
