//! A car's readings, for plots and for CSV.

use std::io;

use hairpin_physics::clock::TICK_RATE;

use super::race::{Car, Race};

/// Readings are taken this many times a second.
pub const SAMPLE_RATE: u32 = 60;

macro_rules! channels {
    (
        |$race:ident, $car:ident| $($variant:ident $column:literal $reading:expr;)+
        => $($later_column:literal $later_reading:expr;)+
    ) => {
        /// One of the first columns of a trace.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Channel { $($variant),+ }

        // `Channel` can be matched whole, so it cannot gain a case for the later columns.
        const COLUMNS: &[&str] = &[$($column,)+ $($later_column),+];

        impl Sample {
            pub fn of($race: &Race, $car: &Car) -> Self {
                Self([$($reading,)+ $($later_reading),+])
            }
        }
    };
}

channels! { |race, car|
    Time "time_s" race.time() as f32;
    Lap "lap" car.progress.laps().floor() as f32 + 1.0;
    Distance "lap_distance_m" car.progress.laps().rem_euclid(1.0) as f32 * race.setup().track.lap_length;
    X "x_m" car.state.motion.pose.position.x;
    Y "y_m" car.state.motion.pose.position.y;
    Z "z_m" car.state.motion.pose.position.z;
    Lateral "lateral_m" car.place.lateral;
    Speed "speed_mps" car.speed();
    Steer "steer" car.controls.steer;
    Throttle "throttle" car.controls.throttle;
    Brake "brake" car.controls.brake;
    Handbrake "handbrake" car.controls.handbrake.into();
    AirBrake "air_brake" car.handling.air_brake;
    Rpm "rpm" car.state.rpm;
    Gear "gear" car.state.gear as f32;
    Slide "slide_deg" if car.speed() > 2.0 { car.state.motion.slide_angle().to_degrees() } else { 0.0 };
    SlipFrontLeft "slip_fl_deg" slip_or_swivel(car).to_degrees();
    SlipFrontRight "slip_fr_deg" car.state.wheels[1].slip_angle.to_degrees();
    SlipRearLeft "slip_rl_deg" car.state.wheels[2].slip_angle.to_degrees();
    SlipRearRight "slip_rr_deg" car.state.wheels[3].slip_angle.to_degrees();
    SpinFrontLeft "spin_fl" car.state.wheels[0].spin_slip;
    SpinFrontRight "spin_fr" car.state.wheels[1].spin_slip;
    SpinRearLeft "spin_rl" car.state.wheels[2].spin_slip;
    SpinRearRight "spin_rr" car.state.wheels[3].spin_slip;
    LoadFrontLeft "load_fl_n" car.state.wheels[0].load;
    LoadFrontRight "load_fr_n" car.state.wheels[1].load;
    LoadRearLeft "load_rl_n" car.state.wheels[2].load;
    LoadRearRight "load_rr_n" car.state.wheels[3].load;
    TravelFrontLeft "travel_fl_m" car.state.wheels[0].compression;
    TravelFrontRight "travel_fr_m" car.state.wheels[1].compression;
    TravelRearLeft "travel_rl_m" car.state.wheels[2].compression;
    TravelRearRight "travel_rr_m" car.state.wheels[3].compression;
    =>
    "kick_charge" car.handling.moves.charge;
    "kick_s" car.handling.moves.kick_s;
    "drift" car.handling.moves.drift;
    "slipstream" car.handling.moves.slipstream;
    "up_y" car.state.motion.pose.up().y;
}

/// With no tyre to slip, the column has the angle of whatever steers.
fn slip_or_swivel(car: &Car) -> f32 {
    let front_left = &car.state.wheels[0];
    if car.entrant.vehicle.dynamics().has_tyres() { front_left.slip_angle } else { front_left.steer_angle }
}

/// Every reading of one car at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample([f32; COLUMNS.len()]);

impl Sample {
    /// Whether the race's last tick is one to take readings on.
    pub fn is_due(race: &Race) -> bool {
        race.tick().is_multiple_of((TICK_RATE / SAMPLE_RATE).into())
    }
}

impl std::ops::Index<Channel> for Sample {
    type Output = f32;

    fn index(&self, channel: Channel) -> &f32 {
        &self.0[channel as usize]
    }
}

impl Sample {
    /// Leaves some columns empty, by their names.
    pub fn without(mut self, columns: &[&str]) -> Self {
        for (value, _) in self.0.iter_mut().zip(COLUMNS).filter(|(_, name)| columns.contains(name)) {
            *value = f32::NAN;
        }
        self
    }
}

/// Writes samples as CSV, one row for each car and moment.
pub struct TraceWriter<W: io::Write>(csv::Writer<W>);

impl<W: io::Write> TraceWriter<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(output);
        csv.write_record(["car"].iter().chain(COLUMNS))?;
        Ok(Self(csv))
    }

    pub fn write(&mut self, name: &str, sample: &Sample) -> io::Result<()> {
        // A spreadsheet would run a name that starts like a formula.
        let is_formula = name.starts_with(['=', '+', '-', '@', '\t', '\r']);
        self.0.write_field(if is_formula { format!("'{name}") } else { name.into() })?;
        let text = |value: f32| {
            if value.is_nan() { String::new() } else { ((value * 1000.0).round() / 1000.0 + 0.0).to_string() }
        };
        Ok(self.0.write_record(sample.0.map(text))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
