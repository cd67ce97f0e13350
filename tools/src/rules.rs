//! The flags that say what rules a race is played by.

use anyhow::Result;
use hairpin_content::modes::{Career, Choice, ModeSession, RunningMode};
use hairpin_content::project::{Lineup, Project};

#[derive(clap::Args)]
pub struct Rules {
    /// The mode: a script's id such as elimination, or one such as arcade or championship:club-cup [default: quick-race]
    #[arg(long, global = true, value_name = "ID")]
    pub mode: Option<Choice>,
    /// Put item boxes on the road [default: as in settings.json]
    #[arg(long, global = true)]
    pub items: bool,
}

impl Rules {
    pub fn choice(&self) -> Choice {
        self.mode.clone().unwrap_or_default()
    }

    pub fn lineup(&self, lineup: Lineup) -> Lineup {
        Lineup { items: self.items.then_some(true), ..lineup }
    }

    /// A race on the grid. `round` counts from 0, in a mode that has several.
    pub fn start(&self, project: &Project, lineup: Lineup, round: usize) -> Result<ModeSession> {
        let mut mode = RunningMode::of_round(&self.choice(), project, round)?;
        let setup = mode.strict_setup(project, &self.lineup(lineup))?;
        Ok(ModeSession::new(mode, setup, &Career::default()))
    }
}

/// Says what went wrong in a race's scripts. Returns whether anything did.
pub fn tell_of_faults(session: &ModeSession) -> bool {
    session.script_faults().inspect(|fault| tell!("error: {fault}")).count() > 0
}
