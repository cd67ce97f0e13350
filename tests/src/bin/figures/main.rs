//! Measures the figures in `docs/figures.md`. Name the parts to run, or none for all.

mod driving;
mod endless;
mod speed;

fn main() {
    let parts: [(&str, fn()); 13] = [
        ("handling", driving::handling),
        ("air-brake", driving::air_brake),
        ("fields", driving::fields),
        ("skill", driving::skill),
        ("passing", driving::passing),
        ("fight", driving::fight),
        ("generator", driving::generator),
        ("walls", driving::walls),
        ("endless", endless::endless_road),
        ("editing", speed::editing),
        ("drawing", speed::drawing),
        ("simulation", speed::simulation),
        ("lab", speed::lab),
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
