//! The fields of `game.json`.

use hairpin_content::modes::ModeKind;
use hairpin_content::project::{Board, GameFile, MOST_BOARDS, MOST_SHOPS, game_file};
use hairpin_engine::tuning::{Name, Tunable};
use hairpin_engine::ui::{Listed, MUTED, want_glyphs};
use imgui::TreeNodeFlags;

use crate::PanelContext;

fn edit(context: &mut PanelContext, label: &str, change: impl FnOnce(&mut GameFile)) {
    context.project.edit(label, &game_file(), change);
}

pub fn show(context: &mut PanelContext) {
    let (ui, file, fields) = (context.ui, game_file(), GameFile::kind().fields());
    if context.project.store.get(&file).is_none() {
        context.note(MUTED, "This data folder has no game.json that can be read.");
        if ui.listed_button("Make one") {
            edit(context, "create game.json", |_| {});
        }
        return;
    }
    ui.indent();
    context.inspect(&file, "", fields, "", |key| !["signs", "modes", "credits"].contains(&key));
    if ui.listed_header("Signs", TreeNodeFlags::empty()) {
        show_signs(context);
    }
    if ui.listed_header("Modes on offer", TreeNodeFlags::empty()) {
        show_modes(context);
    }
    if ui.listed_header("Credits", TreeNodeFlags::empty()) {
        let mut text = context.project.game().credits.join("\n");
        want_glyphs(&text);
        if ui.input_text_multiline("##credits", &mut text, [-1.0, 8.0 * ui.text_line_height()]).build() {
            edit(context, "change the credits", |game| game.credits = text.split('\n').map(String::from).collect());
        }
    }
    ui.unindent();
}

fn show_signs(context: &mut PanelContext) {
    let (ui, file) = (context.ui, game_file());
    let signs = context.project.game().signs.clone();
    let fields = hairpin_content::project::Signs::kind().fields();
    context.inspect(&file, "/signs", fields, "", |key| ["gantry", "colour"].contains(&key));
    type Boards = fn(&mut GameFile) -> &mut Vec<Board>;
    let lists: [(&str, usize, Boards); 2] = [
        ("hoardings", signs.hoardings.len(), |game| &mut game.signs.hoardings),
        ("shops", signs.shops.len(), |game| &mut game.signs.shops),
    ];
    for (key, count, boards) in lists {
        let _id = ui.push_id(key);
        context.heading(&hairpin_engine::tuning::label_of(key));
        for index in 0..count {
            context.inspect(&file, &format!("/signs/{key}/{index}"), Board::kind().fields(), "", |_| true);
            ui.separator();
        }
        if count < if key == "shops" { MOST_SHOPS } else { MOST_BOARDS } && ui.listed_button("Add a board") {
            edit(context, "add a board", |game| boards(game).push(Board::default()));
        }
        if count > 1 && ui.listed_button("Remove the last") {
            edit(context, "remove a board", |game| _ = boards(game).pop());
        }
    }
}

fn show_modes(context: &mut PanelContext) {
    let switches: Vec<_> = ModeKind::switches(context.project).into_iter().map(String::from).collect();
    for id in &switches {
        let mut is_allowed = context.project.game().allows(id);
        if let (true, Ok(name)) = (context.ui.listed_checkbox(id, &mut is_allowed), id.parse::<Name>()) {
            edit(context, "change the modes", |game| game.modes.set(name, is_allowed));
        }
    }
    context.note(MUTED, "A mode with nothing to race in, such as a championship with no series, is never offered.");
}
