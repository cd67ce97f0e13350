//! The panel that edits the career: its tiers, their events, and what stars bring.

use hairpin_content::project::modes::career::{
    CareerFile, EVENT_STARS, Event, EventFormat, MOST_EVENTS, MOST_REWARDS, MOST_TIERS, Reward, Tier,
};
use hairpin_content::project::{SERIES, career_file};
use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{DANGER, Listed, MUTED, plain_label};

use super::{PanelContext, Request};

#[derive(Clone, Copy, Default, PartialEq)]
enum Picked {
    #[default]
    Nothing,
    Tier(usize),
    Event(usize, usize),
    Reward(usize),
}

#[derive(Default)]
pub struct CareerPanel {
    picked: Picked,
    /// What the last check found, or `None` if there has been none since the last edit here.
    faults: Option<(CareerFile, Vec<String>)>,
}

fn edit(context: &mut PanelContext, label: &str, change: impl FnOnce(&mut CareerFile)) {
    context.project.edit(label, &career_file(), change);
}

/// Whether a field means anything to an event of this format.
fn is_used(format: EventFormat, key: &str) -> bool {
    match key {
        "id" | "title" | "description" | "format" => true,
        "series" => format == EventFormat::Cup,
        "star_places" => matches!(format, EventFormat::Cup | EventFormat::Race),
        "rival" => format == EventFormat::Duel,
        "rivals" => format == EventFormat::Race,
        "mode" | "items" => matches!(format, EventFormat::Race | EventFormat::Duel),
        _ => format != EventFormat::Cup,
    }
}

/// Buttons that move a row of a list, or remove it. Returns where it is then, if one was pressed.
fn arrange<T>(
    context: &mut PanelContext,
    index: usize,
    list: impl Fn(&mut CareerFile) -> &mut Vec<T>,
) -> Option<Option<usize>> {
    let (ui, count) = (context.ui, list(&mut context.project.career().clone()).len());
    for (label, to) in [("Earlier", index.checked_sub(1)), ("Later", Some(index + 1).filter(|to| *to < count))] {
        if let (true, Some(to)) = (ui.listed_button(label), to) {
            edit(context, "reorder the career", |file| list(file).swap(index, to));
            return Some(Some(to));
        }
        ui.same_line();
    }
    ui.listed_button("Remove it").then(|| {
        edit(context, "remove from the career", |file| _ = list(file).remove(index));
        None
    })
}

impl CareerPanel {
    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        ui.child_window("outline")
            .size([0.45 * ui.content_region_avail()[0], 0.0])
            .build(|| self.show_outline(context));
        ui.same_line();
        ui.child_window("details").build(|| self.show_details(context));
    }

    fn row(&mut self, context: &PanelContext, label: &str, item: Picked) {
        let is_clicked = context.ui.selectable_config(plain_label(label)).selected(self.picked == item).build();
        if context.ui.listed(label.trim(), is_clicked) {
            self.picked = item;
        }
    }

    fn show_outline(&mut self, context: &mut PanelContext) {
        let (ui, file) = (context.ui, context.project.career().clone());
        if file.tiers.len() < MOST_TIERS && ui.listed_button("Add a tier") {
            // Half of what can be won so far lets a middling player through.
            let stars = EVENT_STARS * file.events().count() as u32 / 2;
            let tier = Tier { name: format!("Tier {}", file.tiers.len() + 1), stars, ..Tier::default() };
            edit(context, "add a tier", |file| file.tiers.push(tier));
            self.picked = Picked::Tier(file.tiers.len());
        }
        ui.same_line();
        if file.rewards.len() < MOST_REWARDS && ui.listed_button("Add a reward") {
            edit(context, "add a reward", |file| file.rewards.push(Reward::default()));
            self.picked = Picked::Reward(file.rewards.len());
        }
        ui.same_line();
        if context.button("Check it", "Finds the events that cannot be started, reached or won") {
            let problems = hairpin_content::modes::career_check::check(context.project)
                .map(|error| error.problems)
                .unwrap_or_default();
            self.faults = Some((
                file.clone(),
                problems.iter().map(|problem| format!("{}: {}", problem.field, problem.cause)).collect(),
            ));
        }
        match self.faults.as_ref().filter(|(checked, _)| *checked == file) {
            Some((_, faults)) if faults.is_empty() => {
                context.note(hairpin_engine::ui::GOOD, "Every event can be reached and won.")
            }
            Some((_, faults)) => faults.iter().for_each(|fault| context.note(DANGER, fault)),
            None => {}
        }
        for (row, tier) in file.tiers.iter().enumerate() {
            let _id = ui.push_id_usize(row);
            self.row(context, &format!("{}, from {} stars", tier.name, tier.stars), Picked::Tier(row));
            for (column, event) in tier.events.iter().enumerate() {
                let _id = ui.push_id_usize(column);
                let place = if event.format == EventFormat::Cup {
                    event.series.clone()
                } else {
                    context.project.track_of(event)
                };
                let label = format!(
                    "    {}: {place} {} {}",
                    hairpin_engine::tuning::label_of(event.format.word()),
                    event.mode,
                    event.rival
                );
                self.row(context, &label, Picked::Event(row, column));
            }
        }
        context.heading("Rewards");
        for (row, Reward { stars, vehicle, cheat, paint, .. }) in file.rewards.iter().enumerate() {
            let _id = ui.push_id(format!("reward {row}"));
            let names: Vec<_> =
                [vehicle, cheat, paint].into_iter().filter(|name| !name.is_empty()).map(String::as_str).collect();
            self.row(context, &format!("{stars} stars: {}", names.join(", ")), Picked::Reward(row));
        }
    }

    /// Adds an event after one, or at the end of a tier.
    fn add_event(&mut self, context: &mut PanelContext, row: usize, column: usize) {
        let (project, file) = (&context.project, context.project.career());
        if file.tiers[row].events.len() >= MOST_EVENTS
            || !context.button("Add an event", "A race on the track that is on screen")
        {
            return;
        }
        let raced = &context.setup().track_id;
        let vehicle = &context.setup().roster[0].vehicle;
        let event = Event {
            id: (1..).map(|number| format!("event-{number}")).find(|id| file.event(id).is_none()).unwrap_or_default(),
            track: project.forward_name(raced).unwrap_or(raced).into(),

            kind: vehicle.kind,
            class: vehicle.class,
            ..Event::default()
        };
        edit(context, "add an event", |file| file.tiers[row].events.insert(column, event));
        self.picked = Picked::Event(row, column);
    }

    fn show_details(&mut self, context: &mut PanelContext) {
        let (ui, id, file) = (context.ui, career_file(), context.project.career().clone());
        match self.picked {
            Picked::Tier(row) if row < file.tiers.len() => {
                self.add_event(context, row, file.tiers[row].events.len());
                ui.same_line();
                if let Some(moved) = arrange(context, row, |file| &mut file.tiers) {
                    self.picked = moved.map_or(Picked::Nothing, Picked::Tier);
                }
                context.inspect(&id, &format!("/tiers/{row}"), Tier::kind().fields(), "", |key| key != "events");
            }
            Picked::Event(row, column) if file.tiers.get(row).is_some_and(|tier| column < tier.events.len()) => {
                let event = &file.tiers[row].events[column];
                if context.button("Play it", "Starts it, open or not") {
                    context.requests.push(Request::PlayEvent(event.key()));
                }
                ui.same_line();
                self.add_event(context, row, column + 1);
                ui.same_line();
                if let Some(moved) = arrange(context, column, |file| &mut file.tiers[row].events) {
                    self.picked = moved.map_or(Picked::Tier(row), |column| Picked::Event(row, column));
                }
                if event.format == EventFormat::Cup && context.project.ids(SERIES).is_empty() {
                    context.note(MUTED, "A cup is a series, which you make in the Modes panel.");
                }
                let pointer = format!("/tiers/{row}/events/{column}");
                context.inspect(&id, &pointer, Event::kind().fields(), "", |key| is_used(event.format, key));
            }
            Picked::Reward(row) if row < file.rewards.len() => {
                if let Some(moved) = arrange(context, row, |file| &mut file.rewards) {
                    self.picked = moved.map_or(Picked::Nothing, Picked::Reward);
                }
                context.inspect(&id, &format!("/rewards/{row}"), Reward::kind().fields(), "", |_| true);
            }
            _ => context.note(MUTED, "A career is tiers of events. Each event gives up to three stars, which open the next tier and bring rewards. Add a tier, or pick a row."),
        }
    }
}
