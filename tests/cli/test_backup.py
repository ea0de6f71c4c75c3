import threading

from typer.testing import CliRunner

from corememory import CoreMemory
from corememory.cli.main import app


def backup(data, target):
    return CliRunner().invoke(app, ["backup", str(target), "--data", str(data)])


def test_a_backup_made_amid_writes_opens_whole_and_catches_up(tmp_path):
    with CoreMemory.local(tmp_path / "data", embedder="none") as memory:
        ada, stop, written = memory.user("ada"), threading.Event(), []
        ada.delete_memory(id=ada.create_memory(content="My secret is zebrafish.").memory.id)
        ada.create_memory(content="I live in Porto.")

        def write():
            while not stop.is_set():
                written.append(ada.create_memory(content=f"Note {len(written)}").memory.id)

        writer = threading.Thread(target=write)
        writer.start()
        before, result = list(written), backup(tmp_path / "data", tmp_path / "copy")
        stop.set()
        writer.join()
    assert result.exit_code == 0
    (file,) = (tmp_path / "copy").iterdir()
    assert b"zebrafish" not in file.read_bytes() and file.stat().st_mode & 0o077 == 0
    with CoreMemory.local(tmp_path / "copy", embedder="none") as restored:
        restored.settle("ada")
        ada = restored.user("ada")
        assert all(ada.get_memory(id=id) for id in before)
        assert "Porto" in str(ada.get_profile().profile) and ada.get_status().pending == 0


def test_a_backup_overwrites_nothing_and_needs_data(tmp_path):
    assert "holds no Core Memory data" in backup(tmp_path / "typo", tmp_path / "copy").exception.message
    CoreMemory.local(tmp_path / "data", embedder="none").close()
    assert "is not empty" in backup(tmp_path / "data", tmp_path / "data").exception.message
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
