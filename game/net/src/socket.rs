//! The host's UDP socket, which answers from the address that it was asked at.
//!
//! A computer may have several addresses on one network, and would send everything from the first. A guest who had
//! called another would drop those answers, and so would its firewall.

use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::time::Duration;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};

/// The system may hand over several datagrams from one sender as one.
const BUFFER_BYTES: usize = 64 << 10;
/// The callers are forgotten once there are this many. A guest is learnt again from its next datagram.
const MOST_CALLERS: usize = 4096;

pub struct HostSocket {
    socket: UdpSocket,
    state: UdpSocketState,
    buffer: Vec<u8>,
    /// Which of our addresses each caller last wrote to.
    called_at: HashMap<SocketAddr, IpAddr>,
}

impl HostSocket {
    /// `receive` waits for no longer than `patience`.
    pub fn open(address: SocketAddr, patience: Duration) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        let state = UdpSocketState::new((&socket).into())?;
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(patience))?;
        Ok(Self { socket, state, buffer: vec![0; BUFFER_BYTES], called_at: HashMap::new() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// The next datagrams, which are all from one sender.
    pub fn receive(&mut self) -> io::Result<(SocketAddr, Vec<Vec<u8>>)> {
        let mut metas = [RecvMeta::default()];
        self.state.recv((&self.socket).into(), &mut [IoSliceMut::new(&mut self.buffer)], &mut metas)?;
        let [meta] = metas;
        if self.called_at.len() >= MOST_CALLERS {
            self.called_at.clear();
        }
        if let Some(own) = meta.dst_ip {
            self.called_at.insert(meta.addr, own);
        }
        let datagrams = self.buffer[..meta.len].chunks(meta.stride.max(1));
        Ok((meta.addr, datagrams.map(<[u8]>::to_vec).collect()))
    }

    /// A datagram that cannot be sent counts as lost.
    pub fn send(&self, datagram: &[u8], to: SocketAddr) {
        let src_ip = self.called_at.get(&to).copied();
        let transmit = Transmit { destination: to, ecn: None, contents: datagram, segment_size: None, src_ip };
        let _ = self.state.try_send((&self.socket).into(), &transmit);
    }
}
