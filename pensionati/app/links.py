"""The link that guests are given: this machine's address, a secret that lasts, and a QR code."""

from __future__ import annotations

import io
import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import platformdirs
import psutil
import segno

from pensionati.files.disk import chosen_folder
from pensionati.widgets.core.link_secrets import is_secret, new_secret
from pensionati.words import InputError, Text, cause_of, quote, warn

SETTING = "PENSIONATI_LINKS"

# Homes and phones' hotspots use the first. Virtual machines and VPNs are fond of the others.
_LOCAL_NETWORKS = [IPv4Network(it) for it in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|u?tun|tap|wg", re.I)


def local_addresses() -> list[str]:
    """This machine's addresses on local networks, the likeliest first. Nothing is sent."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (bool(_VIRTUAL.match(name)), rank, address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        for rank, network in enumerate(_LOCAL_NETWORKS)
        if name in running and address.family == socket.AF_INET
        if IPv4Address(address.address) in network
    ]
    return [address for *_, address in sorted(found)]


def shared_address(given: str | None = None) -> str:
    """The one address to listen on. A name is refused, since it would have to be looked up."""
    if given is None:
        for address in local_addresses():
            return address
        raise InputError(Text("serve.no_network"))
    with suppress(ValueError):
        if not IPv4Address(given).is_unspecified:
            return given
    raise InputError(Text("serve.not_an_address", value=quote(given)))


def links_folder() -> Path | None:
    """Where secrets are kept, or None if that is switched off."""
    usual = platformdirs.user_state_path("pensionati", appauthor=False) / "links"
    return chosen_folder(SETTING, usual)


def kept_secret(name: str, *, renew: bool = False) -> str:
    """The same secret at every start, so that a link outlasts the server, until it is renewed."""
    if not (folder := links_folder()):
        return new_secret()
    file = folder / name
    with suppress(OSError, ValueError):
        kept = file.read_text("ascii").strip()
        if not renew and is_secret(kept):
            return kept
    secret = new_secret()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(file, "w", encoding="ascii", opener=_for_owner_only) as stream:
            stream.write(secret)
    except OSError as error:
        warn(Text("serve.not_kept", why=cause_of(error)))
    return secret


def _for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def qr_text(link: str, *, coloured: bool) -> str:
    """A QR code in blocks, white on black. With its own colours it scans under any theme."""
    text = io.StringIO()
    segno.make_qr(link).terminal(text, border=2, compact=True)
    form = "\x1b[97;40m{}\x1b[0m" if coloured else "{}"
    return "\n".join(map(form.format, text.getvalue().splitlines()))
