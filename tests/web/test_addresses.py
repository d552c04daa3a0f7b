"""The addresses that a server listens on and prints. No test here opens a socket."""

import socket
from unittest.mock import MagicMock

import ifaddr
import pytest

from make24.cli.serve import _listen
from make24.web.server.addresses import reachable_addresses

IPV4 = ["127.0.0.1", "172.17.0.1", "192.168.56.1", "169.254.3.4", "172.20.10.2"]
IPV6 = ["::1", "fe80::1", "fd00::2"]


def hosts(monkeypatch, listening, routes):
    """`routes` has this computer's address on the default route of each family."""

    def probe(family, kind):
        assert kind == socket.SOCK_DGRAM
        opened = MagicMock(spec=["connect", "getsockname"])  # so it cannot send
        opened.connect.side_effect = None if family in routes else OSError("unreachable")
        opened.getsockname.return_value = routes.get(family), 1
        return MagicMock(__enter__=lambda _self: opened, __exit__=lambda *_: False)

    own = [ifaddr.IP(each, 24, "") for each in IPV4 + [(text, 0, 0) for text in IPV6]]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", own)])
    monkeypatch.setattr(socket, "socket", probe)
    found = reachable_addresses(listening, 80)
    return " ".join(each.removeprefix("http://").removesuffix(":80/") for each in found)


@pytest.mark.parametrize(
    ("listening", "routes", "expected"),
    [
        ("0.0.0.0", {socket.AF_INET: "172.20.10.2"}, "172.20.10.2 192.168.56.1 172.17.0.1"),
        ("0.0.0.0", {}, "192.168.56.1 172.17.0.1 172.20.10.2"),
        ("::", {socket.AF_INET6: "fd00::2"}, "[fd00::2] 192.168.56.1 172.17.0.1 172.20.10.2"),
        (
            "::",
            {socket.AF_INET: "172.20.10.2", socket.AF_INET6: "fd00::2"},
            "172.20.10.2 [fd00::2] 192.168.56.1 172.17.0.1",
        ),
        ("192.168.56.1", {socket.AF_INET: "172.20.10.2"}, "192.168.56.1"),
        ("127.0.0.1", {socket.AF_INET: "172.20.10.2"}, ""),
    ],
)
def test_the_address_of_the_default_route_comes_first(monkeypatch, listening, routes, expected):
    assert hosts(monkeypatch, listening, routes) == expected


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("::", [("::", 0), ("0.0.0.0", 5000)]),
        ("[::]", [("::", 0), ("0.0.0.0", 5000)]),
        ("::1", [("::1", 0)]),
        ("0.0.0.0", [("0.0.0.0", 0)]),
    ],
)
def test_every_address_means_both_families_on_one_port(monkeypatch, host, expected):
    def create_server(address, **_options):
        return MagicMock(address=address, getsockname=lambda: (address[0], 5000))

    monkeypatch.setattr(socket, "create_server", create_server)
    assert [listener.address for listener in _listen(host, 0)] == expected
