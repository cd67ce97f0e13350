//! The panel that picks the theme of the track on screen, and edits it.

use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{DANGER, Listed, MUTED};
use imgui::TreeNodeFlags;

use super::PanelContext;
use super::file_bar::FileBar;
use hairpin_content::project::{THEMES, theme_file, track_file};
use hairpin_race::sim::track::Layout;
use hairpin_race::sim::track::theme::{Music, SceneryMix, Species, ThemeSpec};

#[derive(Default)]
pub struct ThemePanel {
    file_bar: FileBar,
    search: String,
}

fn give_theme(context: &mut PanelContext, track: &FileId, id: &str) {
    context.project.edit("pick a theme", track, |layout: &mut Layout| layout.theme_file = id.into());
}

impl ThemePanel {
    pub fn show(&mut self, context: &mut PanelContext) {
        let setup = context.setup();
        let track = track_file(context.project.forward_name(&setup.track_id).unwrap_or(&setup.track_id));
        let Some(stored) = context.project.store.get(&track) else {
            return context.note(MUTED, "This track is not in the data folder. The Track panel can copy it there.");
        };
        let named = stored["theme_file"].as_str().unwrap_or_default().to_owned();
        let found = context.project.theme(&named).map(|(id, theme)| (theme_file(id), ThemeSpec::clone(theme)));
        match &found {
            Ok((file, theme)) => self.show_file(context, &track, file, theme),
            Err(cause) => Self::show_built_in(context, &track, (!named.is_empty()).then_some(&cause.to_string())),
        }
        context.heading("On this track only");
        context.inspect(&track, "", Layout::kind().fields(), "", |key| key == "conditions");
    }

    fn show_built_in(context: &mut PanelContext, track: &FileId, fault: Option<&String>) {
        let built_in = context.setup().track.layout.theme;
        if let Some(fault) = fault {
            context.note(DANGER, fault);
        }
        let name = format!("{}, which is built in", built_in.word());
        if let Some(id) = context.choose_file("", &name, true, THEMES, "There are no theme files yet") {
            give_theme(context, track, &id);
        }
        if context.button("Copy it to a file", "Makes a theme of your own, for this track") {
            let file = theme_file(&context.project.free_name(THEMES, &track.id));
            context.project.store.set(&format!("create {}", file.id), &file, &built_in.built_in().to_value());
            give_theme(context, track, &file.id);
        }
    }

    fn show_file(&mut self, context: &mut PanelContext, track: &FileId, file: &FileId, theme: &ThemeSpec) {
        let ui = context.ui;
        if let Some(id) = self.file_bar.show(context, file) {
            return give_theme(context, track, &id);
        }
        ui.same_line();
        if context.button("None", "Gives this track its built-in theme") {
            give_theme(context, track, "");
        }
        context.note(MUTED, &format!("Used by {}.", context.project.users(file).join(", ")));
        ui.set_next_item_width(-1.0);
        ui.input_text("##search", &mut self.search).hint("Search parameters").build();
        ui.listed("Search", ());
        let is_searching = !self.search.is_empty();
        let is_plain = |key: &str| is_searching || !["scenery", "music"].contains(&key);
        context.inspect(file, "", ThemeSpec::kind().fields(), &self.search, is_plain);
        if !is_searching && ui.listed_header("Scenery", TreeNodeFlags::empty()) {
            show_scenery(context, file, theme.scenery.mix.len());
        }
        if !is_searching && ui.listed_header("Music", TreeNodeFlags::empty()) {
            show_music(context, file, &theme.music);
        }
    }
}

fn show_scenery(context: &mut PanelContext, file: &FileId, species: usize) {
    context.inspect(file, "/scenery", SceneryMix::kind().fields(), "", |key| key != "mix");
    for index in 0..species {
        let _id = context.ui.push_id_usize(index);
        context.ui.separator();
        context.inspect(file, &format!("/scenery/mix/{index}"), Species::kind().fields(), "", |_| true);
        if context.ui.listed_button("Remove") {
            context.project.edit("remove scenery", file, |theme: &mut ThemeSpec| _ = theme.scenery.mix.remove(index));
            return;
        }
    }
    if species < SceneryMix::MOST_SPECIES && context.ui.listed_button("Add a kind") {
        context.project.edit("add scenery", file, |theme: &mut ThemeSpec| theme.scenery.mix.push(Species::default()));
    }
}

fn show_music(context: &mut PanelContext, file: &FileId, music: &Music) {
    let hint = "Put Ogg, MP3, FLAC or WAV files in the folder music";
    if let Some(name) = context.choose_file(&music.file, "The tune below", true, hairpin_content::project::MUSIC, hint)
    {
        context.project.edit("pick music", file, |theme: &mut ThemeSpec| theme.music.file = name);
    }
    context.inspect(file, "/music", Music::kind().fields(), "", |key| key != "file");
    for (field, cause) in music.faults() {
        context.note(DANGER, &format!("The {field}: {cause}."));
    }
}
