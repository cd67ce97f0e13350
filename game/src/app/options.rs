//! A player's own settings, in `options.json`.

use hairpin_engine::render::Quality;
use hairpin_engine::tuning::{Format, Kind, Tunable};
use hairpin_engine::{choice, tunable};

use super::bindings::{Binding, DeviceFeel, KeyLabel};
use super::last_race::LastRace;
use super::profiles::{MOST_PROFILES, PlayerProfile};
use hairpin_content::stored::{Merge, merge_rows, merge_whole};
use hairpin_engine::camera::FollowSettings;
use hairpin_net::{NAME_LETTERS, clean};
use hairpin_view::hud::Units;

choice! {
    /// A quality preset, or the one that this computer can keep up.
    pub enum Preset { Auto = "auto", Low = "low", Medium = "medium", High = "high" }
}

impl Preset {
    pub(crate) fn fixed(self) -> Option<Quality> {
        match self {
            Self::Auto => None,
            Self::Low => Some(Quality::Low),
            Self::Medium => Some(Quality::Medium),
            Self::High => Some(Quality::High),
        }
    }
}

tunable! {
    /// A player's own settings.
    pub struct Options {
        /// The tag of the game's language, such as de. With none, it is the system's.
        language: String = String::new() => Kind::Text,
        /// A line on the road: arrows to go, bars to brake, and rails for the air brake.
        guide_line: bool = false => Kind::Flag,
        /// The steering turns away from a wall that you are about to hit. It does not brake for you.
        wall_steering: bool = false => Kind::Flag,
        /// Full throttle whenever you are not braking.
        automatic_throttle: bool = false => Kind::Flag,
        /// Hold d-pad down or Backspace to go back, in a quick race or a time trial. That lap sets no record.
        rewind: bool = false => Kind::Flag,
        /// How fast a race at this screen runs. A lap record notes a lower speed as help.
        game_speed: f32 = 1.0 => Kind::number(0.5, 1.0),
        /// The size of the smallest text. Larger text grows less.
        text_size: f32 = 1.0 => Kind::number(1.0, 2.0),
        /// How far the chase camera is from the car, against the game's own distance.
        camera_distance: f32 = 1.0 => Kind::number(0.7, 1.8),
        /// How wide its view is, against the game's own.
        field_of_view: f32 = 1.0 => Kind::number(0.7, 1.3),
        /// The picture's edges blur at speed.
        blur: bool = true => Kind::Flag,
        /// Two players' panes stand side by side, and not one above the other.
        side_by_side: bool = false => Kind::Flag,
        /// Two or more players share one picture from above, in place of a split screen.
        shared_view: bool = false => Kind::Flag,
        /// How much work goes into the picture. Auto lowers it, and the render scale, until frames are quick enough.
        quality: Preset = Preset::Auto => Preset::kind(),
        /// The size that the picture is drawn at, against the window's.
        render_scale: f32 = 1.0 => Kind::number(0.4, 2.0),
        /// Fills the screen.
        full_screen: bool = false => Kind::Flag,
        /// The size of the workbench's panels.
        workbench_scale: f32 = 1.0 => Kind::number(0.7, 2.5),
        /// How speed is shown.
        units: Units = Units::Metric => Units::kind(),
        /// Everything's loudness.
        volume: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// The engines' loudness.
        engine_volume: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// The loudness of tyres, wind, crashes and menus.
        effects_volume: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// The music's loudness.
        music_volume: f32 = 0.6 => Kind::number(0.0, 1.0),
        /// A tour of the track before a race, and the podium after it.
        ceremonies: bool = true => Kind::Flag,
        /// How strongly speed lines show, and the picture's edges blur.
        speed_lines: f32 = 0.7 => Kind::number(0.0, 1.0),
        /// Keeps the picture upright on walls and in corkscrews.
        level_horizon: bool = false => Kind::Flag,
        /// How much a hit shakes the camera, and a kick widens its view.
        shake: f32 = 0.7 => Kind::number(0.0, 1.0),
        /// How hard the pad shakes.
        rumble: f32 = 0.7 => Kind::number(0.0, 1.0),
        /// Stick travel that does nothing.
        stick_dead_zone: f32 = 0.12 => Kind::number(0.0, 0.5),
        /// Trigger travel that does nothing.
        trigger_dead_zone: f32 = 0.04 => Kind::number(0.0, 0.5),
        /// Above 1, the stick is gentler near its middle.
        steering_response: f32 = 1.4 => Kind::number(0.6, 3.0),
        /// Time that a key takes to steer all the way, so that a tap is a small correction.
        key_steering_s: f32 = 0.22 => Kind::number(0.02, 0.6),
        /// How much faster than that the steering comes back when the key is let go.
        key_return_scale: f32 = 3.0 => Kind::number(1.0, 6.0),
        /// Your name in a game on the network. With none, you are Player.
        lan_name: String = String::new() => Kind::Text,
        /// The last address that you typed.
        lan_address: String = String::new() => Kind::Text,
        /// The last vehicle that you chose in a game on the network.
        lan_vehicle: String = String::new() => Kind::Text,
        /// The named players at this screen.
        profiles: Vec<PlayerProfile> = Vec::new() => Kind::list(PlayerProfile::kind(), 0, MOST_PROFILES),
        /// The last choices in the menus.
        last_race: LastRace,
        /// Keys and buttons in place of the usual ones.
        bindings: Vec<Binding> = Vec::new() => Kind::list(Binding::kind(), 0, 1000),
        /// Dead zones and response for one device, in place of those above.
        devices: Vec<DeviceFeel> = Vec::new() => Kind::list(DeviceFeel::kind(), 0, 1000),
        /// What this keyboard prints on the keys that have been pressed, where a US one differs.
        key_labels: Vec<KeyLabel> = Vec::new() => Kind::list(KeyLabel::kind(), 0, 1000),
    }
}

impl Merge for Options {
    fn merge(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let [old, new, mut merged] = [base, mine, theirs].map(Tunable::to_value);
        for field in Self::kind().fields() {
            merged[field.key] = merge_whole(&old[field.key], &new[field.key], &merged[field.key]);
        }
        let is_same_binding =
            |a: &Binding, b: &Binding| a.profile == b.profile && a.device == b.device && a.action == b.action;
        Self {
            bindings: merge_rows([&base.bindings, &mine.bindings, &theirs.bindings], is_same_binding),
            devices: merge_rows([&base.devices, &mine.devices, &theirs.devices], |a, b| a.device == b.device),
            profiles: merge_rows([&base.profiles, &mine.profiles, &theirs.profiles], |a, b| a.name == b.name),
            ..Self::from_value(&merged)
        }
    }
}

impl Options {
    /// What others on the network know this player as.
    pub(crate) fn name(&self) -> String {
        let chosen = clean(&self.lan_name, NAME_LETTERS);
        if chosen.is_empty() { "Player".into() } else { chosen }
    }

    /// The game's camera, as this player wants it.
    pub(crate) fn camera(&self, mut camera: FollowSettings) -> FollowSettings {
        camera.min_distance_m *= self.camera_distance;
        camera.max_distance_m *= self.camera_distance;
        camera.min_field_of_view_deg *= self.field_of_view;
        camera.max_field_of_view_deg *= self.field_of_view;
        camera
    }

    pub(crate) fn format() -> Format {
        Format::single::<Self>("options")
    }
}

#[test]
fn two_games_keep_each_others_options() {
    use hairpin_content::stored::{FolderLock, Stored};
    let home = tempfile::tempdir().unwrap();
    let open = || Stored::<Options>::open(home.path(), Options::format(), &mut Vec::new());
    let mut games = [open(), open()];
    games[0].value.volume = 0.1;
    games[1].value.shake = 0.2;
    for (game, device) in games.iter_mut().zip(["one", "other"]) {
        game.value.bindings.push(Binding { device: device.into(), ..Binding::default() });
        game.save(&FolderLock::take(home.path()), &mut Vec::new());
    }
    let options = open().value;
    assert_eq!((options.volume, options.shake, options.bindings.len()), (0.1, 0.2, 2));
}
