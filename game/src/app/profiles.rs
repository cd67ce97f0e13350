//! The named players at one screen, each with their own paint, help and bindings.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{Kind, same_name};
use hairpin_net::{NAME_LETTERS, clean};
use hairpin_race::sim::Help;

use super::Options;

pub const MOST_PROFILES: usize = 32;

tunable! {
    /// One person who plays here. Their bindings are those that have their name.
    pub struct PlayerProfile {
        /// What a race calls them.
        name: String = String::new() => Kind::Text,
        /// The name of their paint. With none, the car has its own colour, or their seat's.
        paint: String = String::new() => Kind::Text,
        /// A line on the road that shows where to brake and to use the air brake.
        guide_line: bool = false => Kind::Flag,
        /// The steering turns away from a wall that they are about to hit.
        wall_steering: bool = false => Kind::Flag,
        /// Full throttle whenever they are not braking.
        automatic_throttle: bool = false => Kind::Flag,
    }
}

impl Options {
    pub(crate) fn profile(&self, name: &str) -> Option<&PlayerProfile> {
        self.profiles.iter().find(|profile| !name.is_empty() && profile.name == name)
    }

    pub(crate) fn profile_mut(&mut self, name: &str) -> Option<&mut PlayerProfile> {
        self.profiles.iter_mut().find(|profile| !name.is_empty() && profile.name == name)
    }

    /// A profile's help, or the general help for a player who has none.
    pub(crate) fn help_of(&self, profile: &str) -> Help {
        let (guide_line, wall_steering, automatic_throttle) = match self.profile(profile) {
            Some(own) => (own.guide_line, own.wall_steering, own.automatic_throttle),
            None => (self.guide_line, self.wall_steering, self.automatic_throttle),
        };
        Help { guide_line, wall_steering, automatic_throttle, slowed: self.game_speed < 1.0 }
    }

    /// Renames a profile, or makes one if none is called `old`. Returns its name, which has a number if another had that.
    pub(crate) fn name_profile(&mut self, old: &str, wanted: &str) -> Option<String> {
        let wanted = Some(clean(wanted, NAME_LETTERS)).filter(|name| !name.is_empty())?;
        let is_free =
            |name: &String| self.profiles.iter().all(|other| other.name == old || !same_name(&other.name, name));
        let name =
            [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted} {number}"))).find(is_free)?;
        let Some(profile) = self.profile_mut(old) else {
            self.profiles.push(PlayerProfile { name: name.clone(), ..PlayerProfile::default() });
            return Some(name);
        };
        profile.name.clone_from(&name);
        let of_bindings = self.bindings.iter_mut().map(|binding| &mut binding.profile);
        let of_seats = self.last_race.seats.iter_mut().map(|seat| &mut seat.profile);
        of_bindings.chain(of_seats).filter(|own| *own == old).for_each(|own| own.clone_from(&name));
        Some(name)
    }

    pub(crate) fn delete_profile(&mut self, name: &str) {
        self.profiles.retain(|profile| profile.name != name);
        self.bindings.retain(|binding| binding.profile != name);
    }
}

#[test]
fn a_profile_keeps_its_bindings_through_a_renaming_and_leaves_the_general_ones_alone() {
    use super::bindings::{Action, Binding, DeviceKind};
    let mut options = Options::default();
    let on_key = |action, input: &str| Binding { action, input: input.into(), ..Binding::default() };
    options.bind(DeviceKind::KEYBOARD, on_key(Action::Camera, "KeyK"));
    options.name_profile("", "Kit");
    options.bind(DeviceKind { profile: "Kit", ..DeviceKind::KEYBOARD }, on_key(Action::Reset, "KeyQ"));
    assert_eq!(options.name_profile("", "kit").as_deref(), Some("kit 2"));
    options.name_profile("Kit", "Kitty");
    let labels = |profile| {
        [Action::Reset, Action::Camera]
            .map(|action| options.label(DeviceKind { profile, ..DeviceKind::KEYBOARD }, action))
    };
    assert_eq!(["Kitty", "kit 2", ""].map(labels), [["Q", "K"], ["R", "K"], ["R", "K"]]);
}
