"""The addresses by which phones might reach this machine."""

import re
from ipaddress import ip_address

import ifaddr

_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|vmware|tun|tap|tailscale|wg|zt|bridge", re.I)


def network_addresses() -> list[str]:
    """The likeliest first: a real adapter before a virtual one, and a home or school range before others."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return list(dict.fromkeys(address for _virtual, _public, address in sorted(found)))
