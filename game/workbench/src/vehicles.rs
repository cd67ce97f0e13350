//! The panel that tunes a vehicle, and the one that compares two.

use hairpin_engine::tuning::{Field, Tunable};
use hairpin_engine::ui::{Listed, MUTED, UNSAVED, choose};
use imgui::TableFlags;
use serde_json::Value;

use super::PanelContext;
use super::figures::Measurer;
use super::file_bar::FileBar;
use hairpin_content::project::{VEHICLES, vehicle_file};
use hairpin_race::sim::Vehicle;
use hairpin_view::CarModel;

#[derive(Default)]
pub struct VehiclePanel {
    /// With none picked, it is the watched car's.
    picked: Option<String>,
    file_bar: FileBar,
    search: String,
    rival: String,
    shows_equal: bool,
    measurers: [Measurer; 2],
    /// The model that was last looked at, and whether nothing in it tells its front.
    model_guess: (String, bool),
}

impl VehiclePanel {
    /// The id of the vehicle on show.
    pub fn current(&self, context: &PanelContext) -> String {
        let picked = self.picked.clone().filter(|id| context.project.store.get(&vehicle_file(id)).is_some());
        picked.unwrap_or_else(|| context.race.cars()[context.watched].entrant.vehicle_id.clone())
    }

    pub fn show(&mut self, context: &mut PanelContext) {
        let (ui, id) = (context.ui, self.current(context));
        let file = vehicle_file(&id);
        self.picked = self.file_bar.show(context, &file).or(self.picked.take());
        ui.same_line();
        let is_driven = context.setup().roster[0].vehicle_id == id;
        ui.disabled(is_driven, || {
            if context.button("Drive it", "Give this vehicle to player 1, and to the rivals who have none of their own")
            {
                context
                    .project
                    .edit_settings(&format!("drive {id}"), |settings| settings.players[0].vehicle.clone_from(&id));
                context.follow_settings_vehicle(0);
            }
        });
        let drivers: Vec<_> = context
            .setup()
            .roster
            .iter()
            .filter(|car| car.vehicle_id == id)
            .map(|car| car.name.as_str())
            .take(9)
            .collect();
        context.note(
            if is_driven { MUTED } else { UNSAVED },
            &if drivers.is_empty() {
                "Nobody is driving this one.".into()
            } else {
                format!("Driven by {}.", drivers.join(", "))
            },
        );
        Self::offer_missing_moves(context, &id);
        ui.set_next_item_width(-1.0);
        ui.input_text("##search", &mut self.search).hint("Search parameters").build();
        ui.listed("Search", ());
        let fields = context.project.store.get(&file).map_or(&[][..], |value| Vehicle::kind().fields_of(value));
        context.inspect(&file, "", fields, &self.search, |_| true);
        if "looks model".contains(&self.search.to_lowercase()) {
            self.show_model(context, &id);
        }
    }

    fn offer_missing_moves(context: &mut PanelContext, id: &str) {
        let missing = context.project.vehicle(id).map(|(_, vehicle)| vehicle.missing_moves()).unwrap_or_default();
        if missing.is_empty() {
            return;
        }
        let names: Vec<_> = missing.iter().map(|stock| stock.name()).collect();
        context.note(UNSAVED, &format!("It has no {}.", names.join(", no ")));
        if context.button("Add the newer moves", "Switches them on as a new vehicle has them. The rest stays as tuned")
        {
            context.project.edit("add the newer moves", &vehicle_file(id), |vehicle: &mut Vehicle| {
                missing.iter().for_each(|stock| stock.fit_to(vehicle));
            });
        }
    }

    fn show_facing(&mut self, context: &mut PanelContext, id: &str, model: &str) {
        if self.model_guess.0 != model {
            let loaded = context.project.load_model(model);
            self.model_guess = (model.into(), loaded.is_ok_and(|loaded| CarModel::new(&loaded).is_front_guessed()));
        }
        if self.model_guess.1 {
            context
                .note(UNSAVED, "Nothing in this model tells its front, so that is a guess. Does the car face forward?");
        }
        if context.button("Turn it round", "Makes the model's other end its front") {
            context.project.edit("turn the model round", &vehicle_file(id), |vehicle: &mut Vehicle| {
                let turn_deg = &mut vehicle.looks.model_turn_deg;
                *turn_deg += if *turn_deg > 0.0 { -180.0 } else { 180.0 };
            });
        }
    }

    fn show_model(&mut self, context: &mut PanelContext, id: &str) {
        let Ok((_, vehicle)) = context.project.vehicle(id).map(|(id, vehicle)| (id, vehicle.clone())) else { return };
        let (file, name) = (vehicle_file(id), &vehicle.looks.model);
        if let Some(picked) = context.choose_model(name, "The built-in body", true) {
            context.project.edit("pick a model", &file, |vehicle: &mut Vehicle| {
                vehicle.looks.model = picked;
                // The turn that suited the last model would hide this one's guess.
                vehicle.looks.model_turn_deg = 0.0;
                vehicle.looks.model_takes_hints = true;
            });
        }
        if !name.is_empty() {
            self.show_facing(context, id, name);
        }
        let help = "Sets the chassis's size and the wheels from the model as it is drawn. The gears keep their speeds";
        if !name.is_empty() && context.button("Fit the car to the model", help) {
            match context.project.load_model(name) {
                Ok(model) => {
                    let fitted = CarModel::new(&model).fitted(&vehicle);
                    context.project.store.set("fit to the model", &file, &fitted.to_value());
                }
                Err(error) => context.toasts.warn(error),
            }
        }
    }

    pub fn compare(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let id = self.current(context);
        let ids = context.project.ids(VEHICLES);
        if !ids.contains(&self.rival.as_str()) {
            self.rival = ids.iter().find(|other| **other != id).map_or(id.clone(), |other| (*other).to_owned());
        }
        let Some(_table) =
            ui.begin_table_with_flags("compare", 3, TableFlags::ROW_BG | TableFlags::SIZING_STRETCH_SAME)
        else {
            return;
        };
        ui.table_next_column();
        ui.listed_checkbox("Show equal values", &mut self.shows_equal);
        for (column, current) in [&id, &self.rival.clone()].into_iter().enumerate() {
            ui.table_next_column();
            ui.set_next_item_width(-1.0);
            match choose(ui, &format!("##{column}"), current, &ids).map(String::from) {
                Some(picked) if column == 0 => self.picked = Some(picked),
                picked => self.rival = picked.unwrap_or(self.rival.clone()),
            }
        }
        let (Ok((_, first)), Ok((_, second))) = (context.project.vehicle(&id), context.project.vehicle(&self.rival))
        else {
            return;
        };
        let row = |cells: [&str; 3]| {
            for cell in cells {
                ui.table_next_column();
                ui.text_wrapped(cell);
            }
        };
        let [a, b] =
            [(0, first), (1, second)].map(|(side, vehicle)| self.measurers[side].readings(context.setup(), vehicle));
        for (a, b) in a.iter().zip(&b) {
            row([a.name, &a.text(), &b.text()]);
        }
        let values = [first, second].map(|vehicle| vehicle.to_value());
        let is_shared =
            |(pointer, field): &(String, &Field)| field.key != "description" && values[1].pointer(pointer).is_some();
        for (pointer, field) in Vehicle::kind().leaves_of(&values[0]).into_iter().filter(is_shared) {
            let [a, b] = values.each_ref().map(|value| value.pointer(&pointer).unwrap_or(&Value::Null));
            let text = |value: &Value| {
                format!("{} {}", value.as_str().map_or_else(|| value.to_string(), String::from), field.unit())
            };
            if a != b || self.shows_equal {
                let section = pointer[1..].split('/').next().unwrap_or_default().replace('_', " ");
                row([&format!("{} ({section})", field.label()), &text(a), &text(b)]);
            }
        }
    }
}
