"""Where other devices can reach this server."""

from ipaddress import ip_address

import ifaddr


def reachable_addresses(listening: str, port: int) -> list[str]:
    """There is none if the server listens on this computer alone."""
    own = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    found = map(ip_address, own if ip_address(listening).is_unspecified else [listening])
    reachable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    # Containers' own networks begin with 172, so those come last.
    ordered = sorted(reachable, key=lambda each: str(each).startswith("172."))
    return [f"http://{each if each.version == 4 else f'[{each}]'}:{port}/" for each in ordered]
