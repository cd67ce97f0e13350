//! Where the cars stand at the start.

use super::Track;

const COLUMN_M: f32 = 3.4;
/// The least that a track's file may ask for.
const TIGHTEST_ROWS_M: f32 = 8.0;
/// No car stands nearer than this to the wall at an end of a stage.
pub(crate) const STAGE_END_ROOM_M: f32 = 6.0;
/// A grid that is too long for the road behind a stage's start line may take up this share of the stage.
const MOST_STAGE_SHARE: f32 = 0.5;

/// How the cars are set out.
#[derive(Clone, Copy)]
struct Formation {
    columns: usize,
    row_spacing_m: f32,
}

impl Track {
    /// As many columns as the road has room for, with the rows close together.
    fn tightest_formation(&self) -> Formation {
        let [left, right] = self.at(self.start).half_width;
        Formation { columns: (((left + right) / COLUMN_M) as usize).max(1), row_spacing_m: TIGHTEST_ROWS_M }
    }

    fn behind(&self, formation: Formation, slot: usize) -> f32 {
        self.layout.grid.setback_m + slot as f32 / formation.columns as f32 * formation.row_spacing_m
    }

    /// The designer's, unless so many cars would not fit behind a stage's start line.
    fn formation(&self, cars: usize) -> Formation {
        let (grid, tightest) = (&self.layout.grid, self.tightest_formation());
        let own = Formation { columns: tightest.columns.min(grid.columns as usize), row_spacing_m: grid.row_spacing_m };
        let fits = self.behind(own, cars.saturating_sub(1)) <= self.start - STAGE_END_ROOM_M;
        if fits || !self.is_stage() || cars == 0 { own } else { tightest }
    }

    /// Where the car that starts `slot` places from the front stands: metres behind the line, and its lateral offset.
    pub fn grid_slot(&self, slot: usize) -> (f32, f32) {
        self.grid_slot_among(slot, 0)
    }

    /// The same in a field of `cars`, which may have to close up.
    pub fn grid_slot_among(&self, slot: usize, cars: usize) -> (f32, f32) {
        let formation = self.formation(cars);
        let (behind, columns) = (self.behind(formation, slot), formation.columns);
        let [left, right] = self.at(self.start - behind).half_width;
        let spread = ((left + right) / columns as f32).min(2.0 * COLUMN_M);
        (behind, (right - left) / 2.0 + ((slot % columns) as f32 - (columns - 1) as f32 / 2.0) * spread)
    }

    /// How many cars a stage has room for. A circuit's grid goes on round the lap.
    pub fn most_cars(&self) -> Option<usize> {
        let Formation { columns, row_spacing_m } = self.tightest_formation();
        let room_m = self.start - STAGE_END_ROOM_M + MOST_STAGE_SHARE * self.lap_length;
        self.is_stage().then_some(1 + (room_m / row_spacing_m * columns as f32) as usize)
    }
}
