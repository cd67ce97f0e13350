//! Where players join, and each chooses a vehicle, all at the same time.

use std::sync::Arc;

use glam::{IVec2, vec2};

use super::card::{Card, Clicks};
use super::list::{Intent, Navigator};
use super::page::{LEFT, Page};
use super::plan::remembered;
use super::{Command, Context, LanCommand, Menus, Screen, profiles, trophies};
use crate::app::last_race::SeatChoice;
use crate::app::play::showroom_grid;
use crate::app::seats::{Device, Devices};
use hairpin_content::job::Job;
use hairpin_content::modes::Picks;
use hairpin_content::project::VEHICLES;

use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::measure::Figures;
use hairpin_race::sim::settings::{MAX_LOCAL_PLAYERS, MAX_PLAYERS};
use hairpin_view::hud::Glyphs;
use hairpin_view::hud::style::*;
use hairpin_view::player_colour;

const CARD_WIDTH: f32 = 290.0;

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
    fn on_offer(&self, context: &Context) -> Vec<String> {
        let (project, open) = (context.project, open_vehicles(context));
        if context.lan.is_some() {
            return open;
        }
        let of_event = self.plan.event.as_deref().and_then(|key| project.career().event(key));
        let of_series =
            project.series(&self.plan.choice.subject).ok().filter(|_| self.plan.choice.kind.picks == Picks::Series);
        let division =
            of_event.map(|(_, event)| project.division_of(event)).or(of_series.map(|(_, series)| series.division()));
        let allowed = division.map(|division| project.vehicles_in(division));
        let mut ids = allowed.filter(|ids| !ids.is_empty()).unwrap_or_else(|| project.ids(VEHICLES));
        // Locked ones go last, or they would seem to be the end of the list.
        ids.sort_by_key(|id| (!open.iter().any(|open| open == id), project.rank_of_vehicle(id)));
        ids.into_iter().map(String::from).collect()
    }

    fn join(&mut self, device: Device, context: &Context) {
        let (project, seat, offered) = (context.project, self.plan.players.len(), self.on_offer(context));
        let last = remembered(context.options, project).and_then(|last| last.seats.get(seat));
        let usual = project.settings().players.get(seat).map(|player| &player.vehicle);
        let wanted = context.lineup.seating.vehicles[seat].as_ref().or(last.map(|last| &last.vehicle)).or(usual);
        let wanted = wanted.and_then(|name| project.find(VEHICLES, name).ok());
        let unlocked = open_vehicles(context);
        let open: Vec<_> = offered.iter().filter(|id| unlocked.contains(id)).map(String::as_str).collect();
        let class = |id: &str| project.vehicle(id).ok().map(|(_, vehicle)| vehicle.division());
        let is_fair = |id: &&str| self.plan.players.first().is_none_or(|(_, first)| class(&first.vehicle) == class(id));
        let fair = open.iter().copied().filter(is_fair).cycle().nth(seat).or(offered.first().map(String::as_str));
        let vehicle = wanted.filter(|id| open.contains(id)).or(fair).unwrap_or_default().into();
        self.plan.players.push((device, SeatChoice { vehicle, ..last.cloned().unwrap_or_default() }));
        self.garage.slots.push(PlayerSlot::default());
    }

    pub(super) fn open_garage(&mut self, context: &Context) {
        self.plan.players.clear();
        self.garage.slots.clear();
        self.join(context.device, context);
        self.open(Screen::Garage);
    }

    /// Opens it with the plan's players still in their seats.
    pub fn reopen_garage(&mut self) {
        if self.plan.choice.kind.is_solo {
            self.plan.players.truncate(1);
        }
        self.garage.slots = self.plan.players.iter().map(|_| PlayerSlot::default()).collect();
        self.open(Screen::Garage);
    }

    /// Seats whoever asks to join, and says how to.
    fn take_newcomers(&mut self, page: &Page, context: &Context) {
        let devices = context.devices;
        let is_free = |device: &Device| self.plan.players.iter().all(|(own, _)| !own.overlaps(*device));
        let spare: Vec<_> = devices.for_driving().into_iter().filter(is_free).collect();
        let on_keys = self.plan.players.iter().position(|(device, _)| *device == Device::Keyboard);
        let free_pad = spare.iter().find_map(|device| devices.kind(*device).family);
        let on_pad = Glyphs { family: free_pad.or(page.family).or(Some(Default::default())), ..page.glyphs() };
        let mut at = vec2(LEFT, 10.0 + on_pad.height() / 2.0);
        on_pad.prompt(at, "A", &page.words.get("join-on-pad"));
        at.y += on_pad.height() + 3.0;
        let of_keys = Glyphs { family: None, ..on_pad };
        if on_keys.is_some() {
            of_keys.prompt(at, "Tab", &page.words.get("join-by-sharing-keys"));
        } else if spare.contains(&Device::Keyboard) && self.plan.players.len() < 3 {
            of_keys.prompt(at, "Enter", &page.words.get("join-on-keys"));
        }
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
    fn hint_and_choose_view(&self, page: &Page, context: &mut Context) {
        let is_alone = self.plan.players.len() == 1;
        page.hint(&[(["A", if is_alone { "Enter" } else { "Enter or Space" }], "ready"), (["Left, right"; 2], "car")]);
        if !context.options.profiles.is_empty() {
            page.add_hint(["Up, down"; 2], &page.words.get("hint-profile"));
        }
        if context.lan.is_none() {
            page.add_hint(["X", "P"], &page.words.get("paint"));
        }
        if is_alone {
            return;
        }
        let options = &mut *context.options;
        if context.devices.is_pressed(PadButton::Y, KeyCode::KeyV) {
            let can_stand_side_by_side = self.plan.players.len() == 2 && !options.side_by_side && !options.shared_view;
            options.shared_view = !options.shared_view && !can_stand_side_by_side;
            options.side_by_side = can_stand_side_by_side;
        }
        let view = match (options.shared_view, options.side_by_side && self.plan.players.len() == 2) {
            (true, _) => "hint-shared-view",
            (_, true) => "hint-side-by-side",
            _ => "hint-split-view",
        };
        page.add_hint(["Y", "V"], &page.words.get(view));
    }

    /// Turns a seat's vehicle by `step.x`, and its profile by `step.y`.
    fn turn(&mut self, seat: usize, step: IVec2, offered: &[String], context: &Context) {
        let is_free = |name: &&str| {
            self.plan.players.iter().enumerate().all(|(other, (_, own))| other == seat || own.profile != *name)
        };
        let named = context.options.profiles.iter().map(|profile| profile.name.as_str()).filter(is_free);
        let profiles: Vec<_> = [""].into_iter().chain(named).collect();
        let choice = &mut self.plan.players[seat].1;
        // With no profiles, up and down change the vehicle too.
        let step = if context.options.profiles.is_empty() { IVec2::new(step.x + step.y, 0) } else { step };
        choice.vehicle = stepped(offered, &choice.vehicle, step.x);
        choice.profile = stepped(&profiles, &choice.profile, step.y);
        match context.options.profile(&choice.profile) {
            Some(profile) => choice.paint.clone_from(&profile.paint),
            None if step.y != 0 => choice.paint.clear(),
            None => {}
        }
    }

    fn repaint(&mut self, seat: usize, context: &mut Context) {
        let choice = &mut self.plan.players[seat].1;
        choice.paint = stepped(&profiles::paints(context.project, context), &choice.paint, 1);
        if let Some(profile) = context.options.profile_mut(&choice.profile) {
            profile.paint.clone_from(&choice.paint);
        }
    }

    fn draw_card(&mut self, page: &Page, seat: usize, is_locked: bool, context: &Context) -> Clicks {
        let (size, count, project) = (page.canvas.size(), self.plan.players.len(), context.project);
        let [columns, rows] = showroom_grid(count);
        let width = (CARD_WIDTH * page.zoom()).min(size.x / columns as f32 - 14.0);
        let left =
            if count == 1 { LEFT } else { size.x * ((seat % columns) as f32 + 0.5) / columns as f32 - width / 2.0 };
        let foot = if seat / columns + 1 == rows { page.foot() } else { size.y / 2.0 - 6.0 };
        let room = vec2(width, if count == 1 { 0.6 * size.y } else { 0.4 * size.y / rows as f32 });
        let status = match (is_locked, self.garage.slots[seat].is_ready) {
            (true, _) => ("card-locked", [DIM, INK]),
            (_, true) => ("card-ready", [INK, MINT]),
            _ => (if count == 1 && context.lan.is_none() { "card-race" } else { "card-ask-ready" }, [ON_ACCENT, CORAL]),
        };
        let (device, choice) = &self.plan.players[seat];
        let vehicle = project.vehicle(&choice.vehicle).ok().map(|(_, vehicle)| vehicle);
        let paint = project.career().paints().find(|reward| reward.paint == choice.paint).map(|reward| reward.colour);
        let colour = if count > 1 { rgba(paint.unwrap_or(player_colour(seat))) } else { CREAM };
        if let Some(vehicle) = vehicle.filter(|_| count == 1) {
            let description = || page.words.description("vehicle", &choice.vehicle, &vehicle.description);
            let text = if is_locked { trophies::ways_to_get(&choice.vehicle, context) } else { description() };
            let lines = wrapped(&page.canvas, PARAGRAPH_TEXT, size.x - left - width - 110.0, &text);
            paragraph(
                &page.canvas,
                vec2(left + width + 30.0, foot - line_pitch(&page.canvas) * (lines.len() as f32 - 0.5)),
                &lines,
            );
        }
        let card = Card {
            page,
            foot: vec2(left, foot),
            room,
            colour,
            seat,
            device: *device,
            choice,
            vehicle: vehicle.map(|vehicle| &**vehicle),
        };
        card.draw(vehicle.and_then(|vehicle| self.garage.figures(vehicle)), status, context)
    }

    pub(super) fn garage(&mut self, page: &Page, context: &mut Context) -> Option<Command> {
        let (devices, seconds) = (context.devices, page.canvas.ui().io().delta_time);
        let most = if context.lan.is_some() { MAX_PLAYERS } else { MAX_LOCAL_PLAYERS };
        if !self.plan.choice.kind.is_solo && self.plan.players.len() < most {
            self.take_newcomers(page, context);
        }
        self.hint_and_choose_view(page, context);

        let (offered, open) = (self.on_offer(context), open_vehicles(context));
        let count = self.plan.players.len();
        let mut leaver = None;
        for seat in 0..count {
            let device = self.plan.players[seat].0;
            let from = if count == 1 { devices.all() } else { vec![device] };
            let slot = &mut self.garage.slots[seat];
            let mut intent = slot.navigator.read(devices, &from, seconds);
            if !std::mem::replace(&mut slot.has_settled, true) {
                intent = Intent::default();
                slot.navigator.ignore_held();
            }
            let was_ready = slot.is_ready;
            let clicks = self.draw_card(page, seat, !open.contains(&self.plan.players[seat].1.vehicle), context);
            self.turn(seat, if was_ready { IVec2::ZERO } else { intent.step + clicks.step }, &offered, context);
            if !was_ready && context.lan.is_none() && from.iter().any(|device| asks_for_paint(*device, devices)) {
                self.repaint(seat, context);
            }
            let is_open = open.contains(&self.plan.players[seat].1.vehicle);
            let is_gone = count > 1 && device.is_pad() && !devices.all().contains(&device) && !devices.pads.is_empty();
            leaver = leaver.or((is_gone || (intent.back && !was_ready)).then_some(seat));
            self.garage.slots[seat].is_ready =
                (was_ready || intent.accept || clicks.is_ready) && !intent.back && is_open;
        }
        match leaver {
            Some(_) if count == 1 => self.close_top(),
            Some(seat) => self.leave(seat),
            None if self.garage.slots.iter().all(|slot| slot.is_ready) => return Some(self.drive_off(context)),
            None => {}
        }
        None
    }

    fn drive_off(&mut self, context: &mut Context) -> Command {
        let Some(lan) = context.lan else {
            self.plan.remember(context.project, context.options);
            self.pay_off.before = Some(context.profile.progress().holdings(context.project));
            return Command::Start;
        };
        self.close_top();
        let players = self.plan.players.iter().map(|(device, choice)| (Some(*device), choice.clone())).collect();
        Command::Lan(LanCommand::Choose { players, is_ready: lan.is_ready })
    }

    /// Lets the players choose again, after a start that failed.
    pub fn clear_ready(&mut self) {
        self.garage.slots.iter_mut().for_each(|slot| slot.is_ready = false);
    }
}

/// The name that is some steps from one in a list, which goes round. One that is not in it counts as the first.
fn stepped(all: &[impl AsRef<str>], from: &str, step: i32) -> String {
    let index = all.iter().position(|other| other.as_ref() == from).unwrap_or(0) as i32 + step;
    all.get(index.rem_euclid(all.len().max(1) as i32) as usize).map_or("", AsRef::as_ref).into()
}

fn asks_for_paint(device: Device, devices: &Devices) -> bool {
    let on_key = |key| devices.keyboard.is_some_and(|keys| keys.was_pressed(key));
    match device {
        Device::Pad(index) => devices.pads.get(index).is_some_and(|pad| pad.was_pressed(PadButton::X)),
        Device::Half(0) => on_key(KeyCode::KeyE),
        Device::Half(_) | Device::Keyboard => on_key(KeyCode::KeyP),
    }
}

/// Over a network, whatever the host offers is open.
fn open_vehicles(context: &Context) -> Vec<String> {
    match context.lan {
        Some(lan) => lan.guest.lobby().offer.vehicles.clone(),
        None => context.profile.progress().open_vehicles(context.project).into_iter().map(String::from).collect(),
    }
}
