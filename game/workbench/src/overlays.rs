//! Colliders, forces, waypoints and the AI's thinking, drawn over the race.

use glam::{Vec3, Vec3Swizzles, vec2};
use hairpin_engine::physics::{GRAVITY, Layer};
use hairpin_engine::ui::{Listed, Rect};
use imgui::Ui;

use super::PanelContext;
use super::debug_draw::DebugDraw;
use super::telemetry::Telemetry;
use hairpin_race::sim::ai::Tactic;
use hairpin_view::hud;
use hairpin_view::hud::style::{AQUA, CORAL, CREAM, GOLD, MINT, PLATE, banner, faded};

const RANGE_M: f32 = 60.0;
/// An arrow for a force of the car's own weight is this long.
const METRES_PER_G: f32 = 4.0;

#[derive(Default)]
pub struct Overlays {
    colliders: bool,
    forces: bool,
    waypoints: bool,
    ai: bool,
}

impl Overlays {
    pub fn switches(&mut self, ui: &Ui) {
        ui.listed_checkbox("Colliders", &mut self.colliders);
        ui.listed_checkbox("Forces", &mut self.forces);
        ui.listed_checkbox("Waypoints", &mut self.waypoints);
        ui.listed_checkbox("AI rays and plan", &mut self.ai);
    }

    pub fn draw(&self, context: &PanelContext, draw: &DebugDraw, blend: f32) {
        if self.colliders {
            colliders(context, draw, blend);
        }
        if self.waypoints {
            let near = context
                .setup()
                .track
                .waypoints
                .iter()
                .filter(|waypoint| waypoint.middle().distance(draw.camera.position) < 3.0 * RANGE_M);
            near.for_each(|waypoint| draw.waypoint(waypoint));
        }
        if self.forces {
            forces(context, draw, blend);
        }
        if self.ai {
            thinking(context, draw);
        }
    }
}

/// Marks the plots' cursor on the road, and points it at the road under the mouse.
pub fn share_cursor(context: &PanelContext, draw: &DebugDraw, area: Rect, telemetry: &mut Telemetry) {
    let (io, track) = (context.ui.io(), &context.setup().track);
    if let Some(cursor) = telemetry.cursor() {
        draw.arrow(cursor.position + Vec3::Y * 3.0, cursor.position, CREAM);
        let minimap = hud::canvas(context.ui, area);
        hud::minimap::mark(&minimap, track, hud::minimap_area(&minimap), cursor.position);
    }
    if io.want_capture_mouse || !area.contains(io.mouse_pos.into()) || track.is_endless() {
        return;
    }
    let ray = draw.camera.ray(draw.canvas.mouse(), draw.canvas.size());
    let hit = context.race.world().cast_ray(draw.camera.position, ray, 1e3, &[Layer::Ground]);
    if let Some(place) = hit.map(|hit| track.locate(hit.position)).filter(|place| place.outside < 0.0) {
        telemetry.point_at_place(context, track.lap_distance(place.distance));
    }
}

fn colliders(context: &PanelContext, draw: &DebugDraw, blend: f32) {
    let (race, track) = (context.race, &context.setup().track);
    let is_near = |point: Vec3| point.distance(draw.camera.position) < RANGE_M;
    let sections = track.all_sections().filter(|section| section.stations().any(|station| is_near(station.centre)));
    let road = sections.flat_map(|section| [0, 1, 2].map(|part| section.solid(part)));
    let is_shut = |gate: &usize| !track.is_gate_open(*gate, race.clock());
    let gates = (0..track.gates.len()).filter(is_shut).map(|gate| track.gate_solid(gate));
    for solid in road.chain(gates) {
        let colour = faded(if solid.layer == Layer::Wall { CORAL } else { MINT }, 0.5);
        for [a, b, c] in solid
            .triangles
            .iter()
            .step_by(2)
            .map(|triangle| triangle.map(|index| solid.corners[index as usize]))
            .filter(|[a, ..]| is_near(*a))
        {
            draw.line(a, b, 1.0, colour);
            draw.line(a, c, 1.0, colour);
        }
    }
    let cars = race.cars().iter().map(|car| (car.pose(blend), car.entrant.vehicle.spec().hull()));
    for (pose, corners) in cars
        .chain(race.props().iter().map(|prop| (prop.pose, prop.loose(&race.setup().track).hull.to_vec())))
        .filter(|(pose, _)| is_near(pose.position))
    {
        // Each corner is joined to its mirror images, and to the next one up.
        for (index, a) in corners.iter().enumerate() {
            let is_mirror = |b: &&Vec3| (a.abs() == b.abs()) && (a.x == b.x) != (a.z == b.z);
            let above = corners
                .iter()
                .filter(|b| b.y > a.y && b.xz().signum() == a.xz().signum())
                .min_by(|p, q| p.distance(*a).total_cmp(&q.distance(*a)));
            corners[index..]
                .iter()
                .filter(is_mirror)
                .chain(above)
                .for_each(|b| draw.line(pose.point(*a), pose.point(*b), 1.0, GOLD));
        }
    }
}

fn forces(context: &PanelContext, draw: &DebugDraw, blend: f32) {
    let car = &context.race.cars()[context.watched];
    let (pose, vehicle) = (car.pose(blend), &car.entrant.vehicle);
    let scale = METRES_PER_G / (vehicle.chassis.mass_kg * GRAVITY);
    let spec = vehicle.spec();
    for (index, wheel) in car.state.wheels.iter().enumerate() {
        let foot = pose.point(spec.wheel_centre(index).with_y(0.0));
        draw.arrow(foot, foot + wheel.force * scale, GOLD);
        draw.arrow(foot, foot + pose.up() * wheel.load * scale, MINT);
    }
    let centre = pose.point(vehicle.chassis.centre_of_mass());
    draw.arrow(centre, centre + car.handling.air_brake_force * scale, AQUA);
    draw.arrow(centre, centre + car.state.motion.velocity * 0.2, CREAM);
    for (row, (colour, name)) in
        [(GOLD, "tyre"), (MINT, "load"), (AQUA, "air brake"), (CREAM, "velocity")].into_iter().enumerate()
    {
        banner(
            &draw.canvas,
            vec2(draw.canvas.size().x - 50.0, draw.canvas.size().y * 0.35 + 22.0 * row as f32),
            15.0,
            [colour, PLATE],
            name,
        );
    }
}

fn thinking(context: &PanelContext, draw: &DebugDraw) {
    let car = &context.race.cars()[context.watched];
    let say = |row: f32, text: &str| {
        banner(&draw.canvas, vec2(draw.canvas.size().x / 2.0, 50.0 + 24.0 * row), 17.0, [CREAM, PLATE], text)
    };
    let Some(drivers) = context.drivers else { return say(0.0, "A replay does not hold the AI's thinking") };
    if context.is_hosted() {
        return say(0.0, "The AI's thinking is not shown in a race on the network");
    }
    let driver = drivers.get(context.watched);
    let (rays, far_rays) = drivers.cast_rays(context.watched);
    if rays.is_empty() {
        return say(
            0.0,
            if car.entrant.role.is_player() {
                "Pick an AI car in the Telemetry panel"
            } else {
                "Waiting for the start"
            },
        );
    }
    for ray in far_rays {
        let has_found = matches!(ray.hit, Some(Layer::Prop | Layer::Vehicle));
        draw.line(ray.from, ray.to, 1.0, if has_found { GOLD } else { faded(AQUA, 0.35) });
    }
    let best = rays.iter().map(|ray| ray.score).fold(f32::MIN, f32::max);
    for (index, ray) in rays.iter().enumerate() {
        let colour = if ray.score == best {
            MINT
        } else if ray.is_blocked() {
            CORAL
        } else {
            faded(CREAM, 0.6)
        };
        draw.line(ray.from, ray.to, if ray.score == best { 3.0 } else { 1.0 }, colour);
        draw.label(
            ray.from.lerp(ray.to, 1.0 - 0.22 * (index.div_ceil(2) % 4) as f32),
            colour,
            &format!("{:.2}", ray.score + 0.0),
        );
    }
    draw.arrow(driver.target + Vec3::Y * 3.0, driver.target, GOLD);
    say(0.0, &format!("{}: skill {:.2}, plans {:.0} km/h", car.entrant.name, driver.skill, driver.planned_speed * 3.6));
    let tactic = match driver.tactic() {
        Tactic::Usual => "On its own line",
        Tactic::Attack => "Attacking",
        Tactic::Defend => "Defending",
        Tactic::Overshoot => "Overshooting",
    };
    say(2.0, &driver.caution.map_or(tactic.into(), |caution| format!("{tactic}, with caution {caution:.2}")));
    if let Some(roll) = driver.rolls.last {
        let outcome = if roll.will_use { "air brake" } else { "brakes instead" };
        say(
            1.0,
            &format!(
                "Rolled {:.2} against {:.2}: {outcome} ({} of {})",
                roll.value, roll.skill, driver.rolls.uses, driver.rolls.chances
            ),
        );
    }
}
