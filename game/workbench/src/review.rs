//! The panel that shows what people did in their replays, and its marks on the road.

use std::path::PathBuf;

use glam::{Vec2, Vec3, vec2};
use hairpin_engine::ui::{ACCENT, DANGER, Graph, Listed, MUTED, choose, plain_label, want_glyphs};
use imgui::MouseButton;

use super::context::{show_progress, show_proposal};
use super::debug_draw::DebugDraw;
use super::what_if::WhatIfPanel;
use super::{PanelContext, Request};
use hairpin_content::job::Job;
use hairpin_lab::Proposal;
use hairpin_lab::review::{Drive, Group, Mark, MarkKind, Player, Review, TooLittleDriving, fit};
use hairpin_view::hud::style::{AQUA, CORAL, CREAM, GOLD, INK, MINT, Rgba, faded};

const PICK_RADIUS: f32 = 9.0;
const MOST_LISTED: usize = 200;
/// Each player has a line of their own, up to this many.
const MOST_LINES: usize = 8;

pub fn mark_colour(kind: MarkKind) -> Rgba {
    [CORAL, MINT, [0.8, 0.45, 1.0, 1.0], GOLD, AQUA, CREAM, [1.0, 0.35, 0.75, 1.0]][kind as usize]
}

fn describe(player: &Player, mark: &Mark) -> String {
    format!("{} {}, lap {}, {:.0} m", player.label(), mark.kind.verb(), mark.lap, mark.lap_distance_m)
}

fn watch(player: &Player, mark: &Mark) -> Request {
    Request::WatchMoment { replay: player.replay.clone(), tick: mark.tick, car: player.car }
}

pub struct ReviewPanel {
    /// A replay or a folder. With none, the player's own replays.
    source: String,
    reading: Job<Option<Review>>,
    review: Review,
    group: usize,
    shown: [bool; MarkKind::ALL.len()],
    fitting: Job<Option<Result<Proposal, TooLittleDriving>>>,
    proposal: Option<Proposal>,
    pub what_if: WhatIfPanel,
}

impl Default for ReviewPanel {
    fn default() -> Self {
        Self {
            source: String::new(),
            reading: Job::default(),
            review: Review::default(),
            group: 0,
            shown: MarkKind::ALL.map(MarkKind::is_notable),
            fitting: Job::default(),
            proposal: None,
            what_if: WhatIfPanel::default(),
        }
    }
}

impl ReviewPanel {
    pub fn start(&mut self, path: PathBuf) {
        self.source = path.display().to_string();
        self.reading = Job::start_on_spare_cores(move |progress| Review::of(&[path], progress));
    }

    /// Takes in what has finished, whether or not the panel is in front.
    pub fn poll(&mut self, context: &mut PanelContext) {
        if let Some(review) = self.reading.poll().flatten() {
            self.group =
                review.groups.iter().rposition(|group| group.setup.track_id == context.setup().track_id).unwrap_or(0);
            if review.replays == 0 {
                context.toasts.say(format!("There is no replay to review in {}", self.source));
            }
            self.review = review;
        }
        self.what_if.poll();
        match self.fitting.poll().flatten() {
            Some(Ok(proposal)) => self.proposal = Some(proposal),
            Some(Err(cause)) => context.toasts.warn(format!("Nothing was fitted: {cause}.")),
            None => {}
        }
    }

    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        if show_proposal(context, &mut self.proposal)
            || show_progress(ui, &mut self.reading)
            || show_progress(ui, &mut self.fitting)
            || self.what_if.show(context)
        {
            return;
        }
        self.show_choices(context);
        if self.review.groups.is_empty() {
            self.show_files(context);
            return context.note(MUTED, "Review your own races, or drop a folder of someone's replays on the window.");
        }
        let column = ui.content_region_avail()[0] / 3.0 - 6.0;
        let child = |id: &'static str, width: f32| ui.child_window(id).size([width, 0.0]);
        child("marks", column * 1.2).build(|| self.show_marks(context));
        ui.same_line();
        child("corners", column * 0.8).build(|| self.show_corners(context));
        ui.same_line();
        self.plot_speeds(context, &self.review.groups[self.group]);
    }

    fn show_choices(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        if context.button("Review", "Go through this replay or folder") {
            let typed = self.source.trim().trim_matches('"');
            self.start(if typed.is_empty() { context.library.folder().into() } else { typed.into() });
        }
        ui.same_line();
        want_glyphs(&self.source);
        ui.set_next_item_width(ui.current_font_size() * 12.0);
        ui.input_text("##source", &mut self.source).hint("your own replays").build();
        let titles: Vec<_> = self.review.groups.iter().map(Group::title).collect();
        let Some(title) = titles.get(self.group) else { return };
        ui.same_line();
        if context.button("What if?", "Run their crashes again with your edits, and see which are avoided") {
            self.what_if.start(context, &self.review);
        }
        ui.same_line();
        if context.button("Fit the stand-in", "Make the lab's fitted person drive as these players do") {
            let (review, people) = (self.review.clone(), context.project.settings().people.clone());
            self.fitting = Job::start_on_spare_cores(move |progress| fit(&review, None, &people, progress));
        }
        ui.same_line();
        ui.set_next_item_width(-1.0);
        if let Some(picked) = choose(ui, "##group", title, &titles) {
            self.group = titles.iter().position(|title| title == picked).unwrap_or(0);
        }
        for (kind, is_shown) in MarkKind::ALL.into_iter().zip(&mut self.shown) {
            let _colour = ui.push_style_color(imgui::StyleColor::Text, mark_colour(kind));
            ui.listed_checkbox(kind.verb(), is_shown);
            ui.same_line();
        }
        let reviewed = &self.review.groups[self.group].setup;
        ui.text_disabled(if reviewed.track_id != context.setup().track_id {
            "Race on this track to see them on the road."
        } else if reviewed.track.fingerprint() != context.setup().track.fingerprint() {
            "The road has changed since."
        } else {
            "F2 shows them on the road."
        });
    }

    fn marks(&self) -> impl Iterator<Item = (&Player, &Mark)> {
        self.review.marks_in(self.group).filter(|(_, mark)| self.shown[mark.kind as usize])
    }

    fn show_marks(&self, context: &mut PanelContext) {
        let ui = context.ui;
        for (index, (player, mark)) in self.marks().take(MOST_LISTED).enumerate() {
            let (_id, _colour) =
                (ui.push_id_usize(index), ui.push_style_color(imgui::StyleColor::Text, mark_colour(mark.kind)));
            if ui.listed_selectable(plain_label(&describe(player, mark))) {
                context.requests.push(watch(player, mark));
            }
        }
        if self.marks().next().is_none() {
            context.note(MUTED, "Nobody did any of those that are ticked.");
        }
        self.show_files(context);
    }

    fn show_files(&self, context: &PanelContext) {
        for (file, note) in &self.review.notes {
            context.note(MUTED, &format!("{} {note}.", file.file_name().unwrap_or_default().to_string_lossy()));
        }
        for error in &self.review.skipped {
            context.note(DANGER, &format!("Skipped: {error}"));
        }
    }

    fn show_corners(&self, context: &PanelContext) {
        let players = self.review.groups[self.group].drives.iter().map(|(player, _)| &self.review.players[*player]);
        let fights: Vec<_> = players.filter_map(|player| player.company).collect();
        if !fights.is_empty() {
            let [own, chance] = [0, 1]
                .map(|side| 100.0 * fights.iter().map(|fight| fight[side].close).sum::<f32>() / fights.len() as f32);
            context.note([1.0; 4], &format!("A close fight for {own:.0}% (by chance {chance:.0}%)"));
        }
        for cost in self.review.corner_costs(self.group) {
            context.ui.text(format!("Corner {}: {:+.2} s, mishaps: {}", cost.number, cost.lost_s, cost.mishaps));
        }
    }

    fn plot_speeds(&self, context: &PanelContext, group: &Group) {
        let line = |drive: &Drive| -> Vec<Vec2> {
            drive.points().map(|[along, speed, _]| vec2(along, context.units.speed(speed))).collect()
        };
        let ai = line(&group.ai);
        let top = ai.iter().fold(1.0_f32, |top, point| top.max(point.y)) * 1.1;
        let legend = [(context.units.word(), MUTED), ("players", ACCENT), ("the AI", [1.0; 4])];
        let range = [Vec2::ZERO, vec2(group.setup.track.lap_length, top)];
        let graph =
            Graph::with_legend(context.ui, "speeds", context.ui.content_region_avail().into(), range, 0.0, &legend);
        graph.line(ai, [1.0; 4], 1.0);
        for (_, drive) in group.drives.iter().rev().take(MOST_LINES) {
            graph.line(line(drive), ACCENT, 1.0);
        }
    }

    /// The lines, the corners' numbers and the marks, in the editor. A click on a mark plays that moment.
    pub fn draw_on_road(&self, context: &mut PanelContext, draw: &DebugDraw) {
        self.what_if.draw_on_road(context, draw);
        let is_here = |group: &&Group| group.setup.track_id == context.setup().track_id;
        let Some(group) = self.review.groups.get(self.group).filter(is_here) else { return };
        let (track, canvas) = (&group.setup.track, &draw.canvas);
        let on_road = |along: f32, lateral: f32| -> Vec3 { track.at(track.start + along).point(lateral) };
        let players = group.drives.iter().rev().take(MOST_LINES).map(|(_, drive)| (drive, CORAL));
        for (drive, colour) in players.chain([(&group.ai, CREAM)]) {
            let line: Vec<_> = drive.points().map(|[along, _, lateral]| on_road(along, lateral)).collect();
            for pair in line.windows(2) {
                draw.line(pair[0], pair[1], 1.0, faded(colour, 0.7));
            }
        }
        for (number, corner) in (1..).zip(track.corners()) {
            let outside = on_road(corner.entry_m.midpoint(corner.exit_m), -28.0 * corner.turn_rad.signum());
            draw.label(outside, CREAM, &number.to_string());
        }
        let mut hovered = None;
        for (player, mark) in self.marks() {
            let Some(at) = draw.visible(mark.position) else { continue };
            let radius = if mark.kind.is_notable() { 6.0 } else { 3.0 };
            canvas.disc(at, radius + 1.5, INK);
            canvas.disc(at, radius, mark_colour(mark.kind));
            if at.distance(canvas.mouse()) < PICK_RADIUS && !context.ui.io().want_capture_mouse {
                hovered = Some((player, mark));
            }
        }
        if let Some((player, mark)) = hovered {
            context.ui.tooltip_text(format!("{}. Click to watch.", describe(player, mark)));
            if context.ui.is_mouse_clicked(MouseButton::Left) {
                context.requests.push(watch(player, mark));
            }
        }
    }
}
