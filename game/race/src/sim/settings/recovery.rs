//! When a car is put back on the road.

use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

tunable! {
    /// When a car is put back on the road.
    pub struct Recovery {
        /// Time on its side or roof.
        flipped_s: f32 = 1.2 => Kind::number(0.2, 10.0),
        /// Time with a pedal down and going nowhere.
        stuck_s: f32 = 4.0 => Kind::number(1.0, 20.0),
        /// Time beyond the walls or the run-off.
        off_course_s: f32 = 3.0 => Kind::number(0.2, 20.0),
        /// The most that leaving the road may save before it counts as a shortcut.
        shortcut_m: f32 = 3.0 => Kind::number(0.5, 50.0),
        /// The speed that a car is put back with.
        rolling_start_mps: f32 = 8.0 => Kind::number(0.0, 30.0),
        /// The road left before a jump, to gather speed.
        run_up_m: f32 = 140.0 => Kind::number(20.0, 400.0),
    }
}
