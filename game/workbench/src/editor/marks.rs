//! What the editor draws over the picture.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::{FloatExt, Vec2, Vec3, vec2};
use hairpin_engine::render::Shape;
use hairpin_engine::ui::Canvas;

use super::Editor;
use super::edits::HeldPart;
use super::items::Tool;
use super::viewport::{Drag, Handle, PICK_RADIUS};
use crate::PanelContext;
use crate::debug_draw::DebugDraw;
use hairpin_content::job::Job;
use hairpin_race::sim::ai::GuideLine;
use hairpin_race::sim::extras::Area;
use hairpin_race::sim::track::{Station, Track, TwistedSection, Zone};
use hairpin_race::sim::{Settings, Vehicle};
use hairpin_view::hud::style::{AQUA, CORAL, CREAM, GOLD, INK, MINT, ROSE, Rgba, faded, shadowed};

/// A bend is a corner if it is tighter than this.
const WIDEST_CORNER_M: f32 = 150.0;

pub struct Marks {
    pub shows_line: bool,
    pub shows_radii: bool,
    line: Option<GuideLine>,
    /// The next line, which no frame waits for, and what that is for.
    coming: Job<GuideLine>,
    asked: Option<(Arc<Track>, Arc<Vehicle>, Arc<Settings>)>,
    /// The speed that each twisted section of a track needs, which is slow to find.
    speed_notes: (Weak<Track>, HashMap<usize, String>),
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            shows_line: true,
            shows_radii: true,
            line: None,
            coming: Job::default(),
            asked: None,
            speed_notes: Default::default(),
        }
    }
}

impl Marks {
    fn speed_note(&mut self, context: &PanelContext, track: &Arc<Track>, twisted: &TwistedSection) -> &str {
        if !std::ptr::eq(self.speed_notes.0.as_ptr(), Arc::as_ptr(track)) {
            self.speed_notes = (Arc::downgrade(track), HashMap::new());
        }
        self.speed_notes.1.entry(twisted.section).or_insert_with(|| super::stunts::speed_note(context, track, twisted))
    }
    fn follow(&mut self, context: &PanelContext) {
        self.line = self.coming.poll().or(self.line.take());
        let setup = context.setup();
        let vehicle = &context.race.cars()[context.watched].entrant.vehicle;
        let is_asked = self.asked.as_ref().is_some_and(|asked| {
            Arc::ptr_eq(&asked.0, &setup.track) && asked.1 == *vehicle && asked.2 == setup.settings
        });
        if !is_asked && !self.coming.is_running() {
            let wanted = (Arc::clone(&setup.track), Arc::clone(vehicle), Arc::clone(&setup.settings));
            let (track, vehicle, settings) = self.asked.insert(wanted).clone();
            self.coming = Job::queue(move |_| GuideLine::of_ai(track, &vehicle, &settings));
        }
    }

    /// From red where it is slow to green where it is fast, and thick and pink on the air brake.
    fn draw_line(&mut self, context: &PanelContext, draw: &DebugDraw, labels: &mut Labels) {
        self.follow(context);
        for points in self.line.iter().flat_map(GuideLine::roads) {
            for pair in points.windows(2).filter(|pair| draw.visible(pair[0].pose.position).is_some()) {
                let pace = f32::inverse_lerp(15.0, 50.0, pair[0].reached_speed).clamp(0.0, 1.0) * 2.0;
                let [from, to] = if pace < 1.0 { [CORAL, GOLD] } else { [GOLD, MINT] };
                let colour =
                    std::array::from_fn(|channel| from[channel].lerp(to[channel], pace - pace.min(1.0).floor()));
                let (width, colour) = if pair[0].uses_air_brake { (4.5, ROSE) } else { (2.0, colour) };
                draw.line(pair[0].pose.position, pair[1].pose.position, width, colour);
            }
            for run in points.windows(21) {
                let (speed, others) = (run[10].reached_speed, run.iter().map(|point| point.reached_speed));
                if others.clone().all(|other| other >= speed) || others.clone().all(|other| other <= speed) {
                    labels.add_beside(
                        draw,
                        &context.setup().track,
                        run[10].pose.position,
                        MINT,
                        &context.units.speed_text(speed),
                    );
                }
            }
        }
    }
}

/// Leaves out a label that would be written over another.
#[derive(Default)]
struct Labels(Vec<Vec2>);

impl Labels {
    fn add(&mut self, draw: &DebugDraw, position: Vec3, below: f32, colour: Rgba, text: &str) {
        let Some(at) = draw.visible(position).map(|at| at + Vec2::Y * below) else { return };
        self.add_at(draw, at, colour, text);
    }

    /// Puts it clear of the road, on the inside of the bend.
    fn add_beside(&mut self, draw: &DebugDraw, track: &Track, position: Vec3, colour: Rgba, text: &str) {
        let station = track.station_of(&track.locate(position));
        let edge = station.edge(usize::from(station.curvature > 0.0));
        let Some((middle, edge)) = draw.visible(station.centre).zip(draw.visible(edge)) else { return };
        self.add_at(draw, edge + (edge - middle).normalize_or_zero() * vec2(40.0, 14.0), colour, text);
    }

    fn add_at(&mut self, draw: &DebugDraw, at: Vec2, colour: Rgba, text: &str) {
        if self.0.iter().all(|other| (*other - at).abs().cmpgt(vec2(56.0, 15.0)).any()) {
            shadowed(&draw.canvas, at, 15.0, 0.5, colour, text);
            self.0.push(at);
        }
    }
}

/// `metres` is as for [`draw_scale_bar`].
fn draw_radii(track: &Track, draw: &DebugDraw, metres: f32, labels: &mut Labels) {
    let bend = |station: &Station| (station.curvature * WIDEST_CORNER_M).trunc().clamp(-1.0, 1.0);
    for stations in [&track.stations[..]].into_iter().chain(track.routes.iter().map(|route| route.stations())) {
        for corner in stations.chunk_by(|a, b| bend(a) == bend(b)).filter(|run| bend(&run[0]) != 0.0 && run.len() > 3) {
            if let Some(apex) = corner.iter().max_by(|a, b| a.curvature.abs().total_cmp(&b.curvature.abs())) {
                // Outside the corner, clear of the road's handles.
                let outward = -apex.outward(usize::from(apex.curvature > 0.0));
                labels.add(
                    draw,
                    apex.centre + outward * (apex.widest() + 24.0 * metres),
                    0.0,
                    CREAM,
                    &format!("R {:.0} m", 1.0 / apex.curvature.abs()),
                );
            }
        }
    }
}

/// `metres` is what one unit of the canvas spans in the middle of the picture.
fn draw_scale_bar(canvas: &Canvas, metres: f32) {
    let power = 10.0_f32.powf((140.0 * metres).log10().floor());
    let length =
        [5.0, 2.0, 1.0].into_iter().map(|step| step * power).find(|length| *length <= 140.0 * metres).unwrap_or(power);
    let (from, to) = (vec2(14.0, 36.0), vec2(14.0 + length / metres, 36.0));
    for (width, colour) in [(4.0, INK), (2.0, CREAM)] {
        canvas.line([from - Vec2::Y * 6.0, from, to, to - Vec2::Y * 6.0], width, colour);
    }
    shadowed(canvas, from.midpoint(to) - Vec2::Y * 15.0, 15.0, 0.5, CREAM, &format!("{length} m"));
}

fn draw_circle(draw: &DebugDraw, middle: Vec3, radius: f32, colour: Rgba) {
    let ring = Shape::ring(middle, radius, 32);
    ring.iter().zip(ring.iter().cycle().skip(1)).for_each(|(a, b)| draw.line(*a, *b, 1.5, colour));
}

fn draw_zone(zone: &Zone, track: &Track, draw: &DebugDraw, labels: &mut Labels) {
    let (area, steps) = (Area::of(zone, track), (zone.length_m / 10.0).ceil() as usize);
    let corner = |step: usize, side: f32| {
        let station = area.way(track).road.at(area.distance_m + (step as f32 / steps as f32 - 0.5) * zone.length_m);
        station.point((area.lateral_m + side * zone.width_m).min(station.reach[1]).max(-station.reach[0]))
    };
    let outline = (0..=steps).map(|step| corner(step, -0.5)).chain((0..=steps).rev().map(|step| corner(step, 0.5)));
    let outline: Vec<_> = outline.chain([corner(0, -0.5)]).collect();
    outline.windows(2).for_each(|pair| draw.line(pair[0], pair[1], 2.0, AQUA));
    labels.add(draw, zone.position(), 20.0, AQUA, &zone.name);
}

/// A round mark with a sign in it, which explains itself under the mouse.
/// Returns whether the mouse is on it.
pub fn draw_mark(context: &PanelContext, draw: &DebugDraw, at: Vec2, colour: Rgba, sign: &str, text: &str) -> bool {
    draw.canvas.disc(at, 9.0, colour);
    draw.canvas.text(at, 17.0, 0.5, CREAM, sign);
    let is_hovered = at.distance(draw.canvas.mouse()) < PICK_RADIUS;
    if is_hovered {
        context.ui.tooltip_text(text);
    }
    is_hovered
}

impl Editor {
    pub(super) fn draw(
        &mut self,
        context: &PanelContext,
        draw: &DebugDraw,
        handles: &[Handle],
        hovered: Option<Handle>,
    ) {
        let (track, canvas) = (&self.track(context), &draw.canvas);
        let (mut labels, metres) = (Labels::default(), self.orbit.scale(canvas.size().y));
        if matches!(self.tool, Tool::Road | Tool::Routes | Tool::Waypoints | Tool::Strips) {
            for twisted in track.twisted_sections() {
                let top = super::stunts::top_of(track, twisted).0;
                if draw.visible(top).is_some() {
                    labels.add(draw, top, -16.0, GOLD, self.marks.speed_note(context, track, twisted));
                }
            }
            if self.marks.shows_radii {
                draw_radii(track, draw, metres, &mut labels);
            }
            if self.marks.shows_line {
                self.marks.draw_line(context, draw, &mut labels);
            }
        }
        self.draw_things(track, draw, &mut labels);
        if self.tool == Tool::Boxes && track.layout.item_boxes.is_empty() {
            for (station, lateral) in track.proposed_boxes(context.project.modes().items.row_spacing_m) {
                draw.visible(station.point(lateral)).into_iter().for_each(|at| canvas.disc(at, 3.0, AQUA));
            }
        }
        let start = track.at(track.start);
        draw.arrow(start.centre, start.centre + start.forward() * 30.0 * metres, CREAM);
        for handle in handles.iter().filter(|handle| self.tool != Tool::Waypoints || handle.part != HeldPart::Middle) {
            let Some(at) = draw.visible(handle.position) else { continue };
            let is_small = matches!(handle.part, HeldPart::End(_)) || handle.item.tool == Tool::Scenery;
            let radius = if hovered == Some(*handle) {
                7.0
            } else if is_small {
                2.5
            } else {
                4.5
            };
            let is_selected = self.selected.binary_search(&handle.item).is_ok();
            canvas.disc(at, radius + 1.5, INK);
            canvas.disc(
                at,
                radius,
                if is_selected {
                    GOLD
                } else if is_small {
                    AQUA
                } else {
                    CREAM
                },
            );
        }
        self.ai_test.draw(context, draw);
        for problem in self.problems() {
            if let Some(at) = draw.visible(problem.position) {
                draw_mark(context, draw, at - Vec2::Y * 16.0, CORAL, "!", &problem.message);
            }
        }
        if let Some(Drag::Box(from)) = self.drag {
            let to = canvas.mouse();
            canvas.line([from, from.with_x(to.x), to, to.with_x(from.x), from], 1.5, GOLD);
        }
        draw_scale_bar(canvas, metres);
    }

    /// Whatever the tool's things need beyond their handles.
    fn draw_things(&self, track: &Track, draw: &DebugDraw, labels: &mut Labels) {
        let layout = &track.layout;
        match self.tool {
            Tool::Waypoints => {
                track
                    .all_waypoints()
                    .filter(|line| draw.visible(line.middle()).is_some())
                    .for_each(|line| draw.waypoint(line));
            }
            Tool::Zones => layout.zones.iter().for_each(|zone| draw_zone(zone, track, draw, labels)),
            Tool::Clearings => {
                layout.clearings.iter().for_each(|it| draw_circle(draw, it.position(), it.radius_m, CREAM))
            }
            Tool::Water => layout.land.water.iter().for_each(|it| draw_circle(draw, it.position(), it.radius_m, AQUA)),
            Tool::Routes => {
                for (index, route) in layout.routes.iter().enumerate().filter(|(_, route)| !route.points.is_empty()) {
                    route
                        .points
                        .windows(2)
                        .for_each(|pair| draw.line(pair[0].position(), pair[1].position(), 1.0, faded(AQUA, 0.7)));
                    labels.add(
                        draw,
                        route.points[route.points.len() / 2].position(),
                        32.0,
                        AQUA,
                        &layout.route_name(index),
                    );
                }
            }
            _ => {}
        }
        let Some(pointer) = self.pointer else { return };
        if let Some(fork) = self.fork {
            draw.arrow(track.at(fork).centre, pointer, GOLD);
        }
        if let Some(radius) = self.brush_radius() {
            draw_circle(draw, pointer, radius, GOLD);
        }
    }

    /// What to do with the tool in hand, while the editor is open.
    pub fn hint(&self) -> Option<String> {
        self.is_active.then(|| match self.tool {
            _ if self.brush_radius().is_some() => "Drag to brush".into(),
            Tool::Routes if self.fork.is_some() => "Double-click where the route rejoins the main road".into(),
            Tool::Routes => "Double-click the main road to start a route, or a route to add a point".into(),
            Tool::Road | Tool::Water => {
                format!("Drag a {} · double-click adds · Shift-drag it to set its height", self.tool.noun())
            }
            Tool::Everything => "Drag anything".into(),
            tool => format!("Drag a {} · double-click or N adds", tool.noun()),
        })
    }
}
