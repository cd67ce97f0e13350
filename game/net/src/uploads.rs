//! What is too large for one message, and goes to a guest piece by piece.

use std::collections::VecDeque;
use std::sync::Arc;

use super::messages::{Parcel, Piece};
use super::server::Connection;

const PIECE_BYTES: usize = 16 << 10;
/// A longer replay is not sent.
pub const MOST_REPLAY_BYTES: u64 = 64 << 20;

/// What one guest is waiting for, and how much of the first has been sent.
#[derive(Default)]
pub struct Uploads {
    queue: VecDeque<(Parcel, Arc<[u8]>)>,
    sent: usize,
}

impl Uploads {
    pub fn add(&mut self, parcel: Parcel, bytes: &Arc<[u8]>) {
        if self.queue.iter().all(|(queued, _)| *queued != parcel) {
            self.queue.push_back((parcel, Arc::clone(bytes)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn send(&mut self, connection: &mut Connection) {
        while connection.has_room_for_piece()
            && let Some((parcel, bytes)) = self.queue.front()
        {
            let end = (self.sent + PIECE_BYTES).min(bytes.len());
            connection.send_piece(&Piece {
                parcel: *parcel,
                offset: self.sent as u64,
                bytes: bytes[self.sent..end].into(),
            });
            self.sent = end;
            if end == bytes.len() {
                self.queue.pop_front();
                self.sent = 0;
            }
        }
    }
}
