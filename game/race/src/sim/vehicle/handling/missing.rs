//! The moves that a vehicle lacks, as one from the first release does, and fitting them.

use super::{AirBrake, Kick, Slipstream};
use crate::sim::Vehicle;

/// The slide of a stock car that had no held slide. A held one is wider by as much as the defaults differ.
const UNHELD_SLIDE_DEG: f32 = 17.0;
const WIDEST_SLIDE_DEG: f32 = 45.0;

/// A move that a new vehicle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StockMove {
    HeldSlide,
    Kick,
    Slipstream,
}

impl StockMove {
    pub const ALL: [Self; 3] = [Self::HeldSlide, Self::Kick, Self::Slipstream];

    pub fn name(self) -> &'static str {
        match self {
            Self::HeldSlide => "held slide",
            Self::Kick => "kick",
            Self::Slipstream => "slipstream",
        }
    }

    pub fn is_missing_from(self, vehicle: &Vehicle) -> bool {
        match self {
            Self::HeldSlide => vehicle.dynamics().has_tyres() && vehicle.air_brake.hold_share == 0.0,
            Self::Kick => vehicle.kick.push_mps2 == 0.0,
            Self::Slipstream => vehicle.slipstream.pull_mps2 == 0.0,
        }
    }

    /// Switches it on as a new vehicle has it, and leaves the rest of the tuning alone.
    pub fn fit_to(self, vehicle: &mut Vehicle) {
        match self {
            Self::HeldSlide => {
                let (own, stock) = (&mut vehicle.air_brake, AirBrake::default());
                own.slide_deg = (own.slide_deg * stock.slide_deg / UNHELD_SLIDE_DEG).round().min(WIDEST_SLIDE_DEG);
                own.slide_response = stock.slide_response;
                own.hold_share = stock.hold_share;
                own.speed_kept_share = stock.speed_kept_share;
            }
            Self::Kick => vehicle.kick.push_mps2 = Kick::default().push_mps2,
            Self::Slipstream => vehicle.slipstream.pull_mps2 = Slipstream::default().pull_mps2,
        }
    }
}

impl Vehicle {
    pub fn missing_moves(&self) -> Vec<StockMove> {
        StockMove::ALL.into_iter().filter(|stock| stock.is_missing_from(self)).collect()
    }
}
