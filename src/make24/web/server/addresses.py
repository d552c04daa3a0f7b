"""Where other devices can reach this server."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

# These are set aside for documentation, so only a default route leads to them.
_ELSEWHERE = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8::1"}


def reachable_addresses(listening: str, port: int) -> list[str]:
    """The likeliest comes first. There is none if the server listens on this computer alone."""
    given = ip_address(listening)
    found = _own_addresses(has_ipv6=given.version == 6) if given.is_unspecified else [given]
    reachable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    return [f"http://{each if each.version == 4 else f'[{each}]'}:{port}/" for each in reachable]


def _own_addresses(has_ipv6: bool) -> list[IPv4Address | IPv6Address]:
    texts = [
        each.ip if isinstance(each.ip, str) else each.ip[0]
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if has_ipv6 or each.is_IPv4
    ]
    families = [socket.AF_INET, socket.AF_INET6] if has_ipv6 else [socket.AF_INET]
    routed = [_default_route_address(family) for family in families]
    # Of the others, containers' own networks begin with 172, so those come late.
    return sorted(
        dict.fromkeys(map(ip_address, texts)),
        key=lambda each: (each not in routed, each.version, str(each).startswith("172.")),
    )


def _default_route_address(family: socket.AddressFamily) -> IPv4Address | IPv6Address | None:
    """To connect a UDP socket only looks up the route. No packet is sent."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[family], 9))
            return ip_address(probe.getsockname()[0])
    except OSError:
        return None
