"""Settings, from a `.env` as people save it."""

import codecs

import pytest

from bot.host.errors import HostError
from bot.host.hosting import fleeting_disk_warning
from bot.host.settings import Settings, load_settings
from tests.support.process import ROOT


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        b"TELEGRAM_TOKEN=1:a\nALLOWED_CHATS=-1,2\nREDIS_URL=\n",
        codecs.BOM_UTF8 + b"TELEGRAM_TOKEN=\"1:a\"\r\nALLOWED_CHATS='-1, 2'\r\n",
        b"  telegram_token = 1:a  \n\n# friends\nexport Allowed_Chats=-1 2 # two\n",
        "TELEGRAM_TOKEN=“1:a”\nALLOWED_CHATS=-1;2".encode("utf-16"),
        "# für Jörg\nTELEGRAM_TOKEN\xa0=\xa0„1:a“\rALLOWED_CHATS=-1,\xa02\r\x1a".encode("cp1252"),
        "# 友達、\nTELEGRAM_TOKEN=1:a\nALLOWED_CHATS=-1,2\nOTHER=1".encode("shift-jis"),
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(env_file, saved):
    env_file.write_bytes(saved)
    settings = load_settings(env_file)
    assert (settings.secrets(), settings.allowed_chats, settings.redis_url) == (["1:a"], {-1, 2}, None)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("ALLOWED_CHATS=friends", "ALLOWED_CHATS"),
        ("REDIS_URL=redis://:pa[ss@host:1", "percent-encoded"),
        ("DISCORD_API_URL=proxy", "http://"),
        ("A=1\n\nTELEGRAM_TOKEN 1:a", "Line 3"),
        ("A=${B}\nDATA_DIR=${HOME}/games", "Line 2 .* write the value out"),
    ],
)
def test_a_wrong_setting_is_named(env_file, saved, cause):
    env_file.write_text(saved)
    with pytest.raises(HostError, match=cause):
        load_settings(env_file)


@pytest.mark.parametrize("saved", [None, b"", b"# nothing"])
def test_an_env_file_may_be_empty_or_missing(env_file, saved, caplog):
    if saved is not None:
        env_file.write_bytes(saved)
    assert load_settings(env_file).model_dump() == Settings().model_dump()
    assert not caplog.records


def test_the_environment_wins_unless_it_is_empty_and_is_read_only_when_asked(env_file, monkeypatch):
    env_file.write_text("USER_BURST=1\nUSER_TABLES=2")
    monkeypatch.setenv("USER_BURST", '"3"')
    monkeypatch.setenv("USER_TABLES", "")
    settings = load_settings(env_file)
    assert (settings.user_burst, settings.user_tables, Settings().user_burst) == (3, 2, 100)


def test_the_example_names_every_setting(env_file):
    example = (ROOT / ".env.example").read_text()
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in example] == []
    env_file.write_text(example)
    assert load_settings(env_file).model_dump() == Settings().model_dump()


def test_a_host_without_a_lasting_disk_is_warned(monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    assert "REDIS_URL" in fleeting_disk_warning(Settings())
    assert not fleeting_disk_warning(Settings(redis_url="redis://127.0.0.1"))
