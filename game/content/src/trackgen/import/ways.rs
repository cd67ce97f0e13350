//! Finds the laps among a map's lines, which may come in any order and meet anywhere.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, I64Vec2};
use hairpin_engine::tuning::Problem;

use super::geo::Projection;
use super::source::Backdrop;
use super::{Findings, ImportChoices, Line, Row, check_count, positions, problem};

const MAX_WAYS: usize = 5000;
/// The search for loops gives up after this many steps, and lists at most this many.
const MAX_STEPS: usize = 1_000_000;
const MAX_LISTED: usize = 40;
/// A loose end is joined to a point this near, as lines drawn by hand seldom meet.
const SNAP_M: f64 = 15.0;
/// No lap turns back by more than this at a junction.
const SHARPEST_TURN_DEG: f64 = 150.0;
/// Any shorter loop is a roundabout or a traffic island.
const SHORTEST_LOOP_M: f64 = 100.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Road,
    PitLane,
    NoRoad,
}

#[derive(Clone, Default)]
pub struct Way {
    /// In degrees, as read.
    pub rows: Vec<Row>,
    pub name: String,
    pub role: Role,
    /// Whether traffic follows the order of its rows, if it is one-way.
    pub is_forward: Option<bool>,
    /// It bounds an area, so its order is no direction.
    pub is_outline: bool,
    pub is_log: bool,
    /// It is the whole of a drive, as a GPX track is, and not one piece of a map.
    pub is_journey: bool,
}

/// A longitude and a latitude, and perhaps a height.
pub type Fix = (DVec2, Option<f64>);

impl Way {
    pub fn through(name: String, fixes: &[Fix]) -> Self {
        // A receiver leaves the height out while it has too few satellites.
        let mut height = fixes.iter().find_map(|(_, height)| *height).unwrap_or(0.0);
        let row = |&(position, known): &Fix| {
            height = known.unwrap_or(height);
            Row { position, height, ..Row::default() }
        };
        let role = if is_pit_lane(&name) { Role::PitLane } else { Role::Road };
        Self { rows: fixes.iter().map(row).collect(), name, role, ..Self::default() }
    }
}

/// A corner or a straight that is named after the pits is still part of the lap.
pub fn is_pit_lane(label: &str) -> bool {
    const WHOLE: [&str; 6] = ["pit", "pits", "pitin", "pitout", "box", "boxes"];
    const PARTS: [&str; 11] = [
        "pitlane",
        "pitroad",
        "pitentr",
        "pitexit",
        "pitstraat",
        "boxengasse",
        "boxenein",
        "boxenaus",
        "voiedesstands",
        "corsiabox",
        "calledeboxes",
    ];
    let letters: String = label.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
    WHOLE.contains(&letters.as_str()) || PARTS.iter().any(|part| letters.contains(part))
}

fn steps(rows: &[Row]) -> impl Iterator<Item = f64> {
    rows.windows(2).map(|pair| pair[0].position.distance(pair[1].position))
}

fn length(rows: &[Row]) -> f64 {
    steps(rows).sum()
}

/// Points within a few centimetres are one.
fn node(row: &Row) -> I64Vec2 {
    (row.position * 20.0).round().as_i64vec2()
}

/// How many times each node is on a way.
fn count_nodes(ways: &[Way]) -> HashMap<I64Vec2, usize> {
    let mut counts = HashMap::new();
    ways.iter().flat_map(|way| &way.rows).for_each(|row| *counts.entry(node(row)).or_default() += 1);
    counts
}

/// A way's index, and that of one of its ends, for each end that meets nothing.
fn loose_ends(ways: &[Way]) -> Vec<(usize, usize)> {
    let counts = count_nodes(ways);
    let ends = ways.iter().enumerate().flat_map(|(index, way)| [(index, 0), (index, way.rows.len() - 1)]);
    ends.filter(|(way, end)| counts[&node(&ways[*way].rows[*end])] == 1).collect()
}

fn snap_loose_ends(ways: &mut [Way]) {
    let mut loose = loose_ends(ways);
    while let Some((way, end)) = loose.pop() {
        let at = ways[way].rows[end].position;
        let away = |(way, row): &(usize, usize)| ways[*way].rows[*row].position.distance(at);
        let own = &ways[way].rows;
        // As for a file of one line, its first point need not be repeated.
        let closes = |other: &(usize, usize)| {
            other.0 == way && away(other) < (3.0 * steps(own).fold(0.0, f64::max)).min(0.1 * length(own))
        };
        let ends = loose.iter().filter(|other| other.0 != way && away(other) < SNAP_M);
        let partner = ends.min_by(|a, b| away(a).total_cmp(&away(b))).or(loose.iter().find(|other| closes(other)));
        let Some(&partner) = partner else { continue };
        loose.retain(|other| *other != partner);
        let meeting = ways[partner.0].rows[partner.1];
        // The gap is bridged and not moved over, so that the lap keeps its shape.
        ways[way].rows.insert(if end == 0 { 0 } else { end + 1 }, meeting);
        loose.iter_mut().filter(|other| end == 0 && other.0 == way).for_each(|other| other.1 += 1);
    }
}

/// A part of a way from one junction to the next.
struct Piece<'a> {
    way: usize,
    rows: &'a [Row],
    ends: [I64Vec2; 2],
}

fn split(ways: &[Way]) -> Vec<Piece<'_>> {
    let (counts, mut seen, mut pieces) = (count_nodes(ways), BTreeSet::new(), Vec::new());
    for (way, Way { rows, .. }) in ways.iter().enumerate() {
        let is_cut = |index: &usize| *index == 0 || *index == rows.len() - 1 || counts[&node(&rows[*index])] > 1;
        for pair in (0..rows.len()).filter(is_cut).collect::<Vec<_>>().windows(2) {
            let rows = &rows[pair[0]..=pair[1]];
            // An export may have a way twice: by itself, and as a part of a route.
            let nodes: Vec<_> = rows.iter().map(|row| node(row).to_array()).collect();
            let backward = nodes.iter().rev().copied().collect();
            if seen.insert(nodes.min(backward)) {
                pieces.push(Piece { way, rows, ends: [node(&rows[0]), node(&rows[rows.len() - 1])] });
            }
        }
    }
    pieces
}

/// A piece's index, and whether it is taken in the order of its rows.
type Leg = (usize, bool);

/// Every loop that passes no junction twice and never turns back. `None` if there are too many to go through.
fn find_loops(pieces: &[Piece]) -> Option<Vec<Vec<Leg>>> {
    let end = |(piece, is_along): Leg| pieces[piece].ends[usize::from(is_along)];
    let leaving = |(piece, is_along): Leg| -> DVec2 {
        let rows = pieces[piece].rows;
        let [from, to] = if is_along { [0, 1] } else { [rows.len() - 1, rows.len() - 2] };
        rows[to].position - rows[from].position
    };
    let mut exits: HashMap<_, Vec<Leg>> = HashMap::new();
    for leg in (0..pieces.len()).flat_map(|piece| [(piece, true), (piece, false)]) {
        exits.entry(end((leg.0, !leg.1))).or_default().push(leg);
    }
    let follows = |before: Leg, after: Leg| {
        let turn = (-leaving((before.0, !before.1))).angle_to(leaving(after)).abs();
        exits[&end(before)].len() == 2 || turn < SHARPEST_TURN_DEG.to_radians()
    };
    let (mut loops, mut budget) = (Vec::new(), MAX_STEPS);
    // Each loop is found once, from the first of its pieces.
    for (first, Piece { ends: [home, _], .. }) in pieces.iter().enumerate() {
        let (mut path, mut visited) = (Vec::<Leg>::new(), BTreeSet::new());
        let mut pending = vec![(0, (first, true))];
        while let Some((depth, leg)) = pending.pop() {
            budget = budget.checked_sub(1)?;
            path.drain(depth..).for_each(|left| _ = visited.remove(&end(left).to_array()));
            if !visited.insert(end(leg).to_array()) {
                continue;
            }
            path.push(leg);
            if end(leg) != *home {
                let onward =
                    exits[&end(leg)].iter().filter(|next| next.0 > first && next.0 != leg.0 && follows(leg, **next));
                pending.extend(onward.map(|next| (depth + 1, *next)));
            } else if follows(leg, path[0]) {
                budget = budget.checked_sub(path.len())?;
                loops.push(path.clone());
            }
        }
    }
    Some(loops)
}

struct Lap {
    legs: Vec<Leg>,
    length: f64,
    /// The metres of one-way road that it takes the right way, and the wrong way.
    one_way_m: [f64; 2],
}

impl Lap {
    /// It runs the way that most of its one-way road does, or else most of its road.
    fn new(mut legs: Vec<Leg>, pieces: &[Piece], ways: &[Way]) -> Self {
        let (mut one_way_m, mut ordered_m) = ([0.0; 2], [0.0; 2]);
        for (piece, is_along) in legs.iter().map(|(piece, is_along)| (&pieces[*piece], *is_along)) {
            ordered_m[usize::from(!is_along)] += length(piece.rows);
            if let Some(is_forward) = ways[piece.way].is_forward {
                one_way_m[usize::from(is_forward != is_along)] += length(piece.rows);
            }
        }
        if (one_way_m[1], ordered_m[1]) > (one_way_m[0], ordered_m[0]) {
            legs = legs.into_iter().rev().map(|(piece, is_along)| (piece, !is_along)).collect();
            one_way_m.reverse();
        }
        Self { legs, length: ordered_m[0] + ordered_m[1], one_way_m }
    }

    fn ways(&self, pieces: &[Piece]) -> BTreeSet<usize> {
        self.legs.iter().map(|(piece, _)| pieces[*piece].way).collect()
    }
}

/// Some names, and how many more there are.
fn some_of<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.collect::<BTreeSet<_>>().into_iter().map(|name| format!("{name:.40}")).collect();
    match names.split_at_checked(4) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

fn note_left_out<'a>(what: &str, ways: impl Iterator<Item = (&'a Way, f64)>, findings: &mut Findings) {
    let (ways, lengths): (Vec<_>, Vec<f64>) = ways.unzip();
    if !ways.is_empty() {
        let names = some_of(ways.iter().map(|way| &way.name));
        findings.notes.push(format!("Left out {:.0} m of {what}: {names}.", lengths.iter().sum::<f64>()));
    }
}

/// Takes out the ways that are not wanted, unless that is all of them.
fn leave_out(ways: &mut Vec<Way>, what: &str, is_unwanted: impl Fn(&Way) -> bool, findings: &mut Findings) {
    if !ways.iter().all(&is_unwanted) {
        let unwanted: Vec<_> = ways.extract_if(.., |way| is_unwanted(way)).collect();
        note_left_out(what, unwanted.iter().map(|way| (way, length(&way.rows))), findings);
    }
}

fn direction_by(is_one_way: bool, is_outline: bool) -> Option<&'static str> {
    match (is_one_way, is_outline) {
        (true, _) => Some("as its oneway tags say"),
        (false, true) => Some("as its polygon is wound, which says nothing of the real race"),
        (false, false) => None,
    }
}

fn whole(way: &Way) -> Line {
    let mut rows = way.rows.clone();
    if way.is_forward == Some(false) {
        rows.reverse();
    }
    Line {
        rows,
        is_log: way.is_log,
        is_map: true,
        is_geographic: true,
        is_journey: way.is_journey,
        has_no_start: false,
        direction_by: direction_by(way.is_forward.is_some(), way.is_outline),
    }
}

pub fn join(mut ways: Vec<Way>, choices: &ImportChoices, findings: &mut Findings) -> Result<Line, Problem> {
    check_count(ways.iter().map(|way| way.rows.len()).sum())?;
    ways.retain(|way| way.rows.len() > 1);
    let first = ways.first().ok_or_else(|| problem(None, "has no line or polygon to use as the centre line"))?;
    let projection = Projection::at(first.rows[0].position);
    for way in &mut ways {
        let named = |problem: Problem| Problem { cause: format!("in {:.40}, {}", way.name, problem.cause), ..problem };
        projection.flatten(&mut way.rows).map_err(named)?;
    }
    findings.backdrop = Some(Backdrop::Lines(ways.iter().map(|way| positions(&way.rows)).collect()));
    leave_out(&mut ways, "lines that are not roads", |way| way.role == Role::NoRoad, findings);
    leave_out(&mut ways, "pit lanes", |way| way.role == Role::PitLane, findings);
    leave_out(&mut ways, "lines that are no part of the log", |way| !way.is_log, findings);
    if ways.len() == 1 || ways[0].is_log {
        findings.choose(vec![ways[0].name.clone()], Some(0), choices)?;
        let rows = ways.iter().flat_map(|way| whole(way).rows).collect();
        return Ok(Line { rows, ..whole(&ways[0]) });
    }
    ways.iter_mut().for_each(|way| way.rows.dedup_by_key(|row| node(row)));
    ways.retain(|way| way.rows.len() > 1);
    if ways.len() > MAX_WAYS {
        return Err(problem(None, format!("has {} lines, and the limit is {MAX_WAYS}", ways.len())));
    }
    snap_loose_ends(&mut ways);
    choose_lap(&ways, projection, choices, findings)
}

fn choose_lap(
    ways: &[Way],
    projection: Projection,
    choices: &ImportChoices,
    findings: &mut Findings,
) -> Result<Line, Problem> {
    let pieces = split(ways);
    let too_many = || problem(None, "has too many ways round to go through; export the circuit's roads alone");
    let found = find_loops(&pieces).ok_or_else(too_many)?.into_iter().map(|legs| Lap::new(legs, &pieces, ways));
    let mut laps: Vec<_> =
        found.filter(|lap| lap.length * f64::from(choices.scale.unwrap_or(1.0)) >= SHORTEST_LOOP_M).collect();
    laps.sort_by(|a, b| b.length.total_cmp(&a.length));
    // A short way with a wrong tag should not cost the only real lap.
    let lawful_m = laps.iter().find(|lap| lap.one_way_m[1] == 0.0).map_or(0.0, |lap| lap.length);
    laps.retain(|lap| lap.one_way_m[1] == 0.0 || lap.length > 2.0 * lawful_m);
    if laps.len() > MAX_LISTED {
        findings.notes.push(format!("Only the longest {MAX_LISTED} of {} loops are listed.", laps.len()));
        laps.truncate(MAX_LISTED);
    }

    let total_m: f64 = pieces.iter().map(|piece| length(piece.rows)).sum();
    let longest_m = laps.first().map_or(0.0, |lap| lap.length);
    let gap = if longest_m < 0.5 * total_m { gap(ways, projection) } else { None };
    if laps.is_empty() {
        return Err(problem(None, gap.unwrap_or("its lines make no loop".into())));
    }
    findings.notes.extend(gap.map(|gap| format!("Most of its road is in no long loop, and {gap}.")));
    let shared = laps.iter().map(|lap| lap.ways(&pieces)).reduce(|all, one| &all & &one).unwrap_or_default();
    let describe = |lap: &Lap| {
        let own = Some(&lap.ways(&pieces) - &shared).filter(|own| !own.is_empty()).unwrap_or(shared.clone());
        format!("{:.0} m, by {}", lap.length, some_of(own.iter().map(|way| &ways[*way].name)))
    };
    // One closed way is a whole layout, as its maker meant it.
    let is_one_way_long = |lap: &Lap| lap.ways(&pieces).len() == 1 && lap.length > 0.8 * longest_m;
    let stands_out = laps.get(1).is_none_or(|second| second.length < 0.5 * longest_m);
    let usual = laps.iter().position(is_one_way_long).or(stands_out.then_some(0));
    let is_plausible = longest_m >= 0.5 * total_m || loose_ends(ways).is_empty();
    let usual = if is_plausible { usual } else { None };
    let lap = &laps[findings.choose(laps.iter().map(describe).collect(), usual, choices)?];

    let taken: BTreeSet<_> = lap.legs.iter().map(|(piece, _)| *piece).collect();
    let others = pieces.iter().enumerate().filter(|(index, _)| !taken.contains(index));
    note_left_out("other roads", others.map(|(_, piece)| (&ways[piece.way], length(piece.rows))), findings);
    if lap.one_way_m[1] > 0.0 {
        findings.notes.push(format!("{:.0} m of the lap run against their oneway tags.", lap.one_way_m[1]));
    }
    let mut rows = Vec::new();
    for (piece, is_along) in &lap.legs {
        let first = rows.len();
        rows.extend(pieces[*piece].rows);
        if !is_along {
            rows[first..].reverse();
        }
    }
    let used = lap.ways(&pieces);
    let direction_by = direction_by(lap.one_way_m[0] > 0.0, used.iter().all(|way| ways[*way].is_outline));
    Ok(Line { rows, is_map: true, is_geographic: true, has_no_start: used.len() > 1, direction_by, ..Line::default() })
}

/// Says where the lines come nearest to meeting without doing so.
fn gap(ways: &[Way], projection: Projection) -> Option<String> {
    let ends: Vec<_> = loose_ends(ways).into_iter().map(|(way, end)| (way, ways[way].rows[end].position)).collect();
    let pairs = ends.iter().enumerate().flat_map(|(index, one)| ends[..index].iter().map(move |other| (one, other)));
    // The two ends of a short line are no gap.
    let pairs =
        pairs.filter(|(one, other)| one.0 != other.0 || one.1.distance(other.1) < 0.3 * length(&ways[one.0].rows));
    let (one, other) = pairs.min_by(|a, b| a.0.1.distance(a.1.1).total_cmp(&b.0.1.distance(b.1.1)))?;
    let [from, to] = [one, other].map(|(way, at)| format!("{:.40} at {}", ways[*way].name, projection.place(*at)));
    Some(format!("its lines have a gap of {:.0} m, from {from} to {to}", one.1.distance(other.1)))
}
