"""The server's app.ini: offline, on loopback, with everything slow or unused turned off."""

from collections.abc import Mapping
from pathlib import Path

Settings = Mapping[str, Mapping[str, object]]

_DISABLED = ("actions", "cron", "cron.update_checker", "mailer", "mirror", "packages")


def with_actions(settings: Settings) -> Settings:
    return {**settings, "actions": {**settings.get("actions", {}), "ENABLED": True}}


def app_ini(home: Path, port: int, public_url: str, hooks: Path | None, internal_token: str,
            overrides: Settings) -> str:
    sections: dict[str, dict[str, object]] = {
        "server": {
            "HTTP_ADDR": "127.0.0.1",
            "HTTP_PORT": port,
            "ROOT_URL": f"{public_url}/",
            "LOCAL_ROOT_URL": f"http://127.0.0.1:{port}/",
            "OFFLINE_MODE": True,
            "DISABLE_SSH": True,
        },
        "database": {
            "DB_TYPE": "sqlite3",
            "PATH": database_path(home),
            "SQLITE_JOURNAL_MODE": "WAL",
            "SQLITE_TIMEOUT": 20000,
        },
        "security": {
            "INSTALL_LOCK": True,
            "INTERNAL_TOKEN": internal_token,
            "DISABLE_WEBHOOKS": True,
            "PASSWORD_HASH_ALGO": "pbkdf2$1$32",
        },
        "oauth2": {"JWT_SIGNING_ALGORITHM": "HS256", "ACCESS_TOKEN_EXPIRATION_TIME": 7 * 86400},
        "i18n": {"LANGS": "en-US", "NAMES": "English"},
        "service": {"DISABLE_REGISTRATION": True},
        "repository": {"ROOT": repositories_path(home), "DISABLE_MIGRATIONS": True},
        "repository.signing": {"SIGNING_KEY": "none"},
        "git.config": {"core.fsync": "none", "gc.auto": 0},
        "picture": {"DISABLE_GRAVATAR": True, "ENABLE_FEDERATED_AVATAR": False},
        "indexer": {"ISSUE_INDEXER_TYPE": "db"},
        "queue": {"TYPE": "channel", "BATCH_LENGTH": 1},
        "log": {"MODE": "console", "LEVEL": "Warn"},
        **{name: {"ENABLED": False} for name in _DISABLED},
    }
    if hooks:
        sections["git.config"]["core.hooksPath"] = hooks
    for name, values in overrides.items():
        sections.setdefault(name, {}).update(values)

    lines = []
    for name, values in sections.items():
        lines.append(f"[{name}]")
        for key, value in values.items():
            lines.append(f"{key} = {str(value).lower() if isinstance(value, bool) else value}")
    return "\n".join(lines) + "\n"


def database_path(home: Path) -> Path:
    return home / "gitea.db"


def repositories_path(home: Path) -> Path:
    return home / "repositories"
