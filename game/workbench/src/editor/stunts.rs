//! Putting a loop, a corkscrew or a wall ride into the road, and what the editor shows of one.

use glam::{Vec3, Vec3Swizzles};
use hairpin_engine::ui::MUTED;

use super::Editor;
use super::edits::{Edit, HeldPart, keep_start};
use super::items::{Item, Tool};
use super::viewport::Handle;
use crate::PanelContext;
use hairpin_race::sim::track::{Side, Stunt, Track, TwistedSection};

/// Takes the road from one point to a later one by a stunt, in place of any points between them.
fn with_stunt(track: &Track, from: usize, to: usize, stunt: Stunt) -> Edit {
    let mut layout = track.layout.clone();
    let [entry, exit] = [from, to].map(|point| track.at(track.section_span(point % track.sections.len()).0));
    // A wall stands outside its bend, and a coil comes out toward where the road goes on.
    let is_right = match stunt {
        Stunt::WallRide => entry.heading.perp_dot(exit.heading) < 0.0,
        _ => entry.heading.perp_dot((exit.centre - entry.centre).xz()) >= 0.0,
    };
    layout.points[from].stunt = stunt;
    layout.points[from].stunt_side = if is_right { Side::Right } else { Side::Left };
    if layout.points.len() >= 3 + (to - from - 1) && layout.points.drain(from + 1..to).len() > 0 {
        keep_start(track, &mut layout);
    }
    Edit { select: Some(vec![(Tool::Road, layout.points[from].position())]), layout }
}

/// The highest point of a twisted section's centre line, and how far that is over the ground.
pub(super) fn top_of(track: &Track, twisted: &TwistedSection) -> (Vec3, f32) {
    let middle = track.at(twisted.span.start.midpoint(twisted.span.end));
    let ground_m = middle.twist.map_or(middle.centre.y, |twist| twist.ground_m);
    let is_wall = track.layout.points[twisted.section].stunt == Stunt::WallRide;
    let [left, right] = middle.half_width;
    (middle.centre, if is_wall { (left + right) * middle.right.y.abs() } else { middle.centre.y - ground_m })
}

/// One at the top of each stunt, which sets its height.
pub(super) fn handles(track: &Track) -> impl Iterator<Item = Handle> {
    let stunts = track.twisted_sections().iter().filter(|it| track.layout.points[it.section].stunt != Stunt::None);
    stunts.map(|twisted| Handle {
        item: Item { tool: Tool::Road, index: twisted.section },
        part: HeldPart::Top,
        position: top_of(track, twisted).0,
    })
}

pub(super) fn speed_note(context: &PanelContext, track: &Track, twisted: &TwistedSection) -> String {
    match track.speed_needed_mps(twisted) {
        0.0 => "holds at any speed".into(),
        f32::INFINITY => "needs more hold".into(),
        speed => format!("needs {}", context.units.speed_text(speed)),
    }
}

impl Editor {
    pub(super) fn show_stunts(&mut self, context: &mut PanelContext) {
        let (track, Some((first, last))) = (&self.track(context), self.selected.first().zip(self.selected.last()))
        else {
            return;
        };
        let (from, to) = (first.index, last.index.max(first.index + 1));
        let help = "From this point to the next. With two points picked, it takes the place of those between them";
        for (label, stunt) in [("Loop", Stunt::Loop), ("Corkscrew", Stunt::Corkscrew), ("Wall ride", Stunt::WallRide)] {
            if context.button(label, help) {
                self.commit(context, "put a stunt after", with_stunt(track, from, to, stunt));
            }
            context.ui.same_line();
        }
        context.ui.new_line();
        if let Some(twisted) = track.twisted_sections().iter().find(|twisted| twisted.section == from) {
            let (height_m, speed) = (top_of(track, twisted).1, speed_note(context, track, twisted));
            context.note(MUTED, &format!("It is {height_m:.0} m high, and {speed}. Drag its top to change that."));
        }
    }
}
