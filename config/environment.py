"""Turns environment variables into Django settings: secret key, database, cache, mail and public URL."""

import os
from contextlib import suppress
from importlib import import_module
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from secrets import token_urlsafe
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from filelock import FileLock

_USUAL_PORTS = {"http": 80, "https": 443}
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def secret_key_in(folder: Path) -> str:
    """Reads the secret key, which is made with its folder on first use. Only its owner can read either."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _make_secret_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(folder_trouble(folder, error)) from None
    except UnicodeError:
        key = ""
    if not key or "\0" in key:
        raise ImproperlyConfigured(
            f"{path} is empty or damaged. Put a copy back, or delete it, which logs everybody out."
        )
    return key


def _make_secret_key(path: Path) -> None:
    """Writes the file whole or not at all. Of processes that start together, the first makes it."""
    lock, draft = path.with_suffix(".lock"), path.with_suffix(".draft")
    with FileLock(lock, mode=0o600):
        if not path.exists():
            draft.touch(0o600)
            with draft.open("w") as file:
                file.write(token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    with suppress(OSError):  # another process may have removed it, or on Windows have it open
        lock.unlink()


def folder_trouble(folder: Path, error: OSError) -> str:
    return f"Cannot keep data in {folder}: {error.strerror}. Put that right, or set MISFIRE_DATA."


def database_at(url: str, folder: Path) -> dict[str, Any]:
    """Returns the database settings for a URL. With none, the database is SQLite in the folder."""
    if not url:
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "misfire.sqlite3",
            "OPTIONS": options,
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME, or be unset."
        )
    try:
        import_module("psycopg_pool")
        pooling = import_module("config.pooling")
    except ImportError:
        raise ImproperlyConfigured(
            'DATABASE_URL needs PostgreSQL\'s driver. In the clone, run: pip install ".[postgresql]"'
        ) from None
    database: dict[str, Any] = Env.db_url_config(url)
    # Seconds. By default an outage would hold each order for 30, and be retried at ever longer intervals.
    waits = {"timeout": 10, "reconnect_timeout": 10}
    connections = {"min_size": 2, "max_size": 20, "connection_class": pooling.PooledConnection}
    database.setdefault("OPTIONS", {})["pool"] = connections | waits
    return database | {"CONN_HEALTH_CHECKS": True}


def cache_at(url: str) -> dict[str, Any]:
    """Returns the cache settings for a URL, or for this process's memory.

    The cache counts sign-ups and wrong passwords.
    """
    if not url:
        # With Django's 300 entries, a few hundred tries at other names would wipe the count.
        return {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must be like redis://HOST:6379/0, or be unset.")
    waits = {"socket_timeout": 3, "socket_connect_timeout": 3}  # seconds; one that hangs is as good as down
    return {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": url, "OPTIONS": waits}


def channel_layers_at(url: str) -> dict[str, Any]:
    """Returns the channel layers for a Redis URL. A process that is alone needs none."""
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}
    return {"default": layer} if url else {}


def mail_through(url: str, public_url: str) -> dict[str, Any]:
    """Returns django's settings for a mail server."""
    if not public_url:
        raise ImproperlyConfigured("EMAIL_URL needs MISFIRE_PUBLIC_URL too, for the links in each mail.")
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _MAIL_PORTS and parts.hostname:
            mail: dict[str, Any] = Env.email_url_config(url)
            return mail | {"EMAIL_PORT": parts.port or _MAIL_PORTS[parts.scheme]}
    raise ImproperlyConfigured("EMAIL_URL must be like smtp+tls://USER:PASSWORD@HOST:587, or be unset.")


def origin_of(public_url: str) -> str:
    """Returns the address as a browser gives it in an Origin header."""
    with suppress(ValueError):
        url = urlsplit(public_url.strip())
        bare = url.path in ("", "/") and not (url.query or url.fragment or url.username)
        if bare and url.scheme in _USUAL_PORTS and url.hostname and "*" not in url.hostname:
            port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{as_in_urls(url.hostname.encode('idna').decode())}{port}"
    raise ImproperlyConfigured(
        f"MISFIRE_PUBLIC_URL must be a scheme and a host, like https://misfire.example, not {public_url!r}."
    )


def addresses_in(listed: list[str]) -> set[IPv4Address | IPv6Address]:
    try:
        return {ip_address(address.strip()) for address in listed}
    except ValueError as error:
        raise ImproperlyConfigured(f"MISFIRE_UNLIMITED_ADDRESSES is a list of addresses: {error}.") from None


def as_in_urls(host: str) -> str:
    """Returns a host as it is written in a URL, where an IPv6 address goes in brackets."""
    return f"[{host.strip('[]')}]" if ":" in host else host
