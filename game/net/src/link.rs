//! The channels between a host and one guest, on renet.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

/// Either side gives the other up after this long in silence.
pub const TIMEOUT_S: i32 = 4;
/// How often each side is heard from, at the least.
pub const HEARTBEAT: Duration = Duration::from_millis(50);
/// How often unconfirmed messages are looked at.
const RETRY: Duration = Duration::from_millis(10);
/// The most of a parcel that is on its way at once. It fits a socket's buffer.
const BULK_WINDOW: usize = 128 << 10;

/// In the order that they are served.
#[derive(Clone, Copy)]
pub enum Channel {
    Unreliable,
    Reliable,
    Bulk,
}

/// How much may be waiting on each channel.
const FROM_HOST: [usize; 3] = [256 << 10, 8 << 20, 8 * BULK_WINDOW];
const FROM_GUEST: [usize; 3] = [32 << 10, 32 << 10, 0];

fn channels(limits: [usize; 3]) -> Vec<ChannelConfig> {
    let reliable = |millis| SendType::ReliableOrdered { resend_time: Duration::from_millis(millis) };
    let channel = |(channel_id, (send_type, max_memory_usage_bytes))| ChannelConfig {
        channel_id,
        max_memory_usage_bytes,
        send_type,
    };
    // An edit cannot wait for a round trip to show that it was lost.
    (0..).zip([SendType::Unreliable, reliable(60), reliable(400)].into_iter().zip(limits)).map(channel).collect()
}

/// Lets something happen so many times a second, in bursts of up to a second's worth.
pub struct RateLimit {
    per_s: f32,
    left: f32,
    filled: Instant,
}

impl RateLimit {
    pub fn new(per_s: f32) -> Self {
        Self { per_s, left: per_s, filled: Instant::now() }
    }

    pub fn allows(&mut self) -> bool {
        let seconds = std::mem::replace(&mut self.filled, Instant::now()).elapsed().as_secs_f32();
        self.left = (self.left + seconds * self.per_s).min(self.per_s);
        let is_allowed = self.left >= 1.0;
        self.left -= f32::from(is_allowed);
        is_allowed
    }
}

/// Whether renetcode can be given a datagram. It trusts the length of the sequence number in the first byte.
pub fn is_well_formed(datagram: &[u8]) -> bool {
    const MAC_BYTES: usize = 16;
    let sequence_bytes = datagram.first().map_or(0, |prefix| usize::from(prefix >> 4));
    sequence_bytes <= 8
        && (sequence_bytes + MAC_BYTES + 1..=renetcode::NETCODE_MAX_PACKET_BYTES).contains(&datagram.len())
}

pub struct Link {
    renet: RenetClient,
    limits: [usize; 3],
    updated: Instant,
    flushed: Instant,
    has_news: bool,
}

impl Link {
    pub fn to_guest() -> Self {
        Self::new(FROM_HOST, FROM_GUEST)
    }

    pub fn to_host() -> Self {
        Self::new(FROM_GUEST, FROM_HOST)
    }

    fn new(sent: [usize; 3], received: [usize; 3]) -> Self {
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: 64 << 10,
            client_channels_config: channels(sent),
            server_channels_config: channels(received),
        });
        renet.set_connected();
        Self { renet, limits: sent, updated: Instant::now(), flushed: Instant::now(), has_news: false }
    }

    /// The other side has sent nonsense, or has fallen too far behind.
    pub fn is_broken(&self) -> bool {
        self.renet.is_disconnected()
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.renet.send_message(channel as u8, bytes);
        self.has_news = true;
    }

    fn unconfirmed(&self, channel: Channel) -> usize {
        self.limits[channel as usize] - self.renet.channel_available_memory(channel as u8)
    }

    pub fn has_room_for_bulk(&self) -> bool {
        self.unconfirmed(Channel::Bulk) < BULK_WINDOW
    }

    /// Whether every reliable message has arrived.
    pub fn is_settled(&self) -> bool {
        self.unconfirmed(Channel::Reliable) == 0
    }

    pub fn take_packet(&mut self, packet: &[u8]) {
        // renet trusts the index of a slice, and panics where it is wrong.
        if catch_unwind(AssertUnwindSafe(|| self.renet.process_packet(packet))).is_err() {
            self.renet.disconnect();
        }
    }

    pub fn receive(&mut self, channel: Channel) -> Option<Bytes> {
        let bytes = self.renet.receive_message(channel as u8)?;
        // The sender is waiting to hear that it arrived.
        self.has_news |= !matches!(channel, Channel::Unreliable);
        Some(bytes)
    }

    /// Each flush also sends a packet of acknowledgements, so there is none until there is a reason.
    pub fn flush(&mut self) -> Vec<Vec<u8>> {
        let is_waiting = !self.is_settled() || self.unconfirmed(Channel::Bulk) > 0;
        let is_due = std::mem::take(&mut self.has_news) || (is_waiting && self.flushed.elapsed() >= RETRY);
        if !is_due {
            return Vec::new();
        }
        self.flushed = Instant::now();
        self.renet.update(self.flushed - std::mem::replace(&mut self.updated, self.flushed));
        self.renet.get_packets_to_send()
    }
}
