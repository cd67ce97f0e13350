use std::fs;

use glam::Vec3;
use hairpin::project::{Lineup, Project, THEMES, theme_file, track_file};
use hairpin::sim::Controls;
use hairpin::sim::track::Layout;
use hairpin::sim::track::theme::{ThemeSpec, WeatherKind};
use hairpin_engine::render::Quality;
use hairpin_engine::tuning::Tunable;
use hairpin_tests::*;
use hairpin_view::Stage;

fn setup(project: &Project) -> hairpin::sim::Setup {
    project.setup(&Lineup { track: Some("seawall".into()), players: 1, ai: Some(0), ..Lineup::default() }).unwrap()
}

fn sunlight(project: &Project) -> Vec3 {
    let race = started(setup(project)).race;
    let mut stage = Stage::new(&race, checkout(), &[0]);
    stage.arrange(&race, 1.0, &[], Quality::Low);
    stage.with_scene(|scene| scene.lighting.sun)
}

fn edit_theme(project: &mut Project, change: impl FnOnce(&mut ThemeSpec)) {
    project.edit("test", &theme_file("riviera"), change);
    project.store.close_step();
    project.refresh();
}

fn edit_track(project: &mut Project, change: impl FnOnce(&mut Layout)) {
    project.edit("test", &track_file("seawall"), change);
    project.refresh();
}

#[test]
fn an_edit_to_a_theme_reaches_its_track_and_can_be_undone() {
    let mut project = shipped();
    let day = sunlight(&project);
    edit_theme(&mut project, |theme| theme.sky.hour = 23.0);
    assert!(sunlight(&project).x < 0.5 * day.x);
    project.store.undo();
    project.refresh();
    assert_eq!(sunlight(&project), day);
}

#[test]
fn a_track_overrides_the_hour_only_when_it_asks_to() {
    let mut project = shipped();
    let day = sunlight(&project);
    edit_track(&mut project, |layout| layout.conditions.hour = 23.0);
    assert_eq!(sunlight(&project), day);
    edit_track(&mut project, |layout| layout.conditions.has_hour = true);
    assert!(sunlight(&project).x < 0.5 * day.x);
}

#[test]
fn rain_lengthens_braking_by_the_share_that_the_theme_gives() {
    let stopping_m = |project: &Project| {
        let mut session = started(setup(project));
        session.race.relocate(0, Vec3::new(-150.0, 0.0, 0.0), 30.0);
        let mut furthest = f32::MIN;
        drive(&mut session, Controls { brake: 1.0, ..Controls::default() }, 6.0, |session| {
            furthest = furthest.max(session.race.cars()[0].pose(1.0).position.x);
        });
        furthest + 150.0
    };
    let mut project = shipped();
    let dry = stopping_m(&project);
    edit_theme(&mut project, |theme| theme.weather.rain_grip_share = 0.5);
    assert_eq!(stopping_m(&project), dry);
    edit_track(&mut project, |layout| layout.conditions.weather = WeatherKind::Rain);
    assert!(stopping_m(&project) > 1.4 * dry, "{} against {dry}", stopping_m(&project));
    edit_theme(&mut project, |theme| theme.weather.rain_grip_share = 1.0);
    assert_eq!(stopping_m(&project), dry);
}

#[test]
fn a_track_whose_theme_is_missing_is_reported_and_still_raced() {
    let data = scratch_data();
    fs::remove_file(data.path().join("themes/riviera.json")).unwrap();
    let project = Project::open(data.path());
    let errors: Vec<_> = project.errors().iter().map(ToString::to_string).collect();
    assert!(errors.iter().any(|error| error.contains("seawall.json") && error.contains("riviera")), "{errors:?}");
    assert_eq!(setup(&project).track_id, "seawall");
}

#[test]
fn a_renamed_theme_keeps_its_tracks_and_goes_in_their_pack() {
    let data = scratch_data();
    let mut project = Project::open(data.path());
    project.rename(&theme_file("riviera"), "côte").unwrap();
    project.refresh();
    assert_eq!(Layout::from_value(project.store.get(&track_file("seawall")).unwrap()).theme_file, "côte");
    let packed = project
        .pack(&[track_file("seawall")], &data.path().join("pack.zip"), hairpin_content::packs::Faulty::Allow)
        .unwrap();
    assert!(packed.contains(&"themes/côte.json".to_owned()), "{packed:?}");
}

#[test]
fn each_shipped_track_has_its_own_theme_and_rain_and_snow_are_among_them() {
    let project = shipped();
    let weather = |id: &&str| project.theme(id).unwrap().1.weather.kind;
    let kinds: Vec<_> = project.ids(THEMES).iter().map(weather).collect();
    assert!(kinds.contains(&WeatherKind::Rain) && kinds.contains(&WeatherKind::Snow));
    for id in track_ids() {
        assert!(project.theme(&project.track(&id).unwrap().1.layout.theme_file).is_ok(), "{id}");
    }
}
