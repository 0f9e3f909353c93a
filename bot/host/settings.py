"""Settings, from the environment or `.env`."""

from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from bot.host.errors import HostError
from bot.host.limits import Limits
from engines.record import saved_text


def _split(value: Any) -> Any:
    return value.replace(",", " ").replace(";", " ").split() if isinstance(value, str) else value


# Word processors curl quotes, `docker --env-file` passes them on, and DOS ends a file with Ctrl-Z.
_WRAPPING = "\"'“”„‘’ \x1a"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
Port = Annotated[int, Field(ge=0, le=65535)]


class Settings(BaseModel):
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

    discord_members_intent: bool = False
    discord_shard_count: Annotated[int, Field(ge=1)] | None = None
    discord_shards: Annotated[tuple[int, ...], NoDecode, BeforeValidator(_split)] = ()
    telegram_webhook_url: str | None = None
    telegram_webhook_secret: SecretStr | None = None
    public_url: str | None = None
    http_host: str = "127.0.0.1"
    http_port: Port | None = None
    metrics_token: SecretStr | None = None

    @field_validator("telegram_api_url", "discord_api_url", "telegram_webhook_url", "public_url")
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

    @field_validator("public_url")
    @classmethod
    def _secure_address(cls, value: str | None) -> str | None:
        address = URL(value or "")
        if value and address.scheme != "https" and address.host not in _LOOPBACK:
            raise ValueError("it has to start with https://, unless it is this machine's own address")
        if address.query_string or address.fragment or address.user:
            raise ValueError("it has to be a plain address, such as https://games.example.org")
        return value and str(address).rstrip("/")

    @property
    def limits(self) -> Limits:
        return Limits(
            self.user_burst, self.user_rate, self.user_tables, frozenset(map(str, self.allowed_chats))
        )

    @property
    def table_address(self) -> str:
        return f"{self.public_url}/table/" if self.public_url else ""

    def secrets(self) -> list[str]:
        tokens = (self.discord_token, self.telegram_token, self.telegram_webhook_secret, self.metrics_token)
        password = self.redis_url and urlsplit(self.redis_url.get_secret_value()).password
        return [token.get_secret_value() for token in tokens if token] + ([password] if password else [])


class _Configured(Settings, BaseSettings):
    """Apart from `Settings`, so that a test or a script never picks up the machine's tokens or Redis."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")
    # Only a name for HTTP_PORT. Without PUBLIC_URL it is not ours, and may hold anything.
    port: Annotated[str, Field(exclude=True)] = ""

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, values: dict[str, Any]) -> dict[str, Any]:
        bare = {
            name: (value or "").replace("\xa0", " ").strip().strip(_WRAPPING)
            for name, value in values.items()
        }
        given = {name: value for name, value in bare.items() if value}
        if "public_url" in given and "http_port" not in given and "port" in given:
            return {"http_host": "0.0.0.0", "http_port": given["port"], **given}
        return given

    @model_validator(mode="after")
    def _has_a_port(self) -> Self:
        if self.public_url and self.http_port is None:
            raise HostError(
                "PUBLIC_URL also needs HTTP_PORT, or a platform host's PORT: the port that it leads to."
            )
        return self


def _require_plain_lines(path: Path, text: str) -> None:
    """The library would skip a mistyped line, which for ALLOWED_CHATS lets everybody in, and rewrite a `${`."""
    for binding in parse_stream(StringIO(text.rstrip("\x1a"), newline=None)):
        written = binding.original.string
        line = binding.original.line + written.removesuffix(written.lstrip()).count("\n")
        if binding.error or (binding.key and binding.value is None):
            raise HostError(f"Line {line} of {path} cannot be read; write it as NAME=value.")
        if (binding.key or "").lower() in Settings.model_fields and "${" in (binding.value or ""):
            raise HostError(
                f"Line {line} of {path} has a ${{…}}: write the value out, or set it in the environment."
            )


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. An empty value counts as none."""
    try:
        saved = saved_text(env_file.read_bytes() if env_file.exists() else b"")
        _require_plain_lines(env_file, saved.unicode_markup or "")
        return _Configured(_env_file=env_file, _env_file_encoding=saved.original_encoding)  # type: ignore[call-arg]
    except OSError as error:
        raise HostError(f"{env_file} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise HostError(
            f"The setting {str(first['loc'][0]).upper()} is wrong: {cause}. See .env.example."
        ) from None
