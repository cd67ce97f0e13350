//! All that is always solid on a track, in pieces that an edit replaces one by one.

use std::ops::Range;
use std::sync::OnceLock;

use hairpin_physics::{Collider, Layer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ModelRoad, Section, Solid, Station, Track};

/// PhysX's broad phase costs each tick in proportion to the bodies. A road with more sections than the first figure
/// has runs of them joined, into about the second.
const MOST_SINGLE_SECTIONS: usize = 2000;
const JOINED_RUNS: usize = 500;
const END_WALL_HEIGHT_M: f32 = 4.0;

/// One of a road's solids, known by its contents. An edit needs few of the colliders, so each is made when wanted.
pub struct Piece {
    pub fingerprint: u64,
    pub layer: Layer,
    pub tag: u32,
    source: Source,
    collider: OnceLock<Option<Collider>>,
}

enum Source {
    /// Sections of the main road, and which of each one's solids it is. A long road is not kept twice.
    Main(Range<usize>, usize),
    Kept(Solid),
    /// The ground or the walls of a road that is a model, which keeps its own colliders.
    Model(Layer),
}

impl Piece {
    fn new(source: Source, track: &Track) -> Self {
        let Solid { layer, tag, corners, triangles } = source.solid(track);
        let seed = u64::from(tag) << 32 | triangles.len() as u64;
        let fingerprint = xxh3_64_with_seed(bytemuck::cast_slice(&corners), seed);
        Self { fingerprint, layer, tag, source, collider: OnceLock::new() }
    }

    fn of_model(road: &ModelRoad) -> [Self; 2] {
        [(Layer::Ground, Solid::MODEL_ROAD), (Layer::Wall, Solid::SOLID_WALL)].map(|(layer, tag)| Self {
            fingerprint: road.digest ^ u64::from(tag),
            layer,
            tag,
            source: Source::Model(layer),
            collider: OnceLock::new(),
        })
    }

    pub fn solid(&self, track: &Track) -> Solid {
        self.source.solid(track)
    }

    pub fn collider<'a>(&'a self, track: &'a Track) -> Option<&'a Collider> {
        if let Source::Model(layer) = self.source {
            return track.model_road()?.collider(layer);
        }
        self.collider.get_or_init(|| self.solid(track).collider()).as_ref()
    }
}

impl Source {
    fn solid(&self, track: &Track) -> Solid {
        match self {
            Self::Kept(solid) => solid.clone(),
            Self::Model(layer) => track.model_road().map_or(Solid::empty(*layer, 0), |road| road.solid(*layer)),
            Self::Main(sections, part) => {
                let mut joined = track.section(sections.start).solid(*part);
                for section in sections.clone().skip(1) {
                    joined.append(track.section(section).solid(*part));
                }
                joined
            }
        }
    }
}

impl Track {
    /// They are kept, so that all the races on one track share the work.
    pub fn pieces(&self) -> &[Piece] {
        self.pieces.get_or_init(|| {
            let main = self.runs().into_iter().flat_map(|run| (0..3).map(move |part| Source::Main(run.clone(), part)));
            let routes = self.route_sections().flat_map(|section| (0..3).map(move |part| section.solid(part)));
            let roofs = self.all_sections().filter_map(Section::roof);
            let ends = self.stage_ends().map(|station| Solid::across(&station, END_WALL_HEIGHT_M));
            let others = routes.chain(roofs).chain(ends).chain(self.roadside_solids()).map(Source::Kept);
            let built =
                main.filter(|_| !self.layout.road.is_set()).chain(others).map(|source| Piece::new(source, self));
            built.chain(self.model_road().into_iter().flat_map(Piece::of_model)).collect()
        })
    }

    /// Where a wall closes each end of a stage.
    pub fn stage_ends(&self) -> impl Iterator<Item = Station> {
        let ends = self.is_stage().then(|| [0.5, self.built_length() - 0.5]);
        ends.into_iter().flatten().map(|distance| self.at(distance))
    }

    /// The sections that share their colliders. Those of one run have the same walls.
    fn runs(&self) -> Vec<Range<usize>> {
        let count = self.built_sections().len();
        let longest = if count > MOST_SINGLE_SECTIONS { count.div_ceil(JOINED_RUNS) } else { 1 };
        let walls = |section| [0, 1].map(|side| self.wall(section, side));
        let mut runs: Vec<Range<usize>> = Vec::new();
        for section in self.built_sections() {
            match runs.last_mut() {
                Some(run) if section % longest != 0 && walls(run.start) == walls(section) => run.end += 1,
                _ => runs.push(section..section + 1),
            }
        }
        runs
    }
}
