//! The addresses that a host listens on, and the one that its invite names.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use if_addrs::Interface;
use socket2::{Domain, Socket, Type};
use woodlands_core::sort;

/// Every interface, by both IPv4 and IPv6.
pub const EVERY_INTERFACE: IpAddr = IpAddr::V6(Ipv6Addr::UNSPECIFIED);
/// How the names of the bridges to containers and virtual machines begin, in lower case.
const BRIDGES: [&str; 14] = [
    "br-",
    "bridge1",
    "cni",
    "docker",
    "incus",
    "lxc",
    "lxd",
    "podman",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
];

pub(super) fn listen(at: SocketAddr) -> io::Result<TcpListener> {
    if at.ip() != EVERY_INTERFACE {
        return TcpListener::bind(at);
    }
    listen_to_both_versions(at).or_else(|error| match error.kind() {
        ErrorKind::AddrInUse => Err(error),
        // IPv6 may be turned off.
        _ => TcpListener::bind((Ipv4Addr::UNSPECIFIED, at.port())),
    })
}

/// Whether an IPv6 socket takes IPv4 too differs between systems, unless it is told.
fn listen_to_both_versions(at: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::IPV6, Type::STREAM, None)?;
    socket.set_only_v6(false)?;
    // On Unix this lets a host start again at once. On Windows it would let two hosts share a port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&at.into())?;
    socket.listen(128)?;
    Ok(socket.into())
}

/// The addresses by which a listener may be reached, the likeliest first.
pub(super) fn addresses_of(bound: IpAddr) -> Vec<IpAddr> {
    if bound.is_unspecified() { rank(if_addrs::get_if_addrs().unwrap_or_default(), bound) } else { vec![bound] }
}

fn rank(mut interfaces: Vec<Interface>, bound: IpAddr) -> Vec<IpAddr> {
    interfaces.retain(|it| it.is_oper_up() && !it.is_link_local() && (bound.is_ipv6() || it.ip().is_ipv4()));
    sort::by_key(&mut interfaces, |it| {
        let name = it.name.to_lowercase();
        let is_bridge = BRIDGES.iter().any(|start| name.starts_with(start));
        let octets = if let IpAddr::V4(address) = it.ip() { address.octets() } else { [0; 4] };
        // A computer is the first address of a network that it made itself, whatever the bridge is called.
        let is_gateway = octets[3] == 1;
        let is_home_network = octets.starts_with(&[192, 168]);
        [it.is_loopback(), is_bridge, it.is_p2p(), it.ip().is_ipv6(), is_gateway, !is_home_network]
    });
    interfaces.iter().map(Interface::ip).collect()
}

#[cfg(all(test, unix))]
#[allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr, Ifv6Addr};

    use super::*;

    /// `text` is `name=address`. An interface called `down` is down, and `tun0` is a tunnel.
    fn interface(text: &str) -> Interface {
        let (name, address) = text.split_once('=').unwrap();
        let addr = match address.parse().unwrap() {
            IpAddr::V4(ip) => IfAddr::V4(Ifv4Addr { ip, netmask: ip, prefixlen: 24, broadcast: None }),
            IpAddr::V6(ip) => IfAddr::V6(Ifv6Addr { ip, netmask: ip, prefixlen: 64, broadcast: None }),
        };
        let oper_status = if name == "down" { IfOperStatus::Down } else { IfOperStatus::Up };
        Interface { name: name.to_owned(), addr, index: None, oper_status, is_p2p: name == "tun0", mac_addr: None }
    }

    #[test]
    fn the_invite_names_a_real_network_that_is_up() {
        for (interfaces, best) in [
            ("lo=127.0.0.1 down=192.168.1.20 wlan0=10.0.0.7", "10.0.0.7"),
            ("virbr0=192.168.122.2 docker0=172.17.0.1 eth0=172.20.4.9", "172.20.4.9"),
            ("Ethernet=192.168.56.1 Wi-Fi=10.0.0.7", "10.0.0.7"),
            ("tun0=192.168.9.4 en0=2001:db8::7 en0=10.0.0.7", "10.0.0.7"),
            ("eth0=fe80::1 docker0=172.17.0.1 eth0=2001:db8::7", "2001:db8::7"),
            ("lo=::1 lo=127.0.0.1 down=192.168.1.20", "127.0.0.1"),
        ] {
            let ranked = rank(interfaces.split(' ').map(interface).collect(), EVERY_INTERFACE);
            assert_eq!(ranked[0].to_string(), best, "{interfaces}");
        }
    }

    #[test]
    fn a_listener_on_ipv4_names_no_ipv6_address() {
        assert!(rank(vec![interface("eth0=2001:db8::7")], Ipv4Addr::UNSPECIFIED.into()).is_empty());
    }
}
