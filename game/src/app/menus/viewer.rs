//! The list of replays, and the controls for watching one.

use glam::{Vec2, vec2};
use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::input::{KeyCode, PadButton};

use super::list::Cursor;
use super::page::{Page, display_name};
use super::{Command, Context};
use crate::replay::{Library, SavedReplay};
use crate::sim::lap_clock;
use crate::view::hud::style::{CORAL, CREAM, GOLD, PLATE, figures, meter, plate, shadowed};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: i32 = 3;
const SKIP_TICKS: i64 = 3 * TICK_RATE as i64;
const BAR_WIDTH: f32 = 600.0;

pub fn list(page: &Page, cursor: &mut Cursor, replays: &[SavedReplay], library: &Library) -> Option<Command> {
    page.heading("REPLAYS");
    let how = if replays.is_empty() { "There are none yet. Save one from the pause or the results. " } else { "" };
    page.aside(0, &format!("{how}They are kept in {}", library.folder().display()));
    let mut list = page.list(cursor);
    let picked: Vec<_> = replays.iter().filter(|replay| list.button(&display_name(&replay.name))).collect();
    let watch = picked.first().map(|replay| Command::Watch(Some(replay.path.clone())));
    watch.or(list.button("Open a file…").then_some(Command::PickFile))
}

#[derive(Default)]
pub struct Viewer {
    is_paused: bool,
    /// Steps above the usual speed.
    faster: i32,
}

impl Viewer {
    /// How fast the replay runs.
    pub fn speed(&self) -> f32 {
        if self.is_paused { 0.0 } else { self.chosen_speed() }
    }

    fn chosen_speed(&self) -> f32 {
        SPEEDS[(USUAL_SPEED + self.faster) as usize]
    }

    pub(super) fn show(&mut self, page: &Page, context: &Context) -> Option<Command> {
        let canvas = &page.canvas;
        let playback = context.playback?;
        let devices = context.devices;
        let (tick, end) = (playback.race().tick(), playback.end());
        let bar = vec2((canvas.size().x - BAR_WIDTH) / 2.0, canvas.size().y - 100.0);
        shadowed(canvas, vec2(canvas.size().x / 2.0, 40.0), 30.0, 0.5, CREAM, "REPLAY");
        plate(canvas, bar, vec2(BAR_WIDTH, 30.0), PLATE);
        let (track, track_size) = (bar + Vec2::X * 14.0, vec2(BAR_WIDTH - 130.0, 30.0));
        meter(canvas, track, track_size.with_y(9.0), tick as f32 / end.max(1) as f32, CORAL);
        figures(canvas, bar + Vec2::X * (BAR_WIDTH - 14.0), 22.0, CREAM, &lap_clock(playback.race().time() as f32));

        let is_at_end = tick == end;
        let play = if is_at_end {
            "Again"
        } else if self.is_paused {
            "Play"
        } else {
            "Pause"
        };
        let speed = format!("{}×", self.chosen_speed());
        let chips = [
            (["A", "Space"], play),
            (["Up, down"; 2], &speed),
            (["RB", "C"], "Camera"),
            (["LB", "V"], "Next car"),
            (["Left, right"; 2], "Seek"),
            (["B", "Esc"], "Back"),
        ];
        let [play, speed, camera, car, seek, back] = std::array::from_fn(|index| {
            let (size, (inputs, label)) = (vec2(BAR_WIDTH / 3.0 - 4.0, 27.0), chips[index]);
            let at = bar + vec2((index % 3) as f32 * BAR_WIDTH / 3.0, 0.0) + vec2(-5.0, 31.0) * (1 + index / 3) as f32;
            plate(canvas, at, size, PLATE);
            canvas.text(at + Vec2::X * 10.0, 17.0, 0.0, GOLD, inputs[usize::from(!page.shows_pad)]);
            canvas.text(at + Vec2::X * (size.x - 10.0), 17.0, 1.0, CREAM, label);
            page.clicked(at, size)
        });
        let way = |along: f32| if along < 0.5 { -1 } else { 1 };
        let change = speed.map_or(-page.intent.step.y, way);
        self.faster = (self.faster + change).clamp(-USUAL_SPEED, SPEEDS.len() as i32 - 1 - USUAL_SPEED);
        let toggles = page.intent.accept || play.is_some();
        self.is_paused = (self.is_paused != toggles) && !(toggles && is_at_end);

        let was_pressed = |button, key| {
            devices.pads.iter().any(|pad| pad.was_pressed(button))
                || devices.keyboard.is_some_and(|keys| keys.was_pressed(key))
        };
        let skip = i64::from(seek.map_or(page.intent.step.x, way)) * SKIP_TICKS;
        let clicked = page.clicked(track, track_size).map(|along| Command::Seek((along * end as f32) as u64));
        let asked = [
            (toggles && is_at_end, Command::Seek(0)),
            (back.is_some(), Command::LeaveReplay),
            (skip != 0, Command::Seek(tick.saturating_add_signed(skip))),
            (camera.is_some() || was_pressed(PadButton::Rb, KeyCode::KeyC), Command::NextShot),
            (car.is_some() || was_pressed(PadButton::Lb, KeyCode::KeyV), Command::NextCar),
        ];
        clicked.or(asked.into_iter().find_map(|(is_asked, command)| is_asked.then_some(command)))
    }
}
