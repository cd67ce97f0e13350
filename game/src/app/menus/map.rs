//! The career's map: a road for each tier, with a stop for each event.

use glam::{IVec2, Vec2, vec2};
use hairpin_content::modes::{Career, Medal, trophy_for};
use hairpin_content::project::Project;
use hairpin_content::project::modes::career::{EVENT_STARS, Event, EventFormat, Tier};
use hairpin_content::say;
use hairpin_content::words::Words;
use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_engine::ui::Canvas;
use hairpin_view::hud::style::*;

use super::list::draw_more;
use super::page::{CHOOSE, LEFT, LIST_TOP, Page};
use super::{Context, Menus, Screen, difficulty, series, trophies};

const STOP_RADIUS: f32 = 19.0;
const STOP_PITCH: f32 = 56.0;

/// The stop that is pointed at, as its place in its tier and that tier, and the first that is in sight.
#[derive(Default)]
pub struct Map {
    at: IVec2,
    first_shown: IVec2,
}

pub(super) fn tier_name(words: &Words, name: &str) -> String {
    words.name_or("tier", name, name)
}

/// Such as `Duel with Comet` or `Club cup`.
pub(super) fn event_name(words: &Words, event: &Event) -> String {
    match event.format {
        _ if !event.title.trim().is_empty() => words.name_or("event", &event.key(), &event.title),
        EventFormat::Duel => say!(words, "event-duel", rival = words.driver(event.rival.trim())),
        EventFormat::Race if event.mode.trim().is_empty() => words.get("event-race"),
        _ => words.say(&event.choice().name()),
    }
}

/// With its track, if it has one.
pub(super) fn event_in_full(words: &Words, event: &Event, project: &Project) -> String {
    let track = (event.format != EventFormat::Cup).then(|| words.name("track", &project.track_of(event)));
    words.list([event_name(words, event)].into_iter().chain(track))
}

/// Each format has a sign of its own.
fn draw_sign(canvas: &Canvas, event: &Event, at: Vec2, colour: Rgba) {
    let place = |[x, y]: [f32; 2]| at + vec2(x, y) * 0.6 * STOP_RADIUS;
    match event.format {
        EventFormat::Cup => trophy(canvas, at, 0.68 * STOP_RADIUS, colour),
        EventFormat::TimeTrial => {
            canvas.line((0..=17).map(|step| place(Vec2::from_angle(step as f32 * 0.393).into())), 2.2, colour);
            canvas.line([[0.0, -0.7], [0.0, 0.0], [0.5, 0.3]].map(place), 2.2, colour);
        }
        EventFormat::Duel => {
            canvas.polygon(&[[-1.1, -0.7], [-0.1, 0.0], [-1.1, 0.7]].map(place), colour);
            canvas.polygon(&[[1.1, 0.7], [0.1, 0.0], [1.1, -0.7]].map(place), colour);
        }
        EventFormat::Race if event.mode.trim().is_empty() => {
            for (x, y) in [(-0.9, -0.9), (0.3, -0.9), (-0.3, -0.3), (-0.9, 0.3), (0.3, 0.3)] {
                canvas.polygon(&[[x, y], [x + 0.6, y], [x + 0.6, y + 0.6], [x, y + 0.6]].map(place), colour);
            }
        }
        EventFormat::Race => {
            canvas.line([[0.45, -1.0], [-0.5, 0.1], [0.5, -0.1], [-0.45, 1.0]].map(place), 3.4, colour)
        }
    }
}

fn draw_stop(canvas: &Canvas, event: &Event, at: Vec2, stars: Option<u32>, is_chosen: bool) {
    if is_chosen {
        canvas.disc(at, STOP_RADIUS + 7.0, CREAM);
    }
    let [paper, ink] = match stars {
        _ if is_chosen => [CORAL, ON_ACCENT],
        None => [faded(DIM, 0.35), DIM],
        Some(0) => [CREAM, INK],
        Some(_) => [GOLD, INK],
    };
    canvas.disc(at, STOP_RADIUS, INK);
    canvas.disc(at, STOP_RADIUS + if is_chosen { 4.0 } else { 0.0 }, paper);
    draw_sign(canvas, event, at, ink);
    for index in 0..stars.map_or(0, |_| EVENT_STARS) {
        star(canvas, at + vec2(15.0 * (index as f32 - 1.0), STOP_RADIUS + 12.0), 7.5, Some(index) < stars);
    }
}

impl Map {
    fn move_by(&mut self, step: IVec2, tiers: &[Tier], shown: IVec2) {
        for _ in 0..tiers.len() {
            self.at.y = (self.at.y + step.y).rem_euclid(tiers.len() as i32);
            if !tiers[self.at.y as usize].events.is_empty() {
                break;
            }
        }
        let count = tiers[self.at.y as usize].events.len().max(1) as i32;
        self.at.x = (self.at.x.min(count - 1) + step.x).rem_euclid(count);
        self.first_shown = self.first_shown.clamp((self.at + 1 - shown).max(IVec2::ZERO), self.at);
    }

    /// Returns whether the stop that is pointed at was clicked.
    fn show(&mut self, page: &Page, context: &Context) -> bool {
        let (canvas, project, career) = (&page.canvas, context.project, context.profile.progress());
        let (tiers, open, stars) = (&project.career().tiers, career.open_events(project), career.stars(project));
        let (label, top) = (canvas.legible(19.0), LIST_TOP - 40.0);
        let pitch = vec2(STOP_PITCH, label + 2.0 * STOP_RADIUS + 30.0);
        let shown = (vec2(page.list_width() + 20.0, page.foot() - top) / pitch).as_ivec2().max(IVec2::ONE);
        self.move_by(page.intent.step, tiers, shown);
        let middle = LEFT + page.list_width() / 2.0;
        if self.first_shown.y > 0 {
            draw_more(canvas, vec2(middle, top - 9.0), -1.0);
        }
        if self.first_shown.y + shown.y < tiers.len() as i32 {
            draw_more(canvas, vec2(middle, top + pitch.y * shown.y as f32 + 4.0), 1.0);
        }
        let mut is_clicked = false;
        for (row, tier) in (0..).zip(tiers).skip(self.first_shown.y as usize).take(shown.y as usize) {
            let corner = vec2(LEFT, top + pitch.y * (row - self.first_shown.y) as f32);
            let backing = vec2(page.list_width() + 30.0, pitch.y - 3.0);
            canvas.fade(corner - vec2(12.0, 1.0), backing, [PLATE; 2]);
            let mut name = tier_name(page.words, &tier.name);
            if tier.stars > stars {
                name = page.words.list([name, say!(page.words, "stars", count = tier.stars)]);
            }
            let colour = if tier.stars > stars { DIM } else { GOLD };
            fitted(canvas, corner + Vec2::Y * label / 2.0, vec2(page.list_width(), label), 0.0, colour, &name);
            let place = |column: f32| {
                corner + vec2(pitch.x * (column - self.first_shown.x as f32 + 0.4), label + STOP_RADIUS + 4.0)
            };
            let last = (tier.events.len() as f32 - 1.0).min((self.first_shown.x + shown.x) as f32 - 0.4);
            let first = (self.first_shown.x as f32 - 0.6).max(0.0);
            canvas.line(
                [place(first), place(last.max(first))],
                7.0,
                faded(DIM, if tier.stars > stars { 0.3 } else { 0.8 }),
            );
            for (column, event) in (0..).zip(&tier.events).skip(self.first_shown.x as usize).take(shown.x as usize) {
                let (stop, at) = (IVec2::new(column, row), place(column as f32));
                let is_open = open.iter().any(|(_, other)| std::ptr::eq(event, *other));
                draw_stop(canvas, event, at, is_open.then(|| career.stars_in(event, project)), stop == self.at);
                if page.area(&event.key(), at - Vec2::X * pitch.x / 2.0, Vec2::splat(pitch.x)).is_some() {
                    is_clicked = std::mem::replace(&mut self.at, stop) == stop;
                }
            }
        }
        is_clicked
    }
}

fn describe(page: &Page, tier: &Tier, event: &Event, is_open: bool, context: &Context) {
    let (words, project, career) = (page.words, context.project, context.profile.progress());
    let division = project.division_of(event);
    page.pair(true, &event_name(words, event), &words.division(division, project));
    let lacking = tier.stars.saturating_sub(career.stars(project));
    if lacking > 0 {
        page.aside(&say!(words, "tier-needs", count = lacking));
    } else if !is_open {
        page.aside(&trophies::ways_to_unlock(division.1, context));
    }
    let script = event.choice().declaration(project);
    if event.format != EventFormat::Cup {
        let has_laps = script.is_none_or(|declared| declared.laps.is_none());
        let is_stage = project.track(&event.track).is_ok_and(|(_, track)| track.is_stage());
        let laps = (has_laps && !is_stage).then(|| say!(words, "laps", count = event.laps));
        let rules = laps.into_iter().chain(event.items.then(|| words.get("the-items")));
        page.pair(false, &words.name("track", &project.track_of(event)), &words.list(rules));
    }
    let goals = match event.format {
        EventFormat::TimeTrial => {
            [Medal::Bronze, Medal::Silver, Medal::Gold].map(|medal| words.name("medal", medal.word()))
        }
        _ => event.places().map(|place| words.place(place as usize)),
    };
    let won = career.stars_in(event, project);
    for (count, goal) in (1..).zip(&goals).filter(|(count, goal)| goals.get(*count as usize) != Some(goal)) {
        let Some(at) = page.table_row(false, &[(0.97, 1.0, goal)]) else { continue };
        (0..count)
            .for_each(|index| star(&page.canvas, at + Vec2::X * (26.0 + 28.0 * index as f32), 12.0, count <= won));
    }
    trophies::placings(page, &career.placings_in(event));
    page.aside(&words.description("event", &event.key(), &event.description));
    if let Some(declared) = script {
        page.aside(&words.description("script", event.mode.trim(), &declared.description));
    } else if let (EventFormat::Cup, Ok((id, cup))) = (event.format, project.series(&event.series)) {
        if let Some(season) = career.season(id).filter(|season| !season.results.is_empty() && !season.is_complete(cup))
        {
            page.fact("next", &say!(words, "round-number", round = season.results.len() + 1));
        }
        series::describe_series(page, id, cup, context);
    } else {
        page.aside(&words.description("tier", &tier.name, &tier.description));
    }
}

/// The trophy that an event has earned.
pub(super) fn trophy_of(event: &Event, career: &Career, project: &Project) -> Medal {
    let best = career.placings_in(event).iter().map(|placing| trophy_for(placing.place)).max();
    best.unwrap_or(Medal::None).max(if event.format == EventFormat::TimeTrial {
        career.medal_in(event, project)
    } else {
        Medal::None
    })
}

impl Menus {
    /// Opens the map at the event to play next.
    pub fn open_map(&mut self, project: &Project, career: &Career) {
        let next = career.next_event(project, None);
        for (row, tier) in (0..).zip(&project.career().tiers) {
            if let Some(column) =
                tier.events.iter().position(|event| next.is_some_and(|next| std::ptr::eq(event, next)))
            {
                self.map.at = IVec2::new(column as i32, row);
            }
        }
        self.open(Screen::Career);
    }

    pub(super) fn plan_event(&mut self, event: &Event) {
        self.plan.choice = event.choice();
        self.plan.event = Some(event.key());
    }

    pub(super) fn map(&mut self, page: &Page, context: &mut Context) {
        let (words, project) = (page.words, context.project);
        if project.career().tiers.is_empty() {
            return self.close_top();
        }
        let left = page.canvas.size().x - 330.0 - 130.0 * page.zoom();
        let page = &Page { side_corner: Some(vec2(left, LIST_TOP - 36.0)), ..*page };
        page.narrow_heading("heading-career");
        if context.devices.is_pressed(PadButton::X, KeyCode::Tab) {
            self.step_difficulty(context);
        }
        page.hint(&[CHOOSE]);
        let level = difficulty::name(words, self.difficulty(project));
        page.add_hint(["X", "Tab"], &format!("{}: {level}", words.get("difficulty")));
        let career = context.profile.progress();
        let all = EVENT_STARS as usize * project.career().events().count();
        star(&page.canvas, vec2(left - 34.0, 92.0), 24.0, true);
        page.beside_title(&say!(words, "out-of", count = career.stars(project), all = all));

        let is_clicked = self.map.show(page, context);
        let tier = &project.career().tiers[self.map.at.y as usize];
        let Some(event) = tier.events.get(self.map.at.x as usize) else { return };
        let is_open = career.open_events(project).iter().any(|(_, other)| std::ptr::eq(event, *other));
        describe(page, tier, event, is_open, context);
        if is_open && (is_clicked || page.intent.accept) {
            self.plan_event(event);
            self.open_garage(context);
        }
    }
}
