"""What is served, and to whom."""

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from semshift.errors import SemshiftError

_RESERVED_NAMES = ("login", "logout", "healthz")
"""The server's routes, which a study's name must not hide."""
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
"""Segments that need no escaping. None begins with a dot, which rules out a climb to the parent."""


def is_loopback(host: str | None) -> bool:
    if host == "localhost":
        return True
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def _study_name(path: Path) -> str:
    folder_name = path.expanduser().resolve().name
    name = re.sub(r"[^\w-]", "-", folder_name)
    if name in _RESERVED_NAMES:
        return f"{name}-study"
    return name


@dataclass(frozen=True)
class Site:
    studies: Sequence[Path]
    prefix: str = ""
    """The path under which everything is served, as the user wrote it."""
    login: bool = False
    """Without it, and without `public`, only this machine is answered."""
    public: bool = False
    """Everyone may read, and nobody may write."""
    proxies: Sequence[str] = ()
    """Addresses or networks whose forwarding headers are believed."""
    user_header: str | None = None
    """The header in which a trusted proxy names the visitor."""
    notes: Path | None = None
    """A folder for the notebooks, if they are not to be in the studies' own."""

    def __post_init__(self) -> None:
        if not _PLAIN_PATH.fullmatch(self.root):
            raise SemshiftError(
                f'Cannot use "{self.prefix}" as a prefix. Write a plain path, as in /semshift.'
            )
        if self.user_header and not self.networks:
            raise SemshiftError(
                "Anyone can send a header. Name the proxy that sets it, with --trusted-proxy."
            )
        if self.public and self.user_header:
            raise SemshiftError("--public has no users. Leave out --user-header.")
        # Both can fail, which they should do before the server starts.
        _ = self.networks
        _ = self.named

    @property
    def root(self) -> str:
        """The prefix as in "/semshift", or "" if there is none."""
        path = self.prefix.strip("/")
        return f"/{path}" if path else ""

    @property
    def asks_login(self) -> bool:
        if self.public:
            return False
        return self.login or bool(self.proxies)

    @cached_property
    def networks(self) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
        try:
            return [ipaddress.ip_network(proxy, strict=False) for proxy in self.proxies]
        except ValueError as error:
            raise SemshiftError(f"{error}. Give --trusted-proxy an address, as in 127.0.0.1.") from None

    @cached_property
    def named(self) -> dict[str, Path]:
        """Each study, under its name in addresses and for its notebook."""
        named: dict[str, Path] = {}
        for path in self.studies:
            name = _study_name(path)
            if name in named:
                raise SemshiftError(
                    f"{named[name]} and {path} have the same name. Rename one of the folders."
                )
            named[name] = path
        return named
