//! The scripts that follow a race.

use hairpin_engine::clock::TICK_RATE;
use hairpin_race::sim::Setup;
use hairpin_race::sim::race::{Race, Ruling};
use hairpin_rules::{Cue, Referee, ScriptState, Text, Word};

use crate::modes::{Readout, Scoreboard, Tone};
use crate::words::{Argument, Phrase};

const MESSAGE_TICKS: u64 = 3 * TICK_RATE as u64;
/// A sound is on offer for this long, which covers a guest's delay.
const SOUND_TICKS: u64 = TICK_RATE as u64 / 2;

#[derive(Default)]
pub struct Referees(pub Vec<Referee>);

/// Each script's state, by the name of its file.
pub type SavedScripts = Vec<(String, ScriptState)>;

fn name_of(referee: &Referee) -> String {
    referee.path().file_name().unwrap_or_default().to_string_lossy().into()
}

fn phrase_of(Text { written, words }: &Text) -> Phrase {
    words.iter().fold(Phrase::written(written), |phrase, (name, word)| match word {
        Word::Number(number) => phrase.with(name, Argument::Number(*number)),
        Word::Text(text) => phrase.with(name, text.as_str()),
        Word::Driver(driver) => phrase.with(name, Argument::name("driver", driver)),
    })
}

impl Referees {
    /// Call with each new setup. A script that is still there, or has only been renamed, keeps what it remembers.
    pub fn match_setup(&mut self, setup: &Setup) {
        let mut old = std::mem::take(&mut self.0);
        for script in &setup.scripts {
            let is_it = |referee: &Referee| referee.path() == script.path || referee.has_source(&script.source);
            let kept = old.iter().position(is_it).map(|index| old.remove(index));
            let mut referee = kept.unwrap_or_else(|| Referee::new(script, setup));
            referee.take_edit(script, setup);
            self.0.push(referee);
        }
    }

    pub fn follow(&mut self, race: &Race, rulings: &mut Vec<Ruling>) {
        for referee in &mut self.0 {
            rulings.extend(referee.follow(race));
        }
    }

    pub fn save(&self) -> SavedScripts {
        self.0.iter().map(|referee| (name_of(referee), referee.state.clone())).collect()
    }

    /// A script that was not there then starts afresh.
    pub fn restore(&mut self, saved: &SavedScripts) {
        for referee in &mut self.0 {
            let own = saved.iter().find(|(name, _)| *name == name_of(referee));
            referee.state = own.map(|(_, state)| state.clone()).unwrap_or_default();
        }
    }

    /// Adds what the scripts show and play to one car's driver.
    pub fn show(&self, race: &Race, car: usize, scoreboard: &mut Scoreboard) {
        let Some(car) = race.cars().get(car) else { return };
        let is_within = |tick: u64, ticks: u64| race.tick() < tick + ticks;
        for state in self.0.iter().map(|referee| &referee.state) {
            scoreboard.verdict = state.verdict().map(phrase_of).or(scoreboard.verdict.take());
            for (is_own, display) in state.displays(car.id) {
                for (panel, slot) in display.panels.iter().zip(scoreboard.readouts.iter_mut().filter(|it| it.is_none()))
                {
                    let tone = if is_own { Tone::Good } else { Tone::Neutral };
                    let readout = Readout::new(Phrase::written(&panel.label), &panel.figure, tone);
                    *slot = Some(Readout { share: panel.share, ..readout });
                }
                if let Some(cue) = display.message.as_ref().filter(|cue| is_within(cue.tick, MESSAGE_TICKS)) {
                    *if is_own { &mut scoreboard.message } else { &mut scoreboard.banner } =
                        Some(phrase_of(&cue.content));
                }
                let sound = display.sound.iter().filter(|cue| is_within(cue.tick, SOUND_TICKS));
                let sound = sound.map(|Cue { tick, content }| (*tick, content.clone()));
                scoreboard.sound = scoreboard.sound.take().into_iter().chain(sound).max_by_key(|(tick, _)| *tick);
            }
        }
    }
}
