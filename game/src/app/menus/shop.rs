//! Between arcade races: how the run stands, and what wrenches buy.

use super::list::{Cursor, List};
use super::page::{Page, display_name};
use super::{Command, Context, LanCommand, Menus, Screen};
use hairpin_content::modes::arcade::{Rules, Run, Upgrade};

fn effect(rules: &Rules, upgrade: Upgrade) -> String {
    let upgrades = &rules.upgrades;
    match upgrade {
        Upgrade::Speed => format!("{:.1}% more top speed", upgrades.speed_share * 100.0),
        Upgrade::Acceleration => format!("{:.0}% more torque", upgrades.acceleration_share * 100.0),
        Upgrade::Grip => format!("{:.1}% more grip", upgrades.grip_share * 100.0),
        Upgrade::Toughness => format!("{:.0} kg more when cars collide", upgrades.toughness_kg),
    }
}

fn run_table(page: &Page, rules: &Rules, run: &Run, wins: &str) {
    let ai_levels = run.ai_levels(rules);
    page.heading(if run.is_over(rules) { "RUN OVER" } else { "ARCADE" });
    page.table_row(0, true, &[(0.03, 0.0, "Wrenches"), (0.97, 1.0, &run.wrenches.to_string())]);
    page.fact(1, "Wins", wins);
    page.fact(2, "Losses", &format!("{} of {}", run.losses, rules.losses));
    page.fact(3, "AI power", &format!("{}%", run.ai_power(rules)));
    page.fact(4, "AI upgrades", &Upgrade::ALL.iter().map(|upgrade| ai_levels.of(*upgrade)).sum::<u32>().to_string());
}

/// Returns the upgrade that was picked.
fn upgrade_rows(page: &Page, list: &mut List, rules: &Rules, run: &Run) -> Option<Upgrade> {
    if run.is_over(rules) {
        return None;
    }
    let mut picked = None;
    for upgrade in Upgrade::ALL.iter().copied() {
        let (price, level) = (run.price(rules, upgrade), run.levels.of(upgrade));
        let note = price.map_or("full".into(), |price| format!("{price} wrenches"));
        if list.entry(&display_name(upgrade.word()), &note, price.is_some_and(|price| price <= run.wrenches)) {
            picked = Some(upgrade);
        }
        if list.is_chosen() {
            page.aside(
                6,
                &format!("Level {level} of {}. Each gives {}.", rules.upgrades.levels, effect(rules, upgrade)),
            );
        }
    }
    picked
}

/// In a game on the network, everyone shares one run, and the host spends its wrenches.
pub fn hosted(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<LanCommand> {
    let (rules, run) = (&context.project.modes().arcade, &context.lan?.host.as_ref()?.career().arcade);
    run_table(page, rules, run, &run.wins.to_string());
    page.under_table("Every player's car gets what you buy.");
    upgrade_rows(page, &mut page.list(cursor), rules, run).map(LanCommand::Buy)
}

impl Menus {
    pub(super) fn shop(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) -> Option<Command> {
        let rules = &context.project.modes().arcade;
        let best = context.profile.records().arcade_wins;
        let run = &mut context.profile.progress_mut().arcade;
        let is_in_front_end = self.root() == Some(Screen::Title);
        let is_over = run.is_over(rules);
        run_table(page, rules, run, &format!("{}   (best run {best})", run.wins));

        let mut list = page.list(cursor);
        let mut races = list.button(&if is_over { "New run".into() } else { format!("Race {}", run.races() + 1) });
        if list.is_chosen() && !is_over {
            let place =
                if rules.winning_place == 1 { "first".into() } else { format!("in the first {}", rules.winning_place) };
            page.aside(6, &format!("Finish {place} to win. Drive through wrenches to pick them up."));
        }
        if let Some(upgrade) = upgrade_rows(page, &mut list, rules, run) {
            run.buy(rules, upgrade);
        }
        if !is_over && run.races() > 0 && list.risky("Give up, and start anew") {
            *run = Run::default();
            races = true;
        }
        if is_in_front_end && let Some(help) = self.difficulty_dial(&mut list, context) {
            page.aside(6, help);
        }
        if races && is_in_front_end {
            self.open_garage(context);
            return None;
        }
        races
            .then_some(Command::Restart)
            .or((!is_in_front_end && list.button("Main menu")).then_some(Command::MainMenu))
    }
}
