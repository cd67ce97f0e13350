//! Between arcade races: how the run stands, and what wrenches buy.

use super::list::{Cursor, List};
use super::page::Page;
use super::{Command, Context, LanCommand, Menus, Screen};
use hairpin_content::modes::arcade::{Rules, Run, Upgrade};
use hairpin_content::words::Phrase;
use hairpin_content::{phrase, say};

fn effect(rules: &Rules, upgrade: Upgrade) -> Phrase {
    let upgrades = &rules.upgrades;
    match upgrade {
        Upgrade::Speed => phrase!("effect-speed", amount = format!("{:.1}", upgrades.speed_share * 100.0)),
        Upgrade::Acceleration => {
            phrase!("effect-acceleration", amount = format!("{:.0}", upgrades.acceleration_share * 100.0))
        }
        Upgrade::Grip => phrase!("effect-grip", amount = format!("{:.1}", upgrades.grip_share * 100.0)),
        Upgrade::Toughness => phrase!("effect-toughness", amount = format!("{:.0}", upgrades.toughness_kg)),
    }
}

fn run_table(page: &Page, rules: &Rules, run: &Run, wins: &str) {
    let ai_levels = run.ai_levels(rules);
    page.heading(if run.is_over(rules) { "heading-run-over" } else { "heading-arcade" });
    page.pair(true, &page.words.get("wrenches"), &run.wrenches.to_string());
    page.fact("wins", wins);
    page.fact("losses", &say!(page.words, "out-of", count = run.losses, all = rules.losses));
    page.fact("ai-power", &format!("{}%", run.ai_power(rules)));
    page.fact("ai-upgrades", &Upgrade::ALL.iter().map(|upgrade| ai_levels.of(*upgrade)).sum::<u32>().to_string());
}

/// Returns the upgrade that was picked.
fn upgrade_rows(page: &Page, list: &mut List, rules: &Rules, run: &Run) -> Option<Upgrade> {
    if run.is_over(rules) {
        return None;
    }
    let (words, mut picked) = (page.words, None);
    for upgrade in Upgrade::ALL.iter().copied() {
        let (price, level) = (run.price(rules, upgrade), run.levels.of(upgrade));
        let note = price.map_or(words.get("full"), |price| say!(words, "price", count = price));
        if list.entry(&words.name("upgrade", upgrade.word()), &note, price.is_some_and(|price| price <= run.wrenches)) {
            picked = Some(upgrade);
        }
        if list.is_chosen() {
            let effect = words.say(&effect(rules, upgrade));
            page.aside(&say!(words, "upgrade-level", level = level, levels = rules.upgrades.levels, effect = effect));
        }
    }
    picked
}

/// In a game on the network, everyone shares one run, and the host spends its wrenches.
pub fn hosted(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<LanCommand> {
    let (rules, run) = (&context.project.modes().arcade, &context.lan?.host.as_ref()?.career().arcade);
    run_table(page, rules, run, &run.wins.to_string());
    page.footnote(&page.words.get("everyone-gets-upgrades"));
    upgrade_rows(page, &mut page.list(cursor), rules, run).map(LanCommand::Buy)
}

impl Menus {
    pub(super) fn shop(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) -> Option<Command> {
        let rules = &context.project.modes().arcade;
        let best = context.profile.records().arcade_wins;
        let run = &mut context.profile.progress_mut().arcade;
        let is_in_front_end = self.root() == Some(Screen::Title);
        let is_over = run.is_over(rules);
        let words = page.words;
        run_table(page, rules, run, &say!(words, "wins-and-best", wins = run.wins, best = best));

        let mut list = page.list(cursor);
        let label = if is_over { words.get("new-run") } else { say!(words, "race-number", number = run.races() + 1) };
        let mut races = list.entry(&label, "", true);
        if list.is_chosen() && !is_over {
            page.aside(&say!(words, "arcade-goal", place = rules.winning_place));
        }
        if let Some(upgrade) = upgrade_rows(page, &mut list, rules, run) {
            run.buy(rules, upgrade);
        }
        if !is_over && run.races() > 0 && list.risky("give-up-run") {
            *run = Run::default();
            races = true;
        }
        if is_in_front_end && let Some(help) = self.difficulty_dial(&mut list, context) {
            page.aside(&help);
        }
        if races && is_in_front_end {
            self.open_garage(context);
            return None;
        }
        races
            .then_some(Command::Restart)
            .or((!is_in_front_end && list.button("main-menu")).then_some(Command::MainMenu))
    }
}
