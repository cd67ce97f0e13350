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
    Limit,
    Career,
    /// It floats over the race, and is not docked.
    Timeline,
}

pub const LEFT: &[Panel] =
    &[Panel::Vehicle, Panel::Race, Panel::Ai, Panel::Track, Panel::World, Panel::Modes, Panel::Theme, Panel::Game];
pub const RIGHT: &[Panel] = &[Panel::Figures, Panel::View, Panel::Share];
pub const BOTTOM: &[Panel] = &[
    Panel::Telemetry,
    Panel::Laps,
    Panel::Sweep,
    Panel::Review,
    Panel::Compare,
    Panel::Balance,
    Panel::Limit,
    Panel::Career,
];

/// Each job, and the panels that it brings to the front. The last of them gets the keys.
pub const JOBS: [(&str, [Panel; 3]); 6] = [
    ("Tune a car", [Panel::Figures, Panel::Telemetry, Panel::Vehicle]),
    ("Build a track", [Panel::View, Panel::Telemetry, Panel::Track]),
    ("Balance the field", [Panel::Figures, Panel::Ai, Panel::Balance]),
    ("Learn from testers", [Panel::Figures, Panel::Race, Panel::Review]),
    ("Make modes and a career", [Panel::View, Panel::Modes, Panel::Career]),
    ("Ship the game", [Panel::Share, Panel::Telemetry, Panel::Game]),
];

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
            Self::Limit => "Limit",
            Self::Career => "Career",
            Self::Timeline => super::timeline::TITLE,
        }
    }

    /// The share of the window's height that the bottom dock has while this is in front of it. A list needs more than a plot.
    pub fn dock_share(self) -> f32 {
        if self == Self::Telemetry { 0.27 } else { 0.42 }
    }

    /// The panel that a pad's shoulder button turns to: the next for 1, and the one before for -1.
    pub fn neighbour(self, step: isize) -> Self {
        let all = [LEFT, RIGHT, BOTTOM, &[Self::Timeline]].concat();
        let index = all.iter().position(|panel| *panel == self).unwrap_or(0) as isize;
        all[(index + step).rem_euclid(all.len() as isize) as usize]
    }
}
