"""The languages: what the bot says, and what people type."""

from bot.texts.catalogues import LANGUAGES, SOURCE, TABLE, Catalogue, catalogue_path, language_of, words

__all__ = ["LANGUAGES", "SOURCE", "TABLE", "Catalogue", "catalogue_path", "language_of", "words"]
