//! Why a layout has no road to speak of. Lesser faults are [`Problem`](super::Problem)s.

use super::{MAX_LENGTH_M, MIN_LENGTH_M};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TrackError {
    #[error("the road has {0} points, and needs 3")]
    TooFewPoints(usize),
    #[error("the road is {0} m long from point to point, and needs {MIN_LENGTH_M} m")]
    TooShort(f32),
    #[error("the road is {0} m long from point to point, and the limit is {MAX_LENGTH_M} m")]
    TooLong(f32),
    #[error("points {0} and {1} are in the same place; move or remove one")]
    SamePlace(usize, usize),
    #[error("the road passes through one place more than 30 times, which is the limit")]
    TooManyCrossings,
    #[error("the road's model cannot be used: {0}")]
    Model(String),
    #[error("it cannot be raced in reverse: near x {x:.0}, z {z:.0}, {obstacle}")]
    OneWay { x: f32, z: f32, obstacle: String },
    #[error("it cannot be raced in reverse: a jump bars the route that leads round a gate")]
    GateWithNoWayRound,
}
