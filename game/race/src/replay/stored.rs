//! The forms in which live values are stored. A live type may change freely. These may not, since released replays and
//! ghosts hold them field by field, and each case of an enum by its number.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::sim::ai::{AirBrakeUse, Group};
use crate::sim::surfaces::{DIRT, GRASS, ICE, KERB, OIL, SAND, Surface, Surfaces, TARMAC, WATER};
use crate::sim::{Controls, Role};

/// One tick's controls. A new button takes the next bit of [`Controls::buttons`], and needs no new version.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StoredControls {
    steer: f32,
    throttle: f32,
    brake: f32,
    buttons: u32,
}

impl From<Controls> for StoredControls {
    fn from(controls: Controls) -> Self {
        let Controls { steer, throttle, brake, .. } = controls;
        Self { steer, throttle, brake, buttons: controls.buttons().into() }
    }
}

impl From<StoredControls> for Controls {
    fn from(StoredControls { steer, throttle, brake, buttons }: StoredControls) -> Self {
        Self { steer, throttle, brake, ..Self::pressing(buttons as u8) }
    }
}

/// The controls of versions 1 and 2.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ThreeButtonControls {
    steer: f32,
    throttle: f32,
    brake: f32,
    /// The handbrake, the air brake and the reset, which are the three lowest bits.
    buttons: [bool; 3],
}

impl From<ThreeButtonControls> for StoredControls {
    fn from(ThreeButtonControls { steer, throttle, brake, buttons }: ThreeButtonControls) -> Self {
        let buttons = (0..3).filter(|bit| buttons[*bit]).map(|bit| 1 << bit).sum();
        Self { steer, throttle, brake, buttons }
    }
}

/// The surfaces that are stored by their places in this list. Any other is stored as a digest of its name.
const NUMBERED_SURFACES: [Surface; 8] = [TARMAC, DIRT, GRASS, SAND, ICE, KERB, OIL, WATER];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredSurface(u16);

impl From<Surface> for StoredSurface {
    fn from(surface: Surface) -> Self {
        const NAMED: u16 = 1 << 15;
        match NUMBERED_SURFACES.iter().position(|numbered| *numbered == surface) {
            Some(number) => Self(number as u16),
            None => Self(xxh3_64(surface.as_str().as_bytes()) as u16 | NAMED),
        }
    }
}

impl StoredSurface {
    /// The one that it is, of the surfaces of the race that it was stored from.
    pub fn among(self, surfaces: &Surfaces) -> Surface {
        surfaces.names().find(|surface| Self::from(*surface) == self).unwrap_or(TARMAC)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum StoredGroup {
    Front,
    Middle,
    Back,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum StoredRole {
    Player(u8),
    Ai(StoredGroup),
}

impl From<Role> for StoredRole {
    fn from(role: Role) -> Self {
        match role {
            Role::Player(seat) => Self::Player(seat as u8),
            Role::Ai(Group::Front) => Self::Ai(StoredGroup::Front),
            Role::Ai(Group::Middle) => Self::Ai(StoredGroup::Middle),
            Role::Ai(Group::Back) => Self::Ai(StoredGroup::Back),
        }
    }
}

impl From<StoredRole> for Role {
    fn from(stored: StoredRole) -> Self {
        match stored {
            StoredRole::Player(seat) => Self::Player(seat.into()),
            StoredRole::Ai(StoredGroup::Front) => Self::Ai(Group::Front),
            StoredRole::Ai(StoredGroup::Middle) => Self::Ai(Group::Middle),
            StoredRole::Ai(StoredGroup::Back) => Self::Ai(Group::Back),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum StoredAirBrakeUse {
    Skill,
    Never,
    Held,
}

impl From<AirBrakeUse> for StoredAirBrakeUse {
    fn from(live: AirBrakeUse) -> Self {
        match live {
            AirBrakeUse::Skill => Self::Skill,
            AirBrakeUse::Never => Self::Never,
            AirBrakeUse::Held => Self::Held,
        }
    }
}

impl From<StoredAirBrakeUse> for AirBrakeUse {
    fn from(stored: StoredAirBrakeUse) -> Self {
        match stored {
            StoredAirBrakeUse::Skill => Self::Skill,
            StoredAirBrakeUse::Never => Self::Never,
            StoredAirBrakeUse::Held => Self::Held,
        }
    }
}

#[test]
fn every_surface_and_button_comes_back_as_it_was_stored() {
    let mut surfaces = crate::sim::surfaces::usual_surfaces();
    surfaces.set(Surface::known("lava"), Default::default());
    for surface in surfaces.names() {
        assert_eq!(StoredSurface::from(surface).among(&surfaces), surface);
    }
    let old = |buttons| {
        Controls::from(StoredControls::from(ThreeButtonControls { steer: 0.5, throttle: 1.0, brake: 0.0, buttons }))
    };
    let steering = Controls { steer: 0.5, throttle: 1.0, ..Controls::default() };
    assert_eq!(old([true, false, false]), Controls { handbrake: true, ..steering });
    assert_eq!(old([false, true, false]), Controls { air_brake: true, ..steering });
    assert_eq!(old([false, false, true]), Controls { reset: true, ..steering });
}
