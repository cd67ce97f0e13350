//! The panel with the groups' skill against lap, and the AI's other settings.

use glam::{Vec2, vec2};
use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{Graph, Listed, MUTED, choose};

use super::PanelContext;
use hairpin_content::project::{series_file, settings_file, track_file};
use hairpin_race::sim::Role;
use hairpin_race::sim::ai::{Character, Driving, Group, OwnSkill, SkillCurves};
use hairpin_race::sim::settings::Difficulties;

pub const GROUP_COLOURS: [[f32; 4]; 3] = [[1.0, 0.45, 0.3, 1.0], [1.0, 0.82, 0.3, 1.0], [0.3, 0.8, 1.0, 1.0]];
/// A longer race is shaped with this many points, spread over its laps.
const MOST_POINTS: u32 = 12;

#[derive(Default)]
pub struct SkillPanel {
    held: Option<usize>,
    /// The group that is on top, and so is grabbed where points meet.
    group: usize,
    /// The row of the rival whose character is shown.
    rival: usize,
}

/// Where the curves that the graph shows are kept.
struct Source {
    file: FileId,
    pointer: String,
}

impl Source {
    fn shared() -> Self {
        Self { file: settings_file(), pointer: "/skill".into() }
    }

    /// Where this race can have curves of its own, and what to call that.
    fn own(context: &PanelContext) -> Option<(Self, &'static str)> {
        match context.round {
            Some((series, round)) => {
                Some((Self { file: series_file(series), pointer: format!("/rounds/{round}/skill") }, "round"))
            }
            None => {
                let file = track_file(&context.setup().track_id);
                context.project.store.get(&file)?;
                Some((Self { file, pointer: "/skill".into() }, "track"))
            }
        }
    }

    fn read(&self, whole: Option<&serde_json::Value>) -> OwnSkill {
        whole.and_then(|whole| whole.pointer(&self.pointer)).map(OwnSkill::from_value).unwrap_or_default()
    }

    fn present(&self, context: &PanelContext) -> OwnSkill {
        self.read(context.project.store.get(&self.file).map(|whole| &**whole))
    }

    fn write(&self, context: &mut PanelContext, label: &str, curves: &OwnSkill) {
        let Some(mut whole) = context.project.store.get(&self.file).map(|whole| serde_json::Value::clone(whole)) else {
            return;
        };
        if let Some(slot) = whole.pointer_mut(&self.pointer) {
            *slot = curves.to_value();
        }
        context.project.store.set(label, &self.file, &whole);
    }

    /// The switch between the shared curves and this race's own. Returns those to edit.
    fn choose(context: &mut PanelContext) -> Self {
        let Some((own, owner)) = Self::own(context) else { return Self::shared() };
        let mut has_own = own.present(context) != OwnSkill::default();
        if context.ui.listed_checkbox(format!("This {owner} has its own curves"), &mut has_own) {
            let SkillCurves { front, middle, back } = context.setup().settings.skill.clone();
            let curves = if has_own { OwnSkill { front, middle, back } } else { OwnSkill::default() };
            own.write(context, &format!("change the {owner}'s curves"), &curves);
        }
        let track = Self { file: track_file(&context.setup().track_id), pointer: "/skill".into() };
        [own, track].into_iter().find(|source| source.present(context) != OwnSkill::default()).unwrap_or(Self::shared())
    }
}

impl SkillPanel {
    pub fn show_graph(&mut self, context: &mut PanelContext) {
        let (ui, laps) = (context.ui, context.setup().laps);
        let count = laps.min(MOST_POINTS);
        let sampled = |curves: &SkillCurves, group: Group| -> Vec<Vec2> {
            let lap =
                |point: u32| if count > 1 { 1.0 + point as f32 * (laps - 1) as f32 / (count - 1) as f32 } else { 1.0 };
            (0..count).map(|point| vec2(lap(point), curves.at(group, point, count))).collect()
        };
        let source = Source::choose(context);
        let over_shared = |own: OwnSkill| {
            let mut curves = context.project.settings().skill.clone();
            own.override_in(&mut curves);
            curves
        };
        let curves = over_shared(source.present(context));
        let saved = context.project.store.saved(&source.file).map(|whole| over_shared(source.read(Some(whole))));

        for (index, group) in Group::ALL.iter().enumerate() {
            let _colour = ui.push_style_color(imgui::StyleColor::Text, GROUP_COLOURS[index]);
            let members = context.setup().roster.iter().filter(|car| car.role == Role::Ai(*group)).count();
            let mark =
                if saved.as_ref().is_some_and(|saved| saved.of(*group) != curves.of(*group)) { " *" } else { "" };
            if index > 0 {
                ui.same_line();
            }
            ui.radio_button(format!("{} ({members}){mark}###{index}", group.word()), &mut self.group, index);
        }
        let size = vec2(ui.content_region_avail()[0], ui.current_font_size() * 10.0);
        let range = [vec2(0.8, 0.0), vec2(laps as f32 + 0.2, 1.0)];
        let graph = Graph::with_legend(ui, "skill", size, range, 1.0, &[("skill against lap", MUTED)]);
        let order = [0, 1, 2].map(|offset| (self.group + offset) % 3);
        for index in order.into_iter().rev() {
            if let Some(saved) = &saved {
                graph.line(sampled(saved, Group::ALL[index]), [1.0, 1.0, 1.0, 0.18], 1.0);
            }
            graph.line(sampled(&curves, Group::ALL[index]), GROUP_COLOURS[index], 2.0);
        }
        let handles: Vec<_> = order
            .iter()
            .flat_map(|index| {
                sampled(&curves, Group::ALL[*index]).into_iter().map(|point| (point, GROUP_COLOURS[*index]))
            })
            .collect();
        let dragged = graph.handles(&handles, &mut self.held);
        let mut moved = dragged.map(|(handle, to)| (order[handle / count as usize], handle % count as usize, to.y));

        // The same points as sliders, for a pad and for exact values.
        let per_row = count.min(4) as usize;
        let width = (ui.content_region_avail()[0] - 6.0 * (per_row - 1) as f32) / per_row as f32;
        for (index, mut point) in sampled(&curves, Group::ALL[self.group]).into_iter().enumerate() {
            if index % per_row != 0 {
                ui.same_line();
            }
            ui.set_next_item_width(width);
            if ui
                .slider_config(format!("##lap{index}"), 0.0, 1.0)
                .display_format(format!("lap {:.0}: %.2f", point.x))
                .build(&mut point.y)
            {
                moved = Some((self.group, index, point.y));
            }
        }
        if let Some((group, point, skill)) = moved {
            let short = |skill: f32| (skill.clamp(0.0, 1.0) * 100.0).round() / 100.0;
            let mut values: Vec<_> = sampled(&curves, Group::ALL[group]).iter().map(|point| short(point.y)).collect();
            values[point] = short(skill);
            let mut own = source.present(context);
            *own.of_mut(Group::ALL[group]) = values;
            source.write(context, &format!("change {}'s skill", Group::WORDS[group]), &own);
        }
    }

    fn show_character(&mut self, context: &mut PanelContext) {
        let rivals = &context.project.settings().ai;
        let names: Vec<_> = (1..).zip(rivals).map(|(row, rival)| format!("{row}  {}", rival.name)).collect();
        let Some(name) = names.get(self.rival).or(names.first()) else { return };
        context.heading("Characters");
        context.ui.set_next_item_width(-1.0);
        let picked = choose(context.ui, "##rival", name, &names).unwrap_or(name);
        self.rival = names.iter().position(|name| name == picked).unwrap_or(0);
        let pointer = format!("/ai/{}/character", self.rival);
        context.inspect(&settings_file(), &pointer, Character::kind().fields(), "", |_| true);
    }

    pub fn show_driving(&mut self, context: &mut PanelContext) {
        context.note(MUTED, "Skill is the chance of using the air brake. Put drivers in groups in the Race panel.");
        context.heading("Difficulty");
        let level = context.setup().settings.difficulty.level;
        if level != context.project.settings().difficulty.level {
            context.note(MUTED, &format!("This race is on {}, as the player or the series chose.", level.word()));
        }
        context.inspect(&settings_file(), "/difficulty", Difficulties::kind().fields(), "", |_| true);
        self.show_character(context);
        context.heading("How the AI drives");
        context.inspect(&settings_file(), "/ai_driving", Driving::kind().fields(), "", |_| true);
    }
}
