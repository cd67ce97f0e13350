//! The workbench's panels, and where each is docked at first.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Vehicle,
    Race,
    Ai,
    Track,
    World,
    Modes,
    Theme,
    Game,
    Figures,
    View,
    Share,
    Telemetry,
    Laps,
    Sweep,
    Review,
    Compare,
    Balance,
    /// It floats over the race, and is not docked.
    Timeline,
}

pub const LEFT: &[Panel] =
    &[Panel::Vehicle, Panel::Race, Panel::Ai, Panel::Track, Panel::World, Panel::Modes, Panel::Theme, Panel::Game];
pub const RIGHT: &[Panel] = &[Panel::Figures, Panel::View, Panel::Share];
pub const BOTTOM: &[Panel] =
    &[Panel::Telemetry, Panel::Laps, Panel::Sweep, Panel::Review, Panel::Compare, Panel::Balance];

impl Panel {
    pub fn title(self) -> &'static str {
        match self {
            Self::Vehicle => "Vehicle",
            Self::Race => "Race",
            Self::Ai => "AI",
            Self::Track => "Track",
            Self::World => "World",
            Self::Modes => "Modes",
            Self::Theme => "Theme",
            Self::Game => "Game",
            Self::Figures => "Figures",
            Self::View => "View",
            Self::Share => "Share",
            Self::Telemetry => "Telemetry",
            Self::Laps => "Laps",
            Self::Sweep => "Sweep",
            Self::Review => "Review",
            Self::Compare => "Compare",
            Self::Balance => "Balance",
            Self::Timeline => super::timeline::TITLE,
        }
    }

    /// The panel that a pad's shoulder button turns to: the next for 1, and the one before for -1.
    pub fn neighbour(self, step: isize) -> Self {
        let all = [LEFT, RIGHT, BOTTOM, &[Self::Timeline]].concat();
        let index = all.iter().position(|panel| *panel == self).unwrap_or(0) as isize;
        all[(index + step).rem_euclid(all.len() as isize) as usize]
    }
}
