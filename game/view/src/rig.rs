//! The cameras that watch one car.

use glam::{FloatExt, Vec3};
use hairpin_engine::camera::{Camera, FollowCamera, FollowSettings};
use hairpin_engine::choice;
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::Layer;

use hairpin_race::sim::race::{Car, Event, Race, RaceState, ResetCause};

choice! {
    /// Where a car is watched from.
    pub enum Shot { Chase = "chase", Bonnet = "bonnet", Trackside = "trackside" }
}

/// A camera that runs along the road with a car. Only the director uses them.
#[derive(Clone, Copy)]
pub(super) enum Dolly {
    /// Low and ahead, looking back.
    Leading,
    /// High and behind.
    Crane,
}

const POST_SPACING_M: f32 = 70.0;
/// How much wider the view gets in a kick, and in a full slipstream.
const KICK_WIDENING_DEG: f32 = 9.0;
const SLIPSTREAM_WIDENING_DEG: f32 = 4.0;
const FASTEST_LEANING_RADPS: f32 = 8.0;
const WIDENING_LAG_S: f32 = 0.16;
/// A scrape dies away over this long, which bridges the ticks on which the car has bounced clear.
const SCRAPE_FADE_S: f32 = 0.2;

pub struct Rig {
    car_id: u32,
    /// The car that it had to leave because that was retired. It goes back to it if a rewind undoes that.
    retired_id: Option<u32>,
    /// A new one means that the car was moved, and the camera must cut.
    last_reset: Option<(u64, ResetCause)>,
    pub(super) settings: FollowSettings,
    follow: FollowCamera,
    /// Where the trackside camera stands.
    post: Vec3,
    /// From 0 to 1: how hard the car has lately been hit.
    jolt: f32,
    /// From 0 to 1: how lately it has touched a wall.
    scrape: f32,
    /// Radians added to the field of view, a tick ago and now.
    widening: [f32; 2],
    /// Used in place of the shot.
    pub(super) dolly: Option<Dolly>,
    pub shot: Shot,
    pub looks_back: bool,
}

impl Rig {
    /// With the default settings.
    pub fn new(race: &Race, car: usize, shot: Shot) -> Self {
        Self::with_settings(race, car, shot, FollowSettings::default())
    }

    /// Turns to a car at once.
    pub fn cut_to(&mut self, race: &Race, car: usize, shot: Shot) {
        *self = Self::with_settings(race, car, shot, self.settings.clone());
    }

    /// Whether the picture stays level where the road rolls.
    pub fn keep_horizon_level(&mut self, is_level: bool) {
        self.follow.keeps_horizon_level = is_level;
    }

    pub(super) fn with_settings(race: &Race, car: usize, shot: Shot, settings: FollowSettings) -> Self {
        let car = &race.cars()[car];
        Self {
            car_id: car.id,
            retired_id: None,
            last_reset: car.last_reset,
            follow: FollowCamera::leaning(&settings, &car.state.motion, race.world(), vertical_at(race, car)),
            settings,
            post: post(race, car),
            jolt: 0.0,
            scrape: 0.0,
            widening: [0.0; 2],
            dolly: None,
            shot,
            looks_back: false,
        }
    }

    /// The index of the car that it watches. If that car has left the race, it is the first.
    pub fn car(&self, race: &RaceState) -> usize {
        let index_of = |id: u32| race.cars().iter().position(|car| car.id == id);
        let returned = self.retired_id.and_then(index_of).filter(|car| !race.cars()[*car].is_retired());
        returned.or_else(|| index_of(self.car_id)).unwrap_or(0)
    }

    /// Whether the camera moves as the car does.
    pub fn is_on_board(&self) -> bool {
        self.shot != Shot::Trackside && self.dolly.is_none()
    }

    pub fn next_shot(&mut self) {
        self.dolly = None;
        self.shot = Shot::ALL[(self.shot as usize + 1) % Shot::ALL.len()];
    }

    pub(crate) fn jolt(&self) -> f32 {
        self.jolt
    }

    pub(crate) fn scrape(&self) -> f32 {
        self.scrape
    }

    /// Call after every tick.
    pub fn step(&mut self, race: &Race) {
        let mut index = self.car(race);
        let mut retired_id = self.retired_id.filter(|id| *id != race.cars()[index].id);
        if race.cars()[index].is_retired() {
            retired_id = retired_id.or(Some(self.car_id));
            index = race.standings().iter().copied().find(|car| !race.cars()[*car].is_retired()).unwrap_or(index);
        }
        let car = &race.cars()[index];
        if car.last_reset != self.last_reset || car.id != self.car_id {
            self.cut_to(race, index, self.shot);
        }
        self.retired_id = retired_id;
        // A car that falls from a stunt may be next to any part of it.
        let most_rad = FASTEST_LEANING_RADPS * TICK;
        let wanted = vertical_at(race, car);
        let is_near = self.follow.vertical.distance(wanted) <= most_rad;
        self.follow.vertical =
            if is_near { wanted } else { self.follow.vertical.rotate_towards(wanted, most_rad).normalize() };
        self.follow.road_ahead = road_ahead(race, car);
        self.follow.step(&self.settings, &car.state.motion, race.world(), self.looks_back, TICK);
        if self.shot == Shot::Trackside {
            self.post = post(race, car);
        }
        let hits = race.events().iter().map(|event| match *event {
            Event::Impact { car, with, speed, .. } if car == index => {
                speed / if with == Layer::Prop { 120.0 } else { 14.0 }
            }
            _ => 0.0,
        });
        let landing = car.state.wheels_down() > 0 && car.previous.wheels_down() == 0;
        let thump = if landing { -car.previous.motion.velocity.dot(wanted) / 18.0 } else { 0.0 };
        self.jolt = hits.fold((self.jolt - 2.6 * TICK).max(thump).max(0.0), f32::max).min(1.0);

        let is_scrape = |event: &Event| matches!(*event, Event::Impact { car, with: Layer::Wall, .. } if car == index);
        self.scrape =
            if race.events().iter().any(is_scrape) { 1.0 } else { (self.scrape - TICK / SCRAPE_FADE_S).max(0.0) };

        let moves = car.handling.moves;
        let wanted = KICK_WIDENING_DEG * f32::from(moves.kick_s > 0.0) + SLIPSTREAM_WIDENING_DEG * moves.slipstream;
        let [_, widening] = self.widening;
        self.widening = [widening, widening.lerp(wanted.to_radians(), TICK / WIDENING_LAG_S)];
    }

    /// The camera between the last two ticks. `shake` scales how much a hit shakes it, and a kick widens it.
    pub fn camera(&self, race: &RaceState, blend: f32, shake: f32) -> Camera {
        let car = &race.cars()[self.car(race)];
        if let Some(dolly) = self.dolly {
            return dolly.camera(race, car, blend);
        }
        let chase = self.follow.camera(blend);
        let pose = car.pose(blend);
        let chassis = &car.entrant.vehicle.chassis;
        let mut camera = match self.shot {
            Shot::Chase => chase,
            Shot::Bonnet => {
                let way = if self.looks_back { -1.0 } else { 1.0 };
                let position = pose.point(Vec3::new(0.0, chassis.height_m + 0.06, way * chassis.length_m() * 0.18));
                Camera { position, target: position + pose.forward() * way * 10.0 - pose.up() * 0.5, ..chase }
            }
            Shot::Trackside => {
                let target = pose.point(Vec3::Y * 0.7);
                return Camera::new(self.post, target, (2.0 * (7.0 / target.distance(self.post)).atan()).min(1.0));
            }
        };
        camera.field_of_view += self.widening[0].lerp(self.widening[1], blend) * shake;
        let time = (race.tick() % 12_000) as f32 * TICK + blend * TICK;
        camera.target += (Vec3::new(47.0, 61.0, 53.0) * time).map(f32::sin) * self.jolt * self.jolt * shake * 0.45;
        camera
    }
}

impl Dolly {
    fn camera(self, race: &RaceState, car: &Car, blend: f32) -> Camera {
        let (ahead, height, field_of_view) = match self {
            Self::Leading => (11.0, 1.9, 0.7),
            Self::Crane => (-15.0, 5.2, 0.8),
        };
        let (track, place) = race.setup().track.road_of(&car.place);
        let distance = place.distance + ahead - car.speed() * TICK * (1.0 - blend);
        let station =
            track.at(if track.is_stage() { distance.clamp(1.0, track.built_length() - 1.0) } else { distance });
        let position = station.centre + station.vertical() * (height - station.lift.min(0.0));
        Camera { position, target: car.pose(blend).point(Vec3::Y * 0.9), field_of_view, up: station.vertical() }
    }
}

/// The way to where the road will have taken a car in a moment. `None` if it is lost, or in a stunt.
fn road_ahead(race: &RaceState, car: &Car) -> Option<Vec3> {
    const AHEAD_S: f32 = 1.1;
    let (track, place) = race.setup().track.road_of(&car.place);
    let distance = place.distance + (car.speed() * AHEAD_S).clamp(0.0, 36.0);
    let [here, there] =
        [place.distance, distance].map(|at| track.at(if track.is_open { at.min(track.built_length()) } else { at }));
    let is_following = car.state.motion.velocity.dot(here.forward()) > 6.0 && car.place.outside < 2.0;
    (is_following && here.twist.is_none() && there.twist.is_none()).then(|| there.centre - here.centre)
}

/// What counts as up for a car.
fn vertical_at(race: &RaceState, car: &Car) -> Vec3 {
    if car.place.outside > 2.0 { Vec3::Y } else { race.setup().track.station_of(&car.place).vertical() }
}

/// The nearest post, just inside a wall so that no scenery is in the way.
fn post(race: &RaceState, car: &Car) -> Vec3 {
    let (track, place) = race.setup().track.road_of(&car.place);
    let count = (track.length / POST_SPACING_M).round();
    let distance = (place.distance / track.length * count + 0.15).round() / count * track.length;
    let station = track.at(if track.is_stage() { distance.clamp(3.0, track.built_length() - 3.0) } else { distance });
    let outside = usize::from(station.curvature < 0.0);
    station.edge(outside) - station.outward(outside) * 0.8 + station.vertical() * (3.6 - station.lift.min(0.0))
}
