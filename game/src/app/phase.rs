//! What the window is doing. Only the transitions in `game/flow.rs` change it.

/// The workbench can be open in any phase that has a race of the players', or a replay.
pub enum Phase {
    /// The title and its menus, over a race that is only scenery.
    FrontEnd,
    /// The race waits while the camera tours the track, as it has for this long.
    FlyOver {
        seconds: f32,
        landmark: Option<glam::Vec3>,
    },
    /// No menu is open, and the players have the controls.
    Driving,
    Paused,
    /// The first three are on show, and the race goes on out of sight.
    Podium,
    /// The players have finished, and the race goes on behind the results.
    Results,
    /// The race waits, and the phase `before` comes back when the replay is left.
    Replay {
        before: Box<Phase>,
    },
}

impl Phase {
    /// What `--status` calls it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::FrontEnd => "front end",
            Self::Driving => "driving",
            Self::Paused => "paused",
            Self::FlyOver { .. } => "fly-over",
            Self::Podium => "podium",
            Self::Results => "results",
            Self::Replay { .. } => "replay",
        }
    }
}
