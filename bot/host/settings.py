"""Settings, from the environment or `.env`."""

import os
from io import StringIO
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource

from bot.host.errors import HostError
from bot.host.limits import Limits
from engines.record import decode_text


def _split(value: Any) -> Any:
    return value.replace(",", " ").replace(";", " ").split() if isinstance(value, str) else value


Port = Annotated[int, Field(ge=0, le=65535)]


class Settings(BaseSettings):
    discord_token: SecretStr | None = None
    telegram_token: SecretStr | None = None
    redis_url: SecretStr | None = None
    redis_self_signed: bool = False
    data_dir: Path = Path("data")
    allowed_chats: Annotated[frozenset[int], NoDecode, BeforeValidator(_split)] = frozenset()
    telegram_api_url: str | None = None
    discord_api_url: str | None = None
    local_port: Port | None = None

    user_burst: Annotated[int, Field(ge=1)] = Limits.burst
    user_rate: Annotated[float, Field(gt=0, allow_inf_nan=False)] = Limits.updates_a_second
    user_tables: Annotated[int, Field(ge=1)] = Limits.tables_a_person
    discord_rate: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 45
    telegram_rate: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 28

    discord_shard_count: Annotated[int, Field(ge=1)] | None = None
    discord_shards: Annotated[tuple[int, ...], NoDecode, BeforeValidator(_split)] = ()
    telegram_webhook_url: str | None = None
    telegram_webhook_secret: SecretStr | None = None
    http_host: str = "127.0.0.1"
    http_port: Port | None = None

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_: Any, **__: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # `load_settings` reads both sources itself, to forgive what editors do to a file.
        return (init_settings,)

    @field_validator("telegram_api_url", "discord_api_url", "telegram_webhook_url")
    @classmethod
    def _web_address(cls, value: str | None) -> str | None:
        if value is not None and (
            urlsplit(value).scheme not in ("http", "https") or not urlsplit(value).hostname
        ):
            raise ValueError("it has to be an address that starts with http:// or https://")
        return value and value.rstrip("/")

    @field_validator("redis_url")
    @classmethod
    def _redis_address(cls, value: SecretStr | None) -> SecretStr | None:
        try:
            _ = value and urlsplit(value.get_secret_value()).port
        except ValueError:
            raise ValueError(
                "it is no address; signs such as @ / # [ in a password must be percent-encoded"
            ) from None
        return value

    @property
    def limits(self) -> Limits:
        return Limits(
            self.user_burst, self.user_rate, self.user_tables, frozenset(map(str, self.allowed_chats))
        )

    def secrets(self) -> list[str]:
        tokens = (self.discord_token, self.telegram_token, self.telegram_webhook_secret)
        password = self.redis_url and urlsplit(self.redis_url.get_secret_value()).password
        return [token.get_secret_value() for token in tokens if token] + ([password] if password else [])


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        text = decode_text(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from None
    values = {}
    for binding in parse_stream(StringIO(text.replace("\xa0", " ").rstrip("\x1a"), newline=None)):
        if binding.error or (binding.key and binding.value is None):
            line = binding.original.line + binding.original.string.partition(binding.original.string.strip())[
                0
            ].count("\n")
            raise HostError(f"Line {line} of {path} cannot be read; write it as NAME=value.")
        if binding.key:
            values[binding.key] = binding.value or ""
    return values


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. An empty value counts as none."""
    values: dict[str, Any] = {}
    for source in (_read_env_file(env_file), os.environ):
        for name, value in source.items():
            if (field := name.strip().lower()) in Settings.model_fields and (
                bare := value.strip().strip("\"'“”„‘’ ")
            ):
                values[field] = bare
    try:
        return Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise HostError(
            f"The setting {str(first['loc'][0]).upper()} is wrong: {cause}. See .env.example."
        ) from None
