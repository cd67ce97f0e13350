//! Which of a computer's addresses others can reach.

use std::net::{IpAddr, SocketAddr};

use if_addrs::{IfAddr, Interface};

/// How the adapters of containers, virtual machines and tunnels are named on Linux, macOS and Windows.
const VIRTUAL_PREFIXES: [&str; 13] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "lxc",
    "lxd",
    "podman",
    "vboxnet",
    "vmnet",
    "bridge",
    "utun",
    "vmware",
    "virtualbox",
];

/// One of this computer's addresses.
#[derive(Clone, Debug)]
pub struct OwnAddress {
    adapter: String,
    ip: IpAddr,
    prefix_bits: u8,
    is_up: bool,
    is_tunnel: bool,
}

impl From<Interface> for OwnAddress {
    fn from(interface: Interface) -> Self {
        let prefix_bits = match &interface.addr {
            IfAddr::V4(address) => address.prefixlen,
            IfAddr::V6(address) => address.prefixlen,
        };
        let (ip, is_up, is_tunnel) = (interface.ip(), interface.is_oper_up(), interface.is_p2p());
        Self { adapter: interface.name, ip, prefix_bits, is_up, is_tunnel }
    }
}

impl OwnAddress {
    pub fn all() -> Vec<Self> {
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(Self::from).collect()
    }

    fn is_virtual(&self) -> bool {
        let adapter = self.adapter.to_lowercase();
        self.is_tunnel || VIRTUAL_PREFIXES.iter().any(|prefix| adapter.starts_with(prefix))
    }

    fn shares_network_with(&self, other: IpAddr) -> bool {
        let same_bits = match (self.ip, other) {
            (IpAddr::V4(own), IpAddr::V4(other)) => (own.to_bits() ^ other.to_bits()).leading_zeros(),
            (IpAddr::V6(own), IpAddr::V6(other)) => (own.to_bits() ^ other.to_bits()).leading_zeros(),
            _ => return false,
        };
        same_bits >= self.prefix_bits.into()
    }
}

/// An adapter gives itself such an address when no router has given it one.
fn is_link_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

/// What a guest should type to reach a host that listens on `listening`.
pub fn for_guests(listening: SocketAddr, own: &[OwnAddress]) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    let usable = own.iter().filter(|own| own.is_up && !own.ip.is_loopback() && own.ip.is_ipv4() == listening.is_ipv4());
    let best = usable.min_by_key(|own| (own.is_virtual(), is_link_local(own.ip)));
    SocketAddr::new(best.map_or(listening.ip(), |own| own.ip), listening.port())
}

/// Which of a host's addresses to call from this computer.
pub fn to_call(theirs: impl Iterator<Item = IpAddr>, own: &[OwnAddress]) -> Option<IpAddr> {
    let is_nearby = |ip: IpAddr| own.iter().any(|own| own.is_up && !own.is_virtual() && own.shares_network_with(ip));
    theirs.min_by_key(|ip| (ip.is_loopback(), ip.is_ipv6(), !is_nearby(*ip), is_link_local(*ip), *ip))
}

#[cfg(test)]
fn laptop() -> Vec<OwnAddress> {
    let own = |adapter: &str, ip: &str, prefix_bits, is_up| OwnAddress {
        adapter: adapter.into(),
        ip: ip.parse().unwrap(),
        prefix_bits,
        is_up,
        is_tunnel: false,
    };
    vec![
        own("lo", "127.0.0.1", 8, true),
        own("docker0", "172.17.0.1", 16, true),
        own("vEthernet (WSL)", "172.20.0.1", 20, true),
        own("eth0", "192.168.7.4", 24, false),
        own("eth1", "169.254.3.3", 16, true),
        own("wlan0", "192.168.1.20", 24, true),
    ]
}

#[test]
fn the_lobby_offers_an_address_that_is_up_and_real() {
    let offered = |listening: &str| for_guests(listening.parse().unwrap(), &laptop()).to_string();
    assert_eq!([offered("0.0.0.0:5"), offered("172.17.0.1:5")], ["192.168.1.20:5", "172.17.0.1:5"]);
}

#[test]
fn a_listed_host_is_called_on_the_network_that_is_shared() {
    let theirs = ["10.0.0.2", "172.17.0.1", "192.168.1.33", "fe80::1"].map(|ip| ip.parse().unwrap());
    assert_eq!(to_call(theirs.into_iter(), &laptop()), Some(theirs[2]));
}
