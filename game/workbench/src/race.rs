//! The panel that sets the track, the laps and who is racing.

use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{Listed, MUTED, choose};

use super::{PanelContext, Request};
use hairpin_content::project::{TRACKS, VEHICLES};
use hairpin_race::sim::ai::Group;
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_LOCAL_PLAYERS, MAX_PLAYERS, Rival};
use hairpin_race::sim::{Entrant, Role};

pub fn pick_track(context: &mut PanelContext, id: &str) {
    context.project.edit_settings(&format!("race on {id}"), |settings| settings.race.track = id.into());
    context.lineup.forget_track();
    context.requests.push(Request::LeaveMode);
}

/// Edits the AI list as it stands in the race, which may have been made longer or shorter by a flag or a menu.
fn edit_rivals(context: &mut PanelContext, label: &str, change: impl FnOnce(&mut Vec<Rival>)) {
    // A menu may have put the drivers into another class. That is no change to their own vehicles.
    let own = context.project.settings().ai.iter().cycle().cloned().map(Some);
    let racing = context.lineup.ai.take().map(|_| {
        let rival = |(car, own): (&Entrant, Option<Rival>)| {
            let Role::Ai(group) = car.role else { return None };
            let own = own.unwrap_or_else(|| Rival { vehicle: car.vehicle_id.clone(), ..Rival::default() });
            Some(Rival { name: car.name.clone(), group, ..own })
        };
        let rivals = context.setup().roster.iter().filter(|car| !car.role.is_player());
        rivals.zip(own.chain(std::iter::repeat(None))).filter_map(rival).collect()
    });
    context.project.edit_settings(label, |settings| {
        settings.ai = racing.unwrap_or(std::mem::take(&mut settings.ai));
        change(&mut settings.ai);
    });
}

pub fn show(context: &mut PanelContext) {
    let (ui, setup) = (context.ui, context.setup());
    let (width, unit) = (ui.content_region_avail()[0], ui.frame_height());
    let label = |text: &str| {
        ui.align_text_to_frame_padding();
        ui.text(text);
        ui.same_line_with_pos(width * 0.32);
        ui.set_next_item_width(-1.0);
    };
    label("Track");
    if let Some(id) = choose(ui, "##track", &setup.track_id, &context.project.ids(TRACKS)).map(String::from) {
        pick_track(context, &id);
    }
    label("Laps");
    let mut laps = setup.laps as i32;
    let mode_sets_laps = ui.begin_disabled(context.choice.sets_laps(context.project));
    if ui.input_int("##laps", &mut laps).build() {
        context
            .project
            .edit_settings("change laps", |settings| settings.race.laps = laps.clamp(1, MAX_LAPS as i32) as u32);
        context.lineup.laps = None;
    }
    mode_sets_laps.end();
    let mut has_items = setup.extras.has_boxes();
    let mode_sets_items = ui.begin_disabled(!context.choice.offers_items(context.project));
    if ui.listed_checkbox("Item boxes", &mut has_items) {
        context.project.edit_settings("change the items", |settings| settings.race.items = has_items);
        context.lineup.items = None;
    }
    mode_sets_items.end();
    ui.same_line();
    if ui.listed_button("Restart the race") {
        context.requests.push(Request::Restart);
    }

    context.heading("Drivers");
    let vehicles: Vec<String> = context.project.ids(VEHICLES).into_iter().map(String::from).collect();
    let players = setup.roster.iter().filter(|car| car.role.is_player()).count();
    let picks_rivals = context.choice.kind.sets_rivals();
    // One seat more than is taken, so that the next player's car can be set before they join.
    let mut seats = context.project.settings().players.len().max(players + 1).min(MAX_LOCAL_PLAYERS);
    if context.is_hosted() {
        seats = 0;
        show_guests(context);
    }
    for seat in 0..seats {
        let _id = ui.push_id(format!("seat {seat}"));
        let name = format!("Player {}", seat + 1);
        let listed = context.project.settings().players.iter().cycle().nth(seat).map(|player| player.vehicle.clone());
        let vehicle = if seat < players { Some(setup.roster[seat].vehicle_id.clone()) } else { listed };
        let _idle = (seat >= players).then(|| ui.push_style_color(imgui::StyleColor::Text, MUTED));
        label(&name);
        if let Some(id) = choose(ui, "##vehicle", &vehicle.unwrap_or_default(), &vehicles) {
            context.project.edit_settings(&format!("give {name} {id}"), |settings| {
                let seats = settings.players.len().max(seat + 1);
                settings.players = settings.players.iter().cycle().take(seats).cloned().collect();
                settings.players[seat].vehicle = id.into();
            });
            context.follow_settings_vehicle(seat);
        }
    }
    if !picks_rivals {
        for (index, car) in setup.roster.iter().enumerate() {
            let _id = ui.push_id_usize(index);
            let Role::Ai(group) = car.role else { continue };
            let (row, mut name) = (index - players, car.name.clone());
            let change = |context: &mut PanelContext, label: String, change: &dyn Fn(&mut Rival)| {
                edit_rivals(context, &label, |all| {
                    if let Some(rival) = all.get_mut(row) {
                        change(rival);
                    }
                })
            };
            hairpin_engine::ui::want_glyphs(&name);
            ui.set_next_item_width(width * 0.29 - 4.0);
            // Cars are known by their names, so one that is taken would swap two cars.
            if ui.input_text("##name", &mut name).build() && setup.roster.iter().all(|other| other.name != name) {
                change(context, "rename a driver".into(), &|rival| rival.name.clone_from(&name));
            }
            ui.same_line_with_pos(width * 0.32);
            ui.set_next_item_width(width * 0.43 - unit - 4.0);
            if let Some(id) = choose(ui, "##vehicle", &car.vehicle_id, &vehicles) {
                change(context, format!("give {name} {id}"), &|rival| rival.vehicle = id.into());
            }
            ui.same_line();
            ui.set_next_item_width(-unit - 6.0);
            if let Some(group) =
                choose(ui, "##group", group.word(), Group::WORDS).and_then(|word| word.parse::<Group>().ok())
            {
                change(context, format!("move {name} to {}", group.word()), &|rival| rival.group = group);
            }
            ui.same_line();
            if ui.button_with_size("×", [unit, 0.0]) {
                edit_rivals(context, &format!("remove {name}"), |all| {
                    if row < all.len() {
                        all.remove(row);
                    }
                });
            }
        }
    }
    if picks_rivals {
        return context.note(MUTED, "This mode picks its own rivals. Edit the AI drivers in a quick race.");
    }
    if setup.roster.len() - players < MAX_CARS - MAX_PLAYERS
        && context.button("Add an AI car", "It joins behind the last car")
    {
        let is_free = |name: &String| setup.roster.iter().all(|car| car.name != *name);
        let name = (setup.roster.len()..).map(|number| format!("AI {number}")).find(is_free).unwrap_or_default();
        edit_rivals(context, "add an AI car", |all| {
            all.push(Rival { name, vehicle: setup.roster[0].vehicle_id.clone(), ..Rival::default() })
        });
    }
    context.note(MUTED, "Changes apply to the running race. Groups set the grid at the next start.");
}

/// Guests choose their own cars.
fn show_guests(context: &mut PanelContext) {
    for (index, car) in context.setup().roster.iter().enumerate().filter(|(_, car)| car.role.is_player()) {
        let _id = context.ui.push_id_usize(index);
        if context.button("Watch", "Puts the camera and the telemetry on this car") {
            context.requests.push(Request::Watch(index));
        }
        context.ui.same_line();
        context.note([1.0; 4], &format!("{}, in the {}", car.name, car.vehicle_id));
    }
}

/// The settings that hold on every track.
pub fn show_world(context: &mut PanelContext, search: &mut String) {
    context.ui.set_next_item_width(-1.0);
    context.ui.input_text("##search", search).hint("Search parameters").build();
    context.ui.listed("Search", ());
    let wanted = |key: &str| {
        ["camera", "surfaces", "walls", "props", "classes", "recovery", "crashes", "physics", "menu_music"]
            .contains(&key)
    };
    context.inspect(
        &hairpin_content::project::settings_file(),
        "",
        hairpin_content::project::SettingsFile::kind().fields(),
        search,
        wanted,
    );
}
