//! The controls for watching a replay.

use glam::{Vec2, vec2};
use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::input::{KeyCode, PadButton};

use super::page::Page;
use super::{Command, Context};
use hairpin_content::job::Job;
use hairpin_lab::review::{Player, Review};
use hairpin_race::replay::Replay;
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::race::tick_at;
use hairpin_view::hud::style::{CORAL, CREAM, PLATE, banner, figures, meter, plate, shadowed};
use hairpin_workbench::mark_colour;

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: i32 = 3;
const SKIP_TICKS: i64 = 3 * TICK_RATE as i64;
const BAR_WIDTH: f32 = 660.0;

#[derive(Default)]
pub struct Viewer {
    is_paused: bool,
    /// Steps above the usual speed.
    faster: i32,
    reviewing: Job<Vec<Player>>,
    players: Vec<Player>,
    /// The moment that the workbench is pointing at.
    pub cursor_time: Option<f32>,
    /// The cameras are cutting by themselves.
    pub is_directed: bool,
}

impl Viewer {
    /// Its bar gets the players' marks once they have been found.
    pub fn of(replay: Replay) -> Self {
        Self { reviewing: Job::start(move |_| Review::players_of(replay)), ..Self::default() }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Draws the marks over a bar that starts at `left`. Returns the command for one that was clicked.
    fn show_marks(&mut self, page: &Page, left: Vec2, width: f32, end: u64) -> Option<Command> {
        if let Some(players) = self.reviewing.poll() {
            self.players = players;
        }
        let (canvas, mut command) = (&page.canvas, None);
        let on_bar = |tick: u64| left + Vec2::X * width * tick.min(end) as f32 / end.max(1) as f32;
        for (player, mark) in self.players.iter().flat_map(|player| player.marks.iter().map(move |mark| (player, mark)))
        {
            let (rise, radius) = if mark.kind.is_mishap() { (-22.0, 6.0) } else { (-10.0, 2.5) };
            let at = on_bar(mark.tick) + Vec2::Y * rise;
            canvas.disc(at, radius, mark_colour(mark.kind));
            if at.distance(canvas.mouse()) < radius + 1.5 {
                let text =
                    format!("{}: {}", page.words.driver(&player.name), page.words.name("mark", mark.kind.verb()));
                banner(canvas, at - Vec2::Y * 26.0, 17.0, [CREAM, PLATE], &text);
            }
            if page.clicked(at - Vec2::X * radius, Vec2::splat(2.0 * radius)).is_some() {
                command = Some(Command::PlayMoment { tick: mark.tick, car: player.car });
            }
        }
        if let Some(time) = self.cursor_time {
            let at = on_bar(tick_at(time.into()));
            canvas.line([at - Vec2::Y * 14.0, at + Vec2::Y * 14.0], 2.0, CREAM);
        }
        command
    }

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
        shadowed(canvas, vec2(canvas.size().x / 2.0, 40.0), 30.0, 0.5, CREAM, &page.words.get("heading-replay"));

        let is_at_end = tick == end;
        let words = page.words;
        let play = if is_at_end {
            words.get("viewer-again")
        } else if self.is_paused {
            words.get("viewer-play")
        } else {
            words.get("viewer-pause")
        };
        let chips = [
            (["A", "Space"], play),
            (["Up, down"; 2], format!("{}×", self.chosen_speed())),
            (["RB", "C"], if self.is_directed { words.get("viewer-director") } else { words.name("action", "camera") }),
            (["LB", "V"], words.name("action", "next car")),
            (["Left, right"; 2], words.get("viewer-seek")),
            (["B", "Esc"], words.get("hint-back")),
            (["Y", "P"], words.get("photo")),
        ];
        let (glyphs, left) = (page.glyphs(), (canvas.size().x - BAR_WIDTH) / 2.0);
        let chips = chips.map(|(inputs, label)| (page.input(inputs), label));
        let boxes = glyphs.prompts(vec2(left, canvas.size().y - 12.0 - glyphs.height() / 2.0), BAR_WIDTH, &chips);
        let [play, speed, camera, car, seek, back, photo] =
            std::array::from_fn(|index| page.clicked(boxes[index][0], boxes[index][1]));

        let bar = vec2(left, boxes[boxes.len() - 1][0].y - glyphs.height() - 4.0);
        let clock = lap_clock(playback.race().time() as f32);
        plate(canvas, bar, vec2(BAR_WIDTH, glyphs.height()), PLATE);
        let (track, track_size) =
            (bar + Vec2::X * 14.0, vec2(BAR_WIDTH - 40.0 - canvas.text_width(22.0, "00:00.000"), 30.0));
        meter(canvas, track, track_size.with_y(9.0), tick as f32 / end.max(1) as f32, CORAL);
        figures(canvas, bar + Vec2::X * (BAR_WIDTH - 14.0), 22.0, CREAM, &clock);
        let way = |along: f32| if along < 0.5 { -1 } else { 1 };
        let change = speed.map_or(-page.intent.step.y, way);
        self.faster = (self.faster + change).clamp(-USUAL_SPEED, SPEEDS.len() as i32 - 1 - USUAL_SPEED);
        let toggles = page.intent.accept || play.is_some();
        self.is_paused = (self.is_paused != toggles) && !(toggles && is_at_end);

        let was_pressed = |button, key| devices.is_pressed(button, key);
        let skip = i64::from(seek.map_or(page.intent.step.x, way)) * SKIP_TICKS;
        let clicked = page.clicked(track, track_size).map(|along| Command::Seek((along * end as f32) as u64));
        let asked = [
            (toggles && is_at_end, Command::Seek(0)),
            (back.is_some(), Command::LeaveReplay),
            (skip != 0, Command::Seek(tick.saturating_add_signed(skip))),
            (camera.is_some() || was_pressed(PadButton::Rb, KeyCode::KeyC), Command::NextShot),
            (car.is_some() || was_pressed(PadButton::Lb, KeyCode::KeyV), Command::NextCar),
            (photo.is_some() || was_pressed(PadButton::Y, KeyCode::KeyP), Command::OpenPhotoMode),
        ];
        let marked = self.show_marks(page, track, track_size.x, end);
        marked.or(clicked).or(asked.into_iter().find_map(|(is_asked, command)| is_asked.then_some(command)))
    }
}
