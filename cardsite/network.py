"""The names and addresses by which this machine is reached on a home network."""

import socket
from ipaddress import ip_address, ip_network

import ifaddr


def own_addresses() -> list[str]:
    """The addresses that another machine could use, the likeliest first."""
    found = {
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    }
    usable = [each for each in found if not each.is_loopback and not each.is_link_local]
    # Home routers hand out 192.168.*, while 172.* is usually a container's bridge.
    usable.sort(key=lambda each: (each.version, str(each).startswith("172."), -int(each)))
    return [str(each) for each in usable]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def local_hosts() -> list[str]:
    """`ALLOWED_HOSTS` for a site with no public address.

    No public domain is among them, so that a web page can't reach the site by pointing its own
    name here. No domain ends in a number either, which makes ".0" to ".255" any IPv4 address.
    """
    return [
        *(".localhost", ".local", ".lan", ".home.arpa", ".internal", socket.gethostname()),
        *(f".{last}" for last in range(256)),
        *(in_url(address) for address in ["::1", *own_addresses()] if ":" in address),
    ]


def with_mapped(networks: list[str]) -> list[str]:
    """Adds each IPv4 network as an IPv6 listener sees it: 10.0.0.1 arrives as ::ffff:10.0.0.1."""
    ipv4 = [each for each in map(ip_network, networks) if each.version == 4]
    return [*networks, *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in ipv4)]
