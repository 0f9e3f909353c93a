from itertools import chain
from string import Formatter

import pytest

from bot.texts import LANGUAGES, SOURCE
from bot.texts.extract import source_texts, updated
from tests.support.process import ROOT


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {SOURCE}))
def test_every_text_is_translated_with_its_placeholders(language):
    catalogues = (updated(language, domain, texts) for domain, texts in source_texts().items())
    for message in chain.from_iterable(catalogues):
        if message.id:
            sources, texts = (
                (message.id, message.string) if message.pluralizable else ([message.id], [message.string])
            )
            assert len(texts) == len(sources) and all(texts), f"not translated: {message.id!r}"
            for source, text in zip(sources, texts, strict=True):
                assert placeholders(text) - {"count"} == placeholders(source) - {"count"}, source


def test_no_sentence_ends_on_a_games_title_which_may_have_a_question_mark():
    catalogues = list((ROOT / "bot" / "texts").glob("*/*.po"))
    assert catalogues and not [path for path in catalogues if "{game}." in path.read_text("utf-8")]
