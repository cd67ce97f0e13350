//! The macros, the trait and the one re-export.

use hairpin_engine::input::KeyCode;
use hairpin_engine::tuning::{Kind, Tunable};
use hairpin_engine::{choice, tunable};
use serde_json::json;

const _: winit::keyboard::KeyCode = KeyCode::Space;

choice! {
    /// What it burns.
    pub enum Fuel { Solid = "solid", Liquid = "liquid" }
}

tunable! {
    /// A rocket on the roof.
    pub struct Booster {
        /// How long it burns.
        burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
        /// What it burns.
        fuel: Fuel = Fuel::Solid => Fuel::kind(),
    }
}

tunable! {
    /// All that is bolted on.
    struct Kit {
        /// A rocket on the roof.
        booster: Booster,
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Nothing {}

impl Tunable for Nothing {
    fn kind() -> Kind {
        Kind::Struct(&[])
    }
}

#[test]
fn the_macros_declare_what_they_did() {
    let kit = Kit::from_value(&json!({ "booster": { "burn_s": 99, "fuel": "Liquid" } }));
    assert_eq!(kit, Kit { booster: Booster { burn_s: 10.0, fuel: Fuel::Liquid } });
    assert_eq!(Kit::default().clamped().to_value(), json!({ "booster": { "burn_s": 2, "fuel": "solid" } }));
    assert!(matches!(Kit::kind(), Kind::Struct([field]) if field.key == "booster"));
    assert_eq!((Fuel::ALL, Fuel::WORDS), (&[Fuel::Solid, Fuel::Liquid][..], &["solid", "liquid"][..]));
    assert_eq!("liquid".parse::<Fuel>().map(Fuel::word), Ok::<_, String>("liquid"));
}
