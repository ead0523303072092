"""The room's network: this machine's address on it, and the QR codes that lead phones there."""

from __future__ import annotations

from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno
from markupsafe import Markup

# The ranges that routers and hotspots hand out, the likeliest first.
_LOCAL = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and VPNs have such addresses too, and no phone can reach those.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtualbox", "hyper-v", "tun", "utun", "wg")


def local_addresses() -> list[str]:
    """Return this machine's addresses on local networks, the likeliest to be the room's first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(_LOCAL)
        if isinstance(ip.ip, str) and IPv4Address(ip.ip) in network
    ]
    return [address for *_, address in sorted(found)]


def qr_code(link: str) -> Markup:
    """Return an SVG that is black on white in any colour scheme, since some cameras read no other."""
    return Markup(segno.make_qr(link).svg_inline(light="#fff", omitsize=True, svgclass="qr", title="QR code"))
