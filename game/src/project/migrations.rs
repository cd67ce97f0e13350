//! How the files of earlier releases are read.

use serde_json::{Value, json};

use crate::sim::kinds::VehicleKind;

/// The defaults that a vehicle had in version 1, where they are no longer the same.
pub(crate) fn vehicle_1_defaults(kind: VehicleKind) -> Value {
    let mut defaults = json!({ "kick": { "push_mps2": 0 }, "slipstream": { "pull_mps2": 0 } });
    if kind == VehicleKind::Car {
        defaults["air_brake"] = json!({ "slide_deg": 17, "slide_response": 2, "hold_share": 0, "speed_kept_share": 0 });
        defaults["drift"] =
            json!({ "grip_share": 1, "speed_kept_share": 0.9, "end_steer_share": 0.2, "end_delay_s": 0.4 });
    }
    defaults
}

/// The defaults of the walls in version 1 of the settings.
pub(crate) fn walls_1_defaults() -> Value {
    let wall = |scrub_share: f64, scrape_per_s: f64, bounce_share: f64| {
        json!({
            "scrub_share": scrub_share,
            "scrape_per_s": scrape_per_s,
            "bounce_share": bounce_share,
            "graze_deg": 12,
            "turning_cost": 0,
            "power_loss_share": 0,
            "power_return_s": 8,
        })
    };
    json!({ "solid": wall(0.22, 0.3, 0.12), "tyres": wall(0.7, 0.6, 0.02) })
}
