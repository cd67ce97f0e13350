//! The panel that edits championships, lessons, and the rules of the other modes.

use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{Listed, MUTED, choose};

use super::file_bar::FileBar;
use super::{PanelContext, Request};
use hairpin_content::modes::school::Lesson;
use hairpin_content::modes::{ModeRules, Series, arcade, championship, endless, school};
use hairpin_content::project::modes::series::MAX_ROUNDS;
use hairpin_content::project::{LESSONS, SERIES, TRACKS, lesson_file, modes_file, series_file};
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS};

/// No id can be this.
const PLAIN_RACE: &str = "<plain race>";

#[derive(Default)]
pub struct ModesPanel {
    picked: String,
    file_bar: FileBar,
    picked_lesson: String,
    lesson_bar: FileBar,
    cheats: super::cheats::CheatsPanel,
    scripts: super::scripts::ScriptsPanel,
    items: super::items::ItemsPanel,
    search: String,
}

impl ModesPanel {
    pub fn show(&mut self, context: &mut PanelContext) {
        self.scripts.show(context);
        self.items.show(context);
        context.heading("Championship");
        let id = context.shown_of(SERIES, &self.picked);
        let file = series_file(&id);
        self.picked = self.file_bar.show(context, &file).unwrap_or(id.clone());
        if let Ok((_, series)) = context.project.series(&id).map(|(id, series)| (id.to_owned(), series.clone())) {
            context.ui.same_line();
            if context.button("Race it", "Start its next round, locked or not") {
                context.requests.push(Request::Play(championship::KIND.choice_of(&id)));
            }
            context.inspect(&file, "", Series::kind().fields(), "", |key| !["points", "rounds"].contains(&key));
            rounds(context, &file, &series);
            points(context, &file, &series);
        }

        self.school(context);
        self.cheats.show(context);

        context.heading("Arcade, Endless, time trials and items");
        for (label, choice) in [("Play Arcade", arcade::KIND.choice()), ("Play Endless", endless::KIND.choice())] {
            if context.button(label, "Changes apply while you drive") {
                context.requests.push(Request::Play(choice));
            }
            context.ui.same_line();
        }
        context.ui.set_next_item_width(-1.0);
        context.ui.input_text("##search", &mut self.search).hint("Search").build();
        context.ui.listed("Search", ());
        if context.project.store.get(&modes_file()).is_some() {
            context.inspect(&modes_file(), "", ModeRules::kind().fields(), &self.search, |_| true);
        } else if context.button("Create modes.json", "Without it, the modes have their default rules") {
            context.project.edit::<ModeRules>("create modes.json", &modes_file(), |_| {});
        }
    }

    fn school(&mut self, context: &mut PanelContext) {
        context.heading("Driving school");
        let _id = context.ui.push_id("school");
        let id = context.shown_of(LESSONS, &self.picked_lesson);
        let file = lesson_file(&id);
        self.picked_lesson = self.lesson_bar.show(context, &file).unwrap_or(id.clone());
        if context.project.lesson(&id).is_ok() {
            context.ui.same_line();
            if context.button("Try it", "The AI drives it first, to make its ghost and its medal times") {
                context.requests.push(Request::Play(school::KIND.choice_of(&id)));
            }
            context.inspect(&file, "", Lesson::kind().fields(), "", |_| true);
        }
    }
}

fn rounds(context: &mut PanelContext, file: &FileId, series: &Series) {
    let ui = context.ui;
    let tracks = context.project.ids(TRACKS).into_iter().map(String::from).collect::<Vec<_>>();
    let (width, unit) = (ui.content_region_avail()[0], ui.frame_height());
    let modes: Vec<_> = [PLAIN_RACE].into_iter().chain(context.project.scripted_modes()).map(String::from).collect();
    context.note(MUTED, "Rounds: the track, its laps, and its mode");
    let mut edit = |label: &str, change: &dyn Fn(&mut Series)| context.project.edit(label, file, change);
    for (row, round) in series.rounds.iter().enumerate() {
        let _id = ui.push_id(format!("round {row}"));
        ui.set_next_item_width(width * 0.42);
        if let Some(track) = choose(ui, "##track", &round.track, &tracks) {
            edit("change a round's track", &|series| series.rounds[row].track = track.into());
        }
        ui.same_line();
        ui.set_next_item_width(-3.0 * unit);
        let mut laps = round.laps as i32;
        if ui.input_int("##laps", &mut laps).build() {
            edit("change a round's laps", &|series| series.rounds[row].laps = laps.clamp(1, MAX_LAPS as i32) as u32);
        }
        ui.same_line();
        if ui.arrow_button("##earlier", imgui::Direction::Up) && row > 0 {
            edit("move a round", &|series| series.rounds.swap(row, row - 1));
        }
        ui.same_line();
        if ui.button_with_size("×", [unit, 0.0]) && series.rounds.len() > 1 {
            return edit("remove a round", &|series| _ = series.rounds.remove(row));
        }
        ui.set_next_item_width(width * 0.42);
        if let Some(mode) = choose(ui, "##mode", if round.mode.is_empty() { PLAIN_RACE } else { &round.mode }, &modes) {
            let mode = if mode == PLAIN_RACE { "" } else { mode };
            edit("change a round's mode", &|series| series.rounds[row].mode = mode.into());
        }
        ui.same_line();
        if ui.listed_checkbox("With items", &mut round.items.clone()) {
            edit("change a round's items", &|series| series.rounds[row].items ^= true);
        }
    }
    if series.rounds.len() < MAX_ROUNDS && ui.listed_button("Add a round") {
        edit("add a round", &|series| series.rounds.extend(series.rounds.last().cloned()));
    }
}

fn points(context: &mut PanelContext, file: &FileId, series: &Series) {
    const IN_A_ROW: usize = 8;
    let (ui, mut points) = (context.ui, series.points.clone());
    let width = ui.content_region_avail()[0] / IN_A_ROW as f32 - ui.clone_style().item_spacing[0];
    context.note(MUTED, "Points, from the winner down");
    for (place, points) in points.iter_mut().enumerate() {
        if place % IN_A_ROW != 0 {
            ui.same_line();
        }
        ui.set_next_item_width(width);
        imgui::Drag::new(format!("##points {place}")).range(0, 1000).speed(0.1).build(ui, points);
    }
    if ui.listed_button("One more place") && points.len() < MAX_CARS {
        points.push(1);
    }
    ui.same_line();
    if ui.listed_button("One fewer") && points.len() > 1 {
        points.pop();
    }
    if points != series.points {
        context.project.edit("change the points", file, |series: &mut Series| series.points = points);
    }
}
