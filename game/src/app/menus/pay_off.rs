//! What an event or a championship has brought: its trophy, its stars, what they have opened, and what is next.

use std::sync::Arc;

use glam::Vec2;
use hairpin_content::modes::championship::{Championship, players_place};
use hairpin_content::modes::{Holdings, Medal, trophy_for};
use hairpin_content::project::modes::career::{EVENT_STARS, Event, EventFormat};
use hairpin_content::say;
use hairpin_view::hud::style::{PLATE, star};
use hairpin_view::showpiece::Prize;

use super::list::Cursor;
use super::page::{CHOOSE, LEFT, Page};
use super::{Command, Context, Menus, Screen, map};

/// Each new vehicle has the stand for this long.
const TURN_S: f32 = 5.0;

#[derive(Default)]
pub struct PayOff {
    /// What the player had when the last pay-off was shown, or the last race was started from the garage.
    pub before: Option<Holdings>,
    gained: Holdings,
    prize: Prize,
}

/// The trophy for the race or the championship that has just ended.
fn trophy(event: Option<&Event>, context: &Context) -> Medal {
    let (race, career) = (context.mode_session.race(), context.profile.progress());
    if let Some(round) = context.mode_session.mode().get::<Championship>() {
        let table = career.season(round.id()).map(|season| season.standings(round.series()));
        return table.map_or(Medal::None, |table| trophy_for(players_place(&table, race) as u32));
    }
    let best = race.players().map(|car| race.cars()[car].position).min();
    match event {
        Some(event) if event.format == EventFormat::TimeTrial => map::trophy_of(event, career, context.project),
        // The last of two or three has won nothing.
        _ => best.filter(|place| *place < race.cars().len()).map_or(Medal::None, |place| trophy_for(place as u32)),
    }
}

fn list_gains(page: &Page, gained: &Holdings) {
    let words = page.words;
    let names = gained.vehicles.iter().map(|id| ("new-vehicle", words.name("vehicle", id)));
    let names = names.chain(gained.tiers.iter().map(|name| ("new-tier", map::tier_name(words, name))));
    let names = names.chain(gained.paints.iter().map(|name| ("new-paint", words.name_or("paint", name, name))));
    for (key, name) in names.chain(gained.cheats.iter().map(|id| ("new-cheat", words.name("cheat", id)))) {
        page.pair(true, &words.get(key), &name);
    }
}

impl Menus {
    /// What should turn on the stand, while the pay-off is in front.
    pub fn prize(&self) -> Option<&Prize> {
        (self.top() == Some(Screen::PayOff)).then_some(&self.pay_off.prize)
    }

    pub(super) fn open_pay_off(&mut self, context: &Context) {
        let now = context.profile.progress().holdings(context.project);
        self.pay_off.gained = now.gained_since(self.pay_off.before.as_ref().unwrap_or(&now));
        self.pay_off.before = Some(now);
        self.open(Screen::PayOff);
    }

    pub(super) fn pay_off(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let (words, project, career) = (page.words, context.project, context.profile.progress());
        let key = context.mode_session.mode().event.as_deref();
        let event = key.and_then(|key| project.career().event(key)).map(|(_, event)| event);
        let (medal, gained) = (trophy(event, context), &self.pay_off.gained);
        let new =
            gained.vehicles.iter().cycle().nth((self.open_s / TURN_S) as usize).and_then(|id| project.vehicle(id).ok());
        let own = || context.mode_session.race().setup().roster.first().map(|entrant| &entrant.vehicle);
        let vehicle = new.map(|(_, vehicle)| vehicle).or_else(|| own().filter(|_| medal == Medal::None));
        self.pay_off.prize =
            Prize { vehicle: vehicle.map(Arc::clone), trophy: (medal != Medal::None).then_some(medal) };

        let title = if medal == Medal::None {
            words.get("heading-results")
        } else {
            words.name("medal", medal.word()).to_uppercase()
        };
        page.canvas.fade(Vec2::ZERO, Vec2::new(page.canvas.size().x, 156.0), [PLATE; 2]);
        page.title_within(&title, page.side().0 - LEFT - 20.0);
        page.hint(&[CHOOSE]);
        if let Some(event) = event {
            for index in 0..EVENT_STARS {
                let grown = (3.0 * (self.open_s - 0.3 * index as f32)).clamp(0.1, 1.0);
                let at = Vec2::new(page.side().0 + 50.0 + 100.0 * index as f32, 100.0);
                star(&page.canvas, at, 44.0 * grown, index < career.stars_in(event, project));
            }
            let stars = career.stars(project);
            page.fact(
                "career-stars",
                &if gained.stars > 0 { format!("{stars}  (+{})", gained.stars) } else { stars.to_string() },
            );
            if let Some(tier) = project.career().tiers.iter().find(|tier| tier.stars > stars) {
                page.pair(
                    false,
                    &map::tier_name(words, &tier.name),
                    &say!(words, "stars-to-go", count = tier.stars - stars),
                );
            }
        }
        list_gains(page, gained);

        let (mut list, mut command) = (page.long_list(cursor), None);
        if let Some(next) = event.and_then(|_| career.next_event(project, key)) {
            page.fact("next", &map::event_in_full(words, next, project));
            if list.button("next-event") {
                self.plan_event(next);
                command = Some(Command::ToGarage);
            }
        }
        let to_map = (event.is_some() && list.button("career")).then_some(Command::ToMap);
        command.or(to_map).or(list.button("main-menu").then_some(Command::MainMenu))
    }
}
