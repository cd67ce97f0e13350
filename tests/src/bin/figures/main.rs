//! Measures the figures in `docs/figures.md`. Name the parts to run, or none for all.

mod career;
mod driving;
mod endless;
mod fairness;
mod forks;
mod hovercraft;
mod importing;
mod lan;
mod meshes;
mod moves;
mod music;
mod party;
mod soak;
mod speed;
mod trust;
mod workbench;

fn main() {
    let parts: [(&str, fn()); _] = [
        ("handling", driving::handling),
        ("air-brake", driving::air_brake),
        ("moves", moves::moves),
        ("wall-riding", moves::wall_riding),
        ("characters", moves::characters),
        ("hovercraft", hovercraft::hovercraft_figures),
        ("school", moves::school),
        ("people", moves::people),
        ("fields", driving::fields),
        ("skill", driving::skill),
        ("control", driving::control),
        ("passing", driving::passing),
        ("fight", driving::fight),
        ("matched", fairness::matched),
        ("levels", fairness::levels),
        ("generator", driving::generator),
        ("limit", trust::limit),
        ("balance", trust::balance),
        ("any-vehicle", trust::any_vehicle),
        ("deciding", trust::deciding),
        ("what-if", trust::what_if),
        ("career", career::career),
        ("tiers", career::tiers),
        ("routes", forks::routes),
        ("walls", driving::walls),
        ("endless", endless::endless_road),
        ("editing", speed::editing),
        ("scenery", speed::scenery),
        ("restoring", speed::restoring),
        ("rewinding", workbench::rewinding),
        ("sweeping", workbench::sweeping),
        ("reviewing", workbench::reviewing),
        ("fitting", workbench::fitting),
        ("scripts", party::scripts),
        ("hits", party::hits),
        ("stunts", meshes::stunts),
        ("meshes", meshes::speed),
        ("lan", lan::lan),
        ("joins", lan::joins),
        ("music", music::music),
        ("importing", importing::importing),
        ("circuit-maps", importing::circuit_maps),
        ("drawing", speed::drawing),
        ("players", speed::players),
        ("scaling", speed::scaling),
        ("launch", speed::launch),
        ("lab", speed::lab),
        ("soak", soak::soak),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|name| parts.iter().all(|(part, _)| part != name)) {
        eprintln!("there is no part called {unknown}; use any of: {}", parts.map(|(name, _)| name).join(", "));
        std::process::exit(2);
    }
    for (name, measure) in
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|other| other == name))
    {
        println!("## {name}");
        measure();
    }
}
