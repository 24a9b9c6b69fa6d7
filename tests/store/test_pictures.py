from pathlib import Path

from josagye.reports import backup
from josagye.store.database import Store

SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_picture_is_stored_once_and_is_whole_in_a_backup():
    every_byte = bytes(range(256))
    with Store() as store:
        with store.transaction() as tx:
            assert tx.pictures.add(b"abc") == tx.pictures.add(b"abc") == SHA256_OF_ABC
            digest = tx.pictures.add(every_byte)
        backup.save(store, Path("night.db.gz"))
    with backup.opened(Path("night.db.gz")) as copy, copy.transaction(write=False) as tx:
        assert tx.pictures.get(digest) == every_byte
        assert tx.pictures.get(SHA256_OF_ABC) == b"abc"
        assert tx.pictures.get("0" * 64) is None
