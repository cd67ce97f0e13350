//! The kinds of loose thing on the road. A designer adds to the set under `props.kinds` in the settings.

use std::borrow::Cow;

use glam::Vec3;
use hairpin_tuning::{Colour, Kind, Name, Table, choice, tunable};

/// A kind of prop, by its name.
pub type PropKind = Name;

/// The set's name.
pub const PROPS: &str = "props";
pub const CONE: PropKind = Name::known("cone");
pub const CRATE: PropKind = Name::known("crate");
const CONE_WIDTH_M: f32 = 0.56;

choice! {
    /// The shape of a prop.
    pub enum PropShape { Cone = "cone", Box = "box", Drum = "drum" }
}

tunable! {
    /// One kind of prop.
    pub struct PropSpec {
        /// Its mass. A track can scale each one's.
        mass_kg: f32 = 20.0 => Kind::number(0.5, 2000.0),
        /// Its shape. A drum is hit as the box around it.
        shape: PropShape = PropShape::Drum => PropShape::kind(),
        /// Its width at the base.
        width_m: f32 = 0.7 => Kind::number(0.2, 5.0),
        /// Its height.
        height_m: f32 = 1.0 => Kind::number(0.2, 5.0),
        /// Its paint.
        colour: Colour = Colour::hex(0x3f6fe0) => Kind::Colour,
        /// A glTF file in the data folder's models/ to draw in place of the shape. It is fitted to the height.
        model: String = String::new() => Kind::File("models"),
    }
}

tunable! {
    /// The kinds of prop.
    pub struct Props {
        /// The mass of a cone.
        cone_kg: f32 = 4.0 => Kind::number(0.5, 500.0),
        /// The mass of a crate.
        crate_kg: f32 = 30.0 => Kind::number(0.5, 2000.0),
        /// Kinds of your own. One that is called cone or crate takes the place of ours.
        kinds: Table<PropSpec> = Table::default() => Kind::table(PropSpec::kind(), [], "A kind of prop.", &PropSpec::default()),
    }
}

impl Props {
    /// One kind. A crate stands in for a name that is not there.
    pub fn of(&self, kind: PropKind) -> Cow<'_, PropSpec> {
        let built_in = |mass_kg, shape, width_m, height_m, colour| {
            Cow::Owned(PropSpec {
                mass_kg,
                shape,
                width_m,
                height_m,
                colour: Colour::hex(colour),
                model: String::new(),
            })
        };
        match self.kinds.get(kind) {
            Some(own) => Cow::Borrowed(own),
            None if kind == CONE => built_in(self.cone_kg, PropShape::Cone, CONE_WIDTH_M, 0.85, 0xff6a1e),
            None => built_in(self.crate_kg, PropShape::Box, 1.1, 1.1, 0xdca055),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = PropKind> {
        [CONE, CRATE].into_iter().filter(|kind| self.kinds.get(*kind).is_none()).chain(self.kinds.names())
    }
}

impl PropSpec {
    /// The corners of its collider.
    pub fn hull(&self) -> [Vec3; 8] {
        let (base, top, height) = self.size();
        std::array::from_fn(|corner| {
            let (half, y) = if corner < 4 { (base, 0.0) } else { (top, height) };
            Vec3::new([-half, half][corner % 2], y, [-half, half][corner / 2 % 2])
        })
    }

    /// Half its width at the base, half its width at the top, and its height.
    pub fn size(&self) -> (f32, f32, f32) {
        let base = self.width_m / 2.0;
        let top = if self.shape == PropShape::Cone { 0.05 * (self.width_m / CONE_WIDTH_M) } else { base };
        (base, top, self.height_m)
    }
}
