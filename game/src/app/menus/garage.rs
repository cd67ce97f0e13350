//! Where players join, and each chooses a vehicle, all at the same time.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::list::{Intent, Navigator};
use super::page::Page;
use super::{Command, Context, Menus, Screen};
use crate::app::play::showroom_grid;
use crate::app::seats::Device;
use hairpin_content::job::Job;
use hairpin_content::modes::Picks;
use hairpin_content::project::VEHICLES;
use hairpin_content::say;
use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::measure::Figures;
use hairpin_race::sim::settings::MAX_LOCAL_PLAYERS;
use hairpin_view::hud::style::*;
use hairpin_view::player_colour;

const CARD_SIZE: Vec2 = vec2(280.0, 250.0);

/// With two rows of players, a card has no room for its figures.
const SHORT_CARD_HEIGHT: f32 = 112.0;

/// One player's card.
#[derive(Default)]
struct PlayerSlot {
    navigator: Navigator,
    is_ready: bool,
    /// The press that brought them here must not also choose for them.
    has_settled: bool,
}

#[derive(Default)]
pub struct Garage {
    slots: Vec<PlayerSlot>,
    measured: Vec<(Arc<Vehicle>, Figures)>,
    measuring: Job<(Arc<Vehicle>, Figures)>,
}

impl Garage {
    /// A vehicle's figures, once they have been measured beside the game.
    fn figures(&mut self, vehicle: &Arc<Vehicle>) -> Option<Figures> {
        self.measured.extend(self.measuring.poll());
        self.measured.retain(|(vehicle, _)| Arc::strong_count(vehicle) > 1);
        let known = self.measured.iter().find(|(other, _)| Arc::ptr_eq(other, vehicle)).map(|(_, figures)| *figures);
        if known.is_none() && !self.measuring.is_running() {
            let vehicle = Arc::clone(vehicle);
            self.measuring = Job::start(move |_| (Arc::clone(&vehicle), Figures::of(&vehicle)));
        }
        known
    }
}

impl Menus {
    /// The vehicles that the mode allows, locked ones included, with the starting class first.
    fn on_offer<'a>(&self, context: &Context<'a>) -> Vec<&'a str> {
        let project = context.project;
        let of_series = match self.plan.choice.kind.picks {
            Picks::Series => {
                project.series(&self.plan.choice.subject).ok().map(|(_, series)| project.vehicles_in(series.division()))
            }
            _ => None,
        };
        let mut ids = of_series.filter(|ids| !ids.is_empty()).unwrap_or_else(|| project.ids(VEHICLES));
        // Locked ones go last, or they would seem to be the end of the list.
        ids.sort_by_key(|id| (is_locked(id, context), project.rank_of_vehicle(id)));
        ids
    }

    fn join(&mut self, device: Device, context: &Context) {
        let (seat, offered) = (self.plan.players.len(), self.on_offer(context));
        let usual = context.project.settings().players.get(seat).map(|player| &player.vehicle);
        let wanted = context.lineup.seating.vehicles[seat].as_ref().or(usual);
        let wanted = wanted.and_then(|name| context.project.find(VEHICLES, name).ok());
        let open: Vec<_> = offered.iter().copied().filter(|id| !is_locked(id, context)).collect();
        let class = |id: &str| context.project.vehicle(id).ok().map(|(_, vehicle)| vehicle.division());
        let is_fair = |id: &&&str| self.plan.players.first().is_none_or(|(_, first)| class(first) == class(id));
        let fair = open.iter().filter(is_fair).cycle().nth(seat).or(offered.first());
        let vehicle = wanted.filter(|id| open.contains(id)).or(fair.copied());
        self.plan.players.push((device, vehicle.unwrap_or_default().into()));
        self.garage.slots.push(PlayerSlot::default());
    }

    pub(super) fn open_garage(&mut self, context: &Context) {
        self.plan.players.clear();
        self.garage.slots.clear();
        self.join(context.device, context);
        self.open(Screen::Garage);
    }

    /// Seats whoever asks to join, and says how to.
    fn take_newcomers(&mut self, page: &Page, context: &Context) {
        let devices = context.devices;
        let is_free = |device: &Device| self.plan.players.iter().all(|(own, _)| !own.overlaps(*device));
        let spare: Vec<_> = devices.for_driving().into_iter().filter(is_free).collect();
        let on_keys = self.plan.players.iter().position(|(device, _)| *device == Device::Keyboard);
        let invitation = match on_keys {
            Some(_) => page.words.get("join-or-share-keys"),
            None if spare.contains(&Device::Keyboard) => page.words.get("join-or-keys"),
            None => page.words.get("join-on-pad"),
        };
        let at = vec2(page.canvas.size().x / 2.0, 24.0);
        banner(&page.canvas, at, 21.0, [CREAM, PLATE], &invitation);
        // The page's own intent is empty in its first frame, when the press that opened it is still to be seen.
        let joins =
            |device: &&Device| page.intent.accept && Navigator::default().read(devices, &[**device], 0.0).accept;
        if let Some(device) = spare.iter().find(joins) {
            self.join(*device, context);
        } else if let Some(seat) = on_keys
            && devices.keyboard.is_some_and(|keys| keys.was_pressed(KeyCode::Tab))
        {
            self.plan.players[seat].0 = Device::Half(1);
            self.join(Device::Half(0), context);
        }
    }

    fn leave(&mut self, seat: usize) {
        let (left, _) = self.plan.players.remove(seat);
        self.garage.slots.remove(seat);
        // The other half's player gets the whole keyboard back.
        for (device, _) in self.plan.players.iter_mut().filter(|(device, _)| !device.is_pad() && !left.is_pad()) {
            *device = Device::Keyboard;
        }
    }

    /// Says how to work the page. With company, that includes the choice of view.
    fn choose_view(&self, page: &Page, context: &mut Context) {
        let car = (["Left, right"; 2], "car");
        if self.plan.players.len() == 1 {
            return page.hint(&[(["A", "Enter"], "ready"), car]);
        }
        let on_pad = context.devices.pads.iter().any(|pad| pad.was_pressed(PadButton::Y));
        context.options.shared_view ^=
            on_pad || context.devices.keyboard.is_some_and(|keys| keys.was_pressed(KeyCode::KeyV));
        let view = if context.options.shared_view { "hint-shared-view" } else { "hint-split-view" };
        page.hint(&[(["A", "Enter or Space"], "ready"), car, (["Y", "V"], view)]);
    }

    pub(super) fn garage(&mut self, page: &Page, context: &mut Context) -> Option<Command> {
        let (size, devices) = (page.canvas.size(), context.devices);
        let is_solo = self.plan.choice.kind.is_solo;
        let seconds = page.canvas.ui().io().delta_time;
        if !is_solo && self.plan.players.len() < MAX_LOCAL_PLAYERS {
            self.take_newcomers(page, context);
        }
        self.choose_view(page, context);

        let offered = self.on_offer(context);
        let count = self.plan.players.len();
        let mut leaver = None;
        for seat in 0..count {
            let (device, id) = &mut self.plan.players[seat];
            let slot = &mut self.garage.slots[seat];
            let from = if count == 1 { devices.all() } else { vec![*device] };
            let mut intent = slot.navigator.read(devices, &from, seconds);
            if !std::mem::replace(&mut slot.has_settled, true) {
                intent = Intent::default();
                slot.navigator.ignore_held();
            }
            let [columns, rows] = showroom_grid(count);
            let height = if rows == 1 { CARD_SIZE.y } else { SHORT_CARD_HEIGHT };
            let middle = if count == 1 {
                super::page::LEFT + CARD_SIZE.x / 2.0
            } else {
                size.x * ((seat % columns) as f32 + 0.5) / columns as f32
            };
            let foot = if seat / columns + 1 == rows { size.y - 62.0 } else { size.y / 2.0 - 14.0 };
            let corner = vec2(middle - CARD_SIZE.x / 2.0, foot - height);
            let arrow = page
                .area("Car", corner + Vec2::Y * 44.0, vec2(CARD_SIZE.x, 60.0))
                .map_or(0, |along| if along < 0.5 { -1 } else { 1 });
            intent.accept |= page.area("Ready", corner + Vec2::Y * (height - 18.0), vec2(CARD_SIZE.x, 40.0)).is_some();

            let step = if slot.is_ready { 0 } else { intent.step.x + intent.step.y + arrow };
            let index = offered.iter().position(|other| other == id).unwrap_or(0) as i32 + step;
            *id = offered
                .get(index.rem_euclid(offered.len().max(1) as i32) as usize)
                .map_or(String::new(), |id| (*id).into());
            let is_locked = is_locked(id, context);
            let is_gone = count > 1 && device.is_pad() && !devices.all().contains(device) && !devices.pads.is_empty();
            leaver = leaver.or((is_gone || (intent.back && !slot.is_ready)).then_some(seat));
            slot.is_ready = (slot.is_ready || intent.accept) && !intent.back && !is_locked;

            let status = match (is_locked, slot.is_ready) {
                (true, _) => ("card-locked", [DIM, INK]),
                (_, true) => ("card-ready", [INK, MINT]),
                _ => (
                    if count == 1 { "card-race" } else { "card-ask-ready" },
                    [hairpin_view::hud::style::ON_ACCENT, CORAL],
                ),
            };
            let Ok((id, vehicle)) = context.project.vehicle(id) else { continue };
            let card = Card {
                page,
                corner,
                height,
                colour: if count > 1 { rgba(player_colour(seat)) } else { CREAM },
                seat,
                device: *device,
                id,
                vehicle,
            };
            card.draw(self.garage.figures(vehicle), status, context);
            if count == 1 {
                let text = if is_locked {
                    super::career::ways_to_unlock(vehicle.class, context)
                } else {
                    page.words.description("vehicle", id, &vehicle.description)
                };
                page.paragraph(corner + CARD_SIZE + vec2(30.0, -44.0), 700.0, 2, &text);
            }
        }
        match leaver {
            Some(_) if count == 1 => self.close_top(),
            Some(seat) => self.leave(seat),
            None => return self.garage.slots.iter().all(|slot| slot.is_ready).then_some(Command::Start),
        }
        None
    }

    /// Lets the players choose again, after a start that failed.
    pub fn clear_ready(&mut self) {
        self.garage.slots.iter_mut().for_each(|slot| slot.is_ready = false);
    }
}

/// A game with nothing but locked vehicles has no lock, or it could not be played.
fn is_locked(id: &str, context: &Context) -> bool {
    let is_of_locked_class = |id: &str| {
        context
            .project
            .vehicle(id)
            .is_ok_and(|(_, vehicle)| context.profile.progress().is_locked(vehicle.class, context.project))
    };
    is_of_locked_class(id) && !context.project.ids(VEHICLES).into_iter().all(is_of_locked_class)
}

/// A label, its figure, a poor and a fine value, and how the figure is written.
type Bar<'a> = (&'a str, Option<f32>, [f32; 2], &'a dyn Fn(f32) -> String);

struct Card<'a> {
    page: &'a Page<'a>,
    corner: Vec2,
    height: f32,
    colour: Rgba,
    seat: usize,
    device: Device,
    id: &'a str,
    vehicle: &'a Vehicle,
}

impl Card<'_> {
    fn draw(&self, figures: Option<Figures>, (status, [ink, paper]): (&str, [Rgba; 2]), context: &Context) {
        let canvas = &self.page.canvas;
        let (words, units) = (context.words, context.options.units);
        let width = CARD_SIZE.x;
        let at = |x: f32, y: f32| self.corner + vec2(x, y);
        plate(canvas, at(0.0, 3.0), vec2(width, 25.0), PLATE);
        let player = say!(words, "player-number", number = self.seat + 1).to_uppercase();
        let division = words.division(self.vehicle.division(), context.project).to_uppercase();
        let device = match self.device {
            Device::Pad(index) => say!(words, "card-pad", number = index + 1),
            Device::Half(half) => words.get(["card-left-keys", "card-right-keys"][half]),
            Device::Keyboard => words.get("card-keys"),
        };
        fitted(canvas, at(11.0, 3.0), vec2(84.0, 18.0), 0.0, self.colour, &player);
        fitted(canvas, at(100.0, 3.0), vec2(58.0, 15.0), 0.0, DIM, &device);
        fitted(canvas, at(width - 9.0, 3.0), vec2(108.0, 18.0), 1.0, GOLD, &division);
        plate(canvas, at(0.0, 44.0), vec2(width, 52.0), CREAM);
        fitted(canvas, at(width / 2.0, 44.0), vec2(width - 70.0, 38.0), 0.5, INK, &words.name("vehicle", self.id));
        for (x, way) in [(22.0, -1.0), (width - 22.0, 1.0)] {
            let corners = [vec2(-6.0, -12.0), vec2(9.0, 0.0), vec2(-6.0, 12.0)];
            canvas.polygon(&corners.map(|corner| at(x, 44.0) + corner * way), CORAL);
        }

        let Figures { top_speed, sprint, braking, air_brake_radius, .. } = figures.unwrap_or_default();
        let mass = self.vehicle.chassis.mass_kg + self.vehicle.chassis.collision_mass_kg;
        let rows: [Bar; 5] = [
            (&words.get("card-top-speed"), top_speed, [45.0, 90.0], &|speed| {
                format!("{:.0} {}", units.speed(speed), units.word())
            }),
            (
                &say!(words, "card-sprint", speed = units.speed(100.0 / 3.6).round() as u32),
                sprint,
                [5.5, 1.8],
                &|seconds| format!("{seconds:.1} s"),
            ),
            (&words.get("card-braking"), braking, [38.0, 17.0], &|metres| format!("{metres:.0} m")),
            (&words.get("card-turning"), air_brake_radius, [42.0, 18.0], &|metres| format!("{metres:.0} m")),
            (&words.get("card-weight"), Some(mass), [500.0, 2400.0], &|mass| format!("{mass:.0} kg")),
        ];
        let shown = if self.height == CARD_SIZE.y { rows.len() } else { 0 };
        for (row, (label, value, [poor, fine], text)) in rows.into_iter().take(shown).enumerate() {
            let y = 87.0 + 27.5 * row as f32;
            plate(canvas, at(0.0, y), vec2(width, 25.0), PLATE);
            fitted(canvas, at(11.0, y), vec2(80.0, 14.0), 0.0, DIM, label);
            meter(
                canvas,
                at(94.0, y),
                vec2(96.0, 9.0),
                value.map_or(0.0, |value| (value - poor) / (fine - poor)),
                GOLD,
            );
            canvas.text(at(width - 9.0, y), 18.0, 1.0, CREAM, &value.map_or("-".into(), text));
        }
        plate(canvas, at(0.0, self.height - 18.0), vec2(width, 38.0), paper);
        fitted(canvas, at(width / 2.0, self.height - 18.0), vec2(width - 20.0, 28.0), 0.5, ink, &words.get(status));
    }
}
