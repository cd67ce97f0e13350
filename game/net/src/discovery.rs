//! Finding games on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::GameTag;
use super::addresses::{self, OwnAddress};
use super::messages::{NAME_LETTERS, clean};

const SERVICE: &str = "_hairpin._udp.local.";
const MOST_LISTED: usize = 64;

/// Stops its thread and closes its sockets when it is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// A game is announced for as long as this is kept.
pub struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    /// A game on a loopback address is for this computer alone, so nothing is started for it.
    pub fn start(
        address: SocketAddr,
        name: &str,
        is_locked: bool,
        game: GameTag,
    ) -> Result<Option<Self>, mdns_sd::Error> {
        if address.ip().to_canonical().is_loopback() {
            return Ok(None);
        }
        // Two hosts may have one name, so that is only a property.
        let id = format!("hairpin-{:08x}", u32::from_le_bytes(renetcode::generate_random_bytes()));
        let name = clean(name, NAME_LETTERS);
        let game = game.to_string();
        let properties =
            [("game", game.as_str()), ("name", name.as_str()), ("locked", if is_locked { "yes" } else { "no" })];
        let describe = |ips: &[IpAddr]| {
            ServiceInfo::new(SERVICE, &id, &format!("{id}.local."), ips, address.port(), &properties[..])
        };
        let daemon = Daemon(ServiceDaemon::new()?);
        if address.ip().is_unspecified() {
            daemon.0.disable_interface(if address.is_ipv4() { IfKind::IPv6 } else { IfKind::IPv4 })?;
            daemon.0.register(describe(&[])?.enable_addr_auto())?;
        } else {
            daemon.0.register(describe(&[address.ip()])?)?;
        }
        Ok(Some(Self { _daemon: daemon }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub name: String,
    pub address: SocketAddr,
    pub is_locked: bool,
}

impl Listed {
    fn of(service: &ResolvedService) -> Option<Self> {
        let ips = service.get_addresses().iter().map(|ip| ip.to_ip_addr());
        let ip = addresses::to_call(ips, &OwnAddress::all())?;
        Some(Self {
            name: clean(service.get_property_val_str("name")?, NAME_LETTERS),
            address: SocketAddr::new(ip, service.get_port()),
            is_locked: service.get_property_val_str("locked") == Some("yes"),
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BrowseError(#[from] mdns_sd::Error);

/// Listens for games for as long as it is kept.
pub struct Browser {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    games: BTreeMap<String, Listed>,
    /// Other games are not listed.
    game: GameTag,
}

impl Browser {
    pub fn open(game: GameTag) -> Result<Self, BrowseError> {
        let daemon = Daemon(ServiceDaemon::new()?);
        Ok(Self { events: daemon.0.browse(SERVICE)?, _daemon: daemon, games: BTreeMap::new(), game })
    }

    /// How many games there were when they were last asked for.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The games that there are now.
    pub fn games(&mut self) -> Vec<Listed> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service)
                    if service.get_property_val_str("game") != Some(&self.game.to_string()) => {}
                ServiceEvent::ServiceResolved(service) if self.games.len() < MOST_LISTED => {
                    self.games.extend(Listed::of(&service).map(|game| (service.get_fullname().into(), game)));
                }
                ServiceEvent::ServiceRemoved(_, name) => {
                    self.games.remove(&name);
                }
                _ => {}
            }
        }
        self.games.values().cloned().collect()
    }
}
