//! Placed scenery, the land, and edits to large tracks.

use std::fs;

use glam::{Vec2, Vec3};
use hairpin::project::{Project, load_track, track_file};
use hairpin::sim::Session;
use hairpin::sim::track::{Brush, Clearing, Cover, Layout, Placed, Pool, SceneryKind, Solidity, Strip, Stroke, Track};
use hairpin::sim::walls::NO_WALL;
use hairpin_engine::audio::{Cue, Synth};
use hairpin_engine::physics::{Motion, Pose};
use hairpin_engine::tuning::Tunable;
use hairpin_tests::*;
use hairpin_view::{Landscape, sound};

fn plain() -> Layout {
    stadium(|_, _| {})
}

fn height(layout: &Layout, x: f32, z: f32) -> f32 {
    Track::new(layout.clone()).unwrap().terrain().height(Vec2::new(x, z))
}

/// How far a car gets in two seconds, flat out toward a point.
fn charge(layout: Layout, from: Vec3, toward: Vec3) -> (f32, Session) {
    let mut session = started(on_layout(player_race("seawall", 0, 1, 0), layout));
    let way = (toward - from).with_y(0.0).normalize();
    session.race.relocate(0, from, 0.0);
    session.race.teleport(0, Motion::rolling(Pose::facing(from, way, Vec3::Y), 20.0));
    let mut furthest = 0.0_f32;
    drive(&mut session, FLAT_OUT, 2.0, |session| {
        furthest = furthest.max((session.race.cars()[0].pose(1.0).position - from).dot(way))
    });
    (furthest, session)
}

#[test]
fn a_piece_is_solid_loose_or_only_for_show() {
    let (from, at) = (Vec3::new(0.0, 0.0, 280.0), Vec3::new(0.0, 0.0, 300.0));
    let [solid, loose, show] = [Solidity::Solid, Solidity::Loose, Solidity::Show].map(|solidity| {
        let scenery = vec![Placed { kind: SceneryKind::Bale, solidity, ..Placed::at(at) }];
        charge(Layout { scenery, ..plain() }, from, at)
    });
    assert!(solid.0 < 20.0 && loose.0 > 35.0 && show.0 == charge(plain(), from, at).0, "{} {}", solid.0, loose.0);
    assert!(loose.1.race.props()[0].pose.position.distance(at) > 5.0);
}

#[test]
fn a_grandstand_is_solid_unless_it_has_been_cleared_away() {
    let open = stadium(|_, point| (point.left_wall, point.right_wall) = (NO_WALL, NO_WALL));
    let (from, stand) = (Vec3::new(0.0, 0.0, 168.0), Vec3::new(18.0, 0.0, 168.0));
    let cleared = Layout { clearings: vec![Clearing { radius_m: 80.0, ..Clearing::at(stand) }], ..open.clone() };
    let [stopped, free] = [open, cleared].map(|layout| charge(layout, from, stand).0);
    assert!(stopped < 15.0 && free > 25.0, "{stopped} and {free}");
}

#[test]
fn a_clearing_has_none_of_the_themes_scenery() {
    let middle = Vec3::new(-50.0, 0.0, 350.0);
    let count = |clearings: Vec<Clearing>| {
        let landscape = Landscape::new(
            &Track::new(Layout { clearings, ..plain() }).unwrap().into(),
            8,
            &hairpin_view::Dressing::new(&Default::default(), &Default::default()),
            None,
        );
        landscape
            .scenery()
            .iter()
            .filter(|thing| thing.positions().all(|at| at.with_y(0.0).distance(middle) < 30.0))
            .count()
    };
    assert!(count(Vec::new()) > 2 && count(vec![Clearing::at(middle)]) == 0);
}

#[test]
fn land_is_raised_lowered_smoothed_and_flooded_and_never_covers_the_road() {
    let stroked = |brushes: &[Brush], x_m: f32| {
        let mut layout = plain();
        layout.land.strokes = brushes
            .iter()
            .map(|brush| Stroke { brush: *brush, x_m, z_m: 304.0, height_m: 10.0, ..Stroke::default() })
            .collect();
        layout
    };
    let rise = |brushes: &[Brush]| height(&stroked(brushes, -48.0), -48.0, 304.0) - height(&plain(), -48.0, 304.0);
    assert!((rise(&[Brush::Raise]) - 10.0).abs() < 0.01 && (rise(&[Brush::Lower]) + 10.0).abs() < 0.01);
    assert!(rise(&[Brush::Raise, Brush::Smooth, Brush::Smooth]) < 8.5);
    assert!(height(&stroked(&[Brush::Raise], 0.0), 0.0, 304.0) < 0.0);

    let mut river = plain();
    river.land.water =
        vec![Pool::at(Vec3::new(60.0, -2.0, 300.0)), Pool { joined: true, ..Pool::at(Vec3::new(-50.0, -2.0, 300.0)) }];
    assert!(
        height(&river, 30.0, 300.0) < -3.5
            && Track::new(river).unwrap().stations.iter().any(|station| station.is_bridge)
    );
}

#[test]
fn with_the_sea_held_lowering_a_point_changes_only_the_land_near_it() {
    let far_change = |has_level: bool| {
        let [before, after] = [0.0, -12.0].map(|y_m| {
            let mut layout = plain();
            (layout.land.has_level, layout.land.level_m, layout.points[8].y_m) = (has_level, -3.0, y_m);
            Track::new(layout).unwrap()
        });
        let places = (0..900).map(|index| Vec2::new((index % 30) as f32, (index / 30) as f32) * 16.0 - 280.0);
        places.map(|map| (before.terrain().height(map) - after.terrain().height(map)).abs()).fold(0.0, f32::max)
    };
    assert!(far_change(true) == 0.0 && far_change(false) > 5.0);
}

#[test]
fn a_tunnel_has_land_over_it_and_an_echo() {
    let layout = stadium(|index, point| point.cover = if index == 3 { Cover::Tunnel } else { Cover::Open });
    assert!(height(&layout, 0.0, 350.0) > 7.0);
    let tail = |z: f32| {
        let (travelled, session) = charge(layout.clone(), Vec3::new(0.0, 0.0, z), Vec3::new(0.0, 0.0, 600.0));
        assert!(travelled > 40.0);
        let mut synth = Synth::default();
        synth.set_echo(sound::echo(&session.race, &[0]));
        synth.play(Cue::Beep { hz: 500.0, seconds: 0.5, gain: 1.0 });
        (0..36_000).map(|_| synth.sample(1.0 / 48_000.0)[0].abs()).skip(25_000).fold(0.0, f32::max)
    };
    assert!(tail(285.0) > 0.01 && tail(385.0) < 1e-4);
}

#[test]
fn an_edit_to_a_part_of_a_track_is_kept_in_range_undone_and_saved_like_any_other() {
    let data = scratch_data();
    let mut project = Project::open(data.path());
    let layout = |project: &Project| project.track("docks").unwrap().1.layout.clone();
    let before = layout(&project);
    // An edit takes over what it can of the land that has been worked out.
    project.track("docks").unwrap().1.terrain();
    let mut wanted = before.clone();
    (wanted.scenery[3].scale, wanted.points[2].y_m) = (99.0, 1.5);
    project.edit_track("test", "docks", wanted.clone()).unwrap();
    project.refresh();
    assert!(layout(&project) == wanted.clamped() && layout(&project).scenery[3].scale == 20.0);
    let (edited, afresh) = (project.track("docks").unwrap().1, Track::new(wanted.clamped()).unwrap());
    let mut places = (0..10_000).map(|index| Vec2::new((index % 100) as f32, (index / 100) as f32) * 9.0 - 450.0);
    assert!(places.all(|map| edited.terrain().height(map) == afresh.terrain().height(map)));
    project.store.undo();
    project.refresh();
    assert_eq!(layout(&project), before);
    project.store.redo();
    assert!(project.store.save().is_empty());
    assert_eq!(load_track(&project.store.path(&track_file("docks"))).unwrap().layout, wanted.clamped());

    let too_many = Layout { strips: vec![Strip::default(); 101], ..before };
    assert!(project.edit_track("test", "docks", too_many).unwrap_err().to_string().contains("cannot hold"));
    assert_eq!(layout(&project), wanted.clamped());
}

#[test]
fn a_placed_model_is_checked_and_packed_with_its_track() {
    let data = scratch_data();
    let mut project = Project::open(data.path());
    let mut layout = project.track("seawall").unwrap().1.layout.clone();
    layout.scenery.push(Placed {
        kind: SceneryKind::Model,
        model: "hut.gltf".into(),
        ..Placed::at(Vec3::splat(900.0))
    });
    project.edit_track("test", "seawall", layout).unwrap();
    assert!(project.check()[0].to_string().contains("hut.gltf"));
    fs::create_dir_all(data.path().join("models")).unwrap();
    fs::copy(fixture("inputs/models/control.gltf"), data.path().join("models/hut.gltf")).unwrap();
    assert!(project.check().is_empty());
    assert!(
        project
            .pack(&[track_file("seawall")], &data.path().join("pack.zip"), hairpin_content::packs::Faulty::Allow)
            .unwrap()
            .contains(&"models/hut.gltf".into())
    );
}

fn problems_of(layout: Layout) -> Vec<String> {
    let problems = Track::new(layout).unwrap().problems();
    problems.iter().map(|problem| format!("{}: {}", problem.subject, problem.message)).collect()
}

#[test]
fn a_fault_of_scenery_names_the_piece() {
    let at = |kind, x_m, z_m| Placed { kind, x_m, z_m, ..Placed::default() };
    let pylon = Placed { solidity: Solidity::Show, ..at(SceneryKind::Cableway, 80.0, 450.0) };
    let rock = Placed { scale: 3.0, ..at(SceneryKind::Crag, 0.0, 300.0) };
    let scenery = vec![at(SceneryKind::Arch, 0.0, 500.0), rock, pylon, at(SceneryKind::Barrel, 0.0, 140.0)];
    let found = problems_of(Layout { scenery, ..plain() });
    let expected = [
        "scenery[1]: solid scenery blocks",
        "scenery[2]: a leg of the cableway",
        "scenery[3]: solid scenery stands on the grid",
    ];
    assert!(found.len() == 3 && found.iter().zip(expected).all(|(found, start)| found.starts_with(start)), "{found:?}");

    let edge_m = plain().points[0].left_m;
    let with_leg_at =
        |x_m: f32| problems_of(Layout { scenery: vec![at(SceneryKind::Arch, x_m + 16.0, 500.0)], ..plain() });
    assert!(with_leg_at(edge_m + 2.0)[0].contains("a leg of the arch") && with_leg_at(edge_m + 3.5).is_empty());
}

#[test]
fn a_pile_of_props_is_thinned_and_reported_and_a_close_field_is_not() {
    use hairpin::sim::track::Prop;
    let cones = |apart_m: f32| {
        let cone = |index: usize| Prop {
            x_m: (index % 10) as f32 * apart_m,
            z_m: 300.0 + (index / 10) as f32 * apart_m,
            ..Prop::default()
        };
        Layout { props: (0..2000).map(cone).collect(), ..plain() }
    };
    assert_eq!([0.0, 0.5].map(|apart_m| Track::new(cones(apart_m)).unwrap().loose().len()), [8, 2000]);
    assert!(problems_of(cones(0.0))[0].starts_with("props[8]: more than 8 loose things"));
    assert_eq!(problems_of(cones(0.5)), [""; 0]);
}

#[test]
fn banking_a_point_opens_no_sea_beside_it() {
    let banked = stadium(|index, point| point.bank_deg = if index == 3 { 30.0 } else { 0.0 });
    let track = Track::new(banked).unwrap();
    let (terrain, mut hollows) = (track.terrain(), 0);
    for tile in terrain.tiles() {
        for (x, z) in (0..=16).flat_map(|x| (0..=16).map(move |z| (x, z))) {
            let corner = tile.corner(x, z);
            if corner.y < terrain.base && corner.x.abs() < 25.0 && (corner.z - 300.0).abs() < 60.0 {
                hollows += 1;
                assert_eq!(tile.dry.get(hairpin::sim::track::Tile::corner_index(x, z)), Some(&true), "{corner}");
            }
        }
    }
    assert!(hollows > 0);
}
