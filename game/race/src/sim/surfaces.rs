//! What cars drive on. A designer adds to the set under `surfaces` in the settings.

use hairpin_tuning::{BuiltIn, Colour, Kind, Name, Table, Tunable, choice, tunable};

/// As the range of [`SurfaceSpec::grip`] has it.
const LEAST_GRIP: f32 = 0.05;

/// What is under a wheel, by its name.
pub type Surface = Name;
/// Tarmac is the first, and so stands in for a name that is not there.
pub type Surfaces = Table<SurfaceSpec>;

/// The set's name.
pub const SURFACES: &str = "surfaces";
pub const TARMAC: Surface = Name::known("tarmac");
pub const DIRT: Surface = Name::known("dirt");
pub const GRASS: Surface = Name::known("grass");
pub const SAND: Surface = Name::known("sand");
pub const ICE: Surface = Name::known("ice");
pub const KERB: Surface = Name::known("kerb");
pub const OIL: Surface = Name::known("oil");
pub const WATER: Surface = Name::known("water");
pub const MUD: Surface = Name::known("mud");

choice! {
    /// The grain of a surface. The first four take their colours from the track's theme.
    pub enum Finish {
        Road = "theme road", Dirt = "theme dirt", Grass = "theme grass", Kerb = "theme kerb",
        Plain = "plain", Grainy = "grainy", Mottled = "mottled", Rippled = "rippled", Slabs = "slabs",
        Cobbles = "cobbles", Planks = "planks", Checked = "checked",
    }
}

choice! {
    /// The noise of tyres on a surface.
    pub enum Noise { Hard = "hard", Loose = "loose", Wet = "wet", Ridged = "ridged" }
}

tunable! {
    /// How a surface is drawn.
    pub struct SurfaceLook {
        /// Its grain. One of the theme's takes the theme's colour and shine too.
        finish: Finish = Finish::Mottled => Finish::kind(),
        /// Its colour.
        colour: Colour = Colour::hex(0x8a6a48) => Kind::Colour,
        /// 0 is polished and 1 is matte.
        roughness: f32 = 0.9 => Kind::number(0.05, 1.0),
        /// How much its reflections take its colour.
        metalness: f32 = 0.0 => Kind::number(0.0, 1.0),
        /// The light that it gives out.
        glow: f32 = 0.0 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// What a tyre or a skirt throws up.
    pub struct Spray {
        /// Its colour.
        colour: Colour = Colour::hex(0xededed) => Kind::Colour,
        /// How much a tyre throws up just by rolling. With 0, it takes a slide.
        rolling: f32 = 0.0 => Kind::number(0.0, 1.0),
        /// How fast it is thrown upward. From 2, all four tyres throw it.
        rise_mps: f32 = 0.8 => Kind::number(0.0, 10.0),
    }
}

tunable! {
    /// What a tyre leaves behind.
    pub struct Marks {
        /// Their colour.
        colour: Colour = Colour::hex(0x121212) => Kind::Colour,
        /// How plainly they show. 0 leaves none.
        strength: f32 = 1.0 => Kind::number(0.0, 1.5),
    }
}

tunable! {
    /// What a surface sounds like.
    pub struct SurfaceSound {
        /// Tyres squeal on a hard or a ridged one, crunch on a loose one, and splash on a wet one.
        noise: Noise = Noise::Hard => Noise::kind(),
        /// An audio file in the data folder's sounds/, which loops while tyres roll on it, in place of that noise.
        file: String = String::new() => Kind::File("sounds"),
    }
}

tunable! {
    /// One surface.
    pub struct SurfaceSpec {
        /// Multiplies the tyre's grip.
        grip: f32 = 1.0 => Kind::number(0.05, 2.0),
        /// Share of the speed that it takes away each second.
        drag_per_s: f32 = 0.0 => Kind::number(0.0, 3.0),
        /// The height of the bumps that shake a car on it.
        bumps_m: f32 = 0.0 => Kind::number(0.0, 0.2),
        /// How far a hovercraft skims over it. At 0, a hovercraft feels it as a car does.
        skim_share: f32 = 1.0 => Kind::number(0.0, 1.0),
        /// How hard it shakes the pad.
        rumble: f32 = 0.0 => Kind::number(0.0, 1.0),
        /// How it is drawn.
        look: SurfaceLook,
        /// What a tyre or a skirt throws up.
        spray: Spray,
        /// What a tyre leaves behind.
        marks: Marks,
        /// What it sounds like.
        sound: SurfaceSound,
    }
}

/// What a surface is to one vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceFeel {
    pub grip: f32,
    pub drag_per_s: f32,
    pub bumps_m: f32,
}

impl SurfaceSpec {
    fn new(grip: f32, drag_per_s: f32, finish: Finish) -> Self {
        Self { grip, drag_per_s, look: SurfaceLook { finish, ..SurfaceLook::default() }, ..Self::default() }
    }

    fn painted(self, colour: u32, roughness: f32, metalness: f32) -> Self {
        Self { look: SurfaceLook { colour: Colour::hex(colour), roughness, metalness, ..self.look }, ..self }
    }

    fn throwing(self, spray: u32, marks: u32) -> Self {
        let spray = Spray { colour: Colour::hex(spray), ..self.spray };
        Self { spray, marks: Marks { colour: Colour::hex(marks), ..self.marks }, ..self }
    }

    fn rough(self, noise: Noise) -> Self {
        let rolling = if noise == Noise::Ridged { 0.0 } else { 0.45 };
        let rise_mps = if noise == Noise::Wet { 5.0 } else { self.spray.rise_mps };
        let sound = SurfaceSound { noise, file: String::new() };
        Self { rumble: 0.25, spray: Spray { rolling, rise_mps, ..self.spray }, sound, ..self }
    }
}

fn built_in() -> [BuiltIn<SurfaceSpec>; 9] {
    let new = SurfaceSpec::new;
    let dirt = new(0.74, 0.02, Finish::Dirt).throwing(0xc4996c, 0x4b3019).rough(Noise::Loose);
    let grass = new(0.65, 0.2, Finish::Grass).throwing(0x95ad61, 0x454519).rough(Noise::Loose);
    let sand = new(0.66, 0.3, Finish::Rippled).painted(0xf7dd9a, 0.9, 0.0).throwing(0xedd4a2, 0x957645);
    let ice = new(0.36, 0.0, Finish::Rippled).painted(0x9fdcff, 0.12, 0.0).throwing(0xdaf1ff, 0xcbe1ed);
    let oil = new(0.2, 0.0, Finish::Rippled).painted(0x1e1230, 0.3, 0.6).throwing(0x303030, 0x000000);
    let mut water = new(0.7, 0.8, Finish::Rippled).painted(0x3aa4e0, 0.12, 0.0).throwing(0xdaf1ff, 0xcbe1ed);
    water.marks.strength = 0.0;
    let mut mud =
        new(0.66, 0.1, Finish::Mottled).painted(0x5b3c24, 0.35, 0.0).throwing(0x6b4628, 0x24150a).rough(Noise::Wet);
    mud.bumps_m = 0.03;
    mud.rumble = 0.45;
    mud.spray.rise_mps = 2.5;
    mud.marks.strength = 1.4;
    [
        ("tarmac", "The usual road. Only this has kerbs.", new(1.0, 0.0, Finish::Road)),
        ("dirt", "Loose but quick.", dirt),
        ("grass", "Also the ground beyond the road.", grass),
        ("sand", "Bogs a car down.", sand.rough(Noise::Loose)),
        ("ice", "Almost no grip.", ice),
        ("kerb", "The striped edge of a corner.", new(0.95, 0.02, Finish::Kerb).rough(Noise::Ridged)),
        ("oil", "A patch that takes the grip away.", oil),
        ("water", "A patch that drags. Lakes and the sea are this too.", water.rough(Noise::Wet)),
        ("mud", "Slick, heavy and rutted.", mud),
    ]
}

pub fn usual_surfaces() -> Surfaces {
    Table::built_in(built_in())
}

pub fn surfaces_kind() -> Kind {
    Kind::table(SurfaceSpec::kind(), built_in(), "A surface of your own.", &SurfaceSpec::default())
}

pub fn scale_grip(surfaces: &mut Surfaces, share: f32) {
    for (_, surface) in &mut surfaces.0 {
        surface.grip = (surface.grip * share).max(LEAST_GRIP);
    }
}
