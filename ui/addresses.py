"""The addresses at which farmers and staff reach this server. Finding them sends nothing over the network."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

_HOST = re.compile(r"(\[[\da-f:.]{2,45}\]|[a-z\d_.-]{1,253})(:\d{1,5})?")
#: Adapters of containers, virtual machines and tunnels, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|cni|podman|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|vmware|virtualbox|tailscale|zerotier|vpn",
    re.IGNORECASE,
)


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        found = ip_address(host)
    except ValueError:
        return None
    return getattr(found, "ipv4_mapped", None) or found


def is_loopback(host: str) -> bool:
    """Tell whether this name or address leads to the same machine, whichever that is."""
    if address := _address(host):
        return address.is_loopback or address.is_unspecified
    return bool(re.search(r"(^|\.)localhost\.?$", host))


def _only_here(host: str) -> bool:
    """Tells whether on a phone this name or address would mean the phone itself, or nothing."""
    if address := _address(host):
        return address.is_loopback or address.is_unspecified or address.is_link_local
    name = host.rstrip(".")
    # A name that ends in a number is an address spelt oddly, such as 127.1.
    return not name or bool(re.search(r"(^|[.-])localhost(\.localdomain)?$|(^|\.)(\d+|0x[\da-f]*)$", name))


def lan_address(family: socket.AddressFamily) -> str | None:
    """Finds this machine's address on its network, from an adapter that is up and real.

    Routers hand out 192.168.*, so those come first.
    """
    import psutil

    try:
        states, adapters = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return None
    found = [
        each.address
        for name, addresses in sorted(adapters.items())
        if name in states and states[name].isup and not _VIRTUAL.search(name)
        for each in addresses
        if each.family == family and not _only_here(each.address)
    ]
    return min(found, key=lambda a: (not a.startswith("192.168."), ip_address(a).is_global), default=None)


@dataclass(frozen=True)
class ServerAddresses:
    """Where the server listens, and the addresses that follow from that for phones and for staff."""

    #: The address and port that the server's socket is bound to.
    host: str
    port: int
    public_url: str | None = None
    #: The port on which the server speaks TLS itself, if it does.
    https_port: int | None = None

    @property
    def on_all_interfaces(self) -> bool:
        return ip_address(self.host).is_unspecified

    @property
    def has_tls_proxy(self) -> bool:
        return (self.public_url or "").startswith("https:")

    def _own_host(self) -> str | None:
        """Gives the host by which others reach the server. It is looked up each time, as a laptop moves."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        return lan_address(family) if self.on_all_interfaces else self.host

    def own_url(self) -> str | None:
        host = self._own_host()
        return None if host is None or _only_here(host) else url_of("http", host, self.port)

    def phone_url(self, scheme: str = "http", visited: str = "") -> str | None:
        """Gives the address to open on a phone, or None if none could. `visited` is the request's Host."""
        if self.public_url and not _only_here(host_of(self.public_url)):
            return self.public_url.rstrip("/")
        url = self.plain_url(scheme, visited) or f"{scheme}://{visited.lower()}"
        if not _HOST.fullmatch(visited.lower()) or _only_here(host := host_of(url)):
            return self.own_url()
        # Office computers know each other by bare names, which phones do not.
        return url if "." in host or ":" in host else self.own_url() or url

    def plain_url(self, scheme: str, visited: str) -> str | None:
        """Give the farmers' port of the same host, if `visited` is our HTTPS port, of which browsers warn."""
        found = _HOST.fullmatch(visited.lower())
        if scheme != "https" or not found or (found[2] or ":443") != f":{self.https_port}":
            return None
        return f"http://{found[1]}:{self.port}"

    def secure_url(self, visited: str = "") -> str | None:
        """Give the address at which staff sign in from other devices. None if there is no HTTPS."""
        if self.public_url and self.has_tls_proxy:
            return self.public_url.rstrip("/")
        if self.https_port is None:
            return None
        if found := _HOST.fullmatch(visited.lower()):
            return f"https://{found[1]}:{self.https_port}"
        return url_of("https", self._own_host() or self.host, self.https_port)

    def hosts(self) -> list[str]:
        """List the names and addresses that the server's own certificate must hold."""
        here = ["localhost", "::1" if ":" in self.host else "127.0.0.1", socket.gethostname()]
        return [host for host in [self._own_host(), host_of(self.public_url or ""), *here] if host]


def url_of(scheme: str, host: str, port: int) -> str:
    """Spell an address to open. That of all interfaces is opened by loopback."""
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return f"{scheme}://{shown}:{port}"


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
