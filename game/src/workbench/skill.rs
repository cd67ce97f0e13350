//! The panel with the groups' skill against lap, and the AI's other settings.

use glam::{Vec2, vec2};
use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{Graph, MUTED};

use super::PanelContext;
use crate::project::settings_file;
use crate::sim::ai::{Driving, Group, SkillCurves};
use crate::sim::{Role, Settings};

pub const GROUP_COLOURS: [[f32; 4]; 3] = [[1.0, 0.45, 0.3, 1.0], [1.0, 0.82, 0.3, 1.0], [0.3, 0.8, 1.0, 1.0]];
/// A longer race is shaped with this many points, spread over its laps.
const MOST_POINTS: u32 = 12;

#[derive(Default)]
pub struct SkillPanel {
    held: Option<usize>,
    /// The group that is on top, and so is grabbed where points meet.
    group: usize,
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
        let curves = context.project.settings().skill.clone();
        let saved = context.project.store.saved(&settings_file()).map(|value| Settings::from_value(value).skill);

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
        let graph = Graph::new(ui, "skill", size, [vec2(0.8, 0.0), vec2(laps as f32 + 0.2, 1.0)], 1.0);
        graph.legend(&[("skill against lap", MUTED)]);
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
            context.project.edit_settings(&format!("change {}'s skill", Group::WORDS[group]), |settings| {
                *settings.skill.of_mut(Group::ALL[group]) = values
            });
        }
    }

    pub fn show_driving(context: &mut PanelContext) {
        context.note(MUTED, "Skill is the chance of using the air brake. Put drivers in groups in the Race panel.");
        context.heading("How the AI drives");
        context.inspect(&settings_file(), "/ai_driving", Driving::kind().fields(), "", |_| true);
    }
}
