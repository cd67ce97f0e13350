//! A line down the middle of some ink.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// It goes from one end or junction to another. Each point is a pixel's x and y, and the ink's depth there.
#[derive(Clone)]
pub struct Stroke {
    pub ends: [usize; 2],
    pub points: Vec<Vec3>,
}

/// The value that so many hundredths of some others are below. It is 0 if there are none.
pub fn percentile(values: impl Iterator<Item = f32>, hundredths: usize) -> f32 {
    let mut values: Vec<_> = values.collect();
    let rank = values.len() * hundredths / 100;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}

/// The diagonal of the box round some points.
pub fn span_of(points: &[Vec3]) -> f32 {
    let (low, high) = points.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
    (high - low).xy().length()
}

impl Stroke {
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].xy().distance(pair[1].xy())).sum()
    }

    pub fn depth(&self) -> f32 {
        percentile(self.points.iter().map(|point| point.z), 50)
    }

    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.points.reverse();
    }

    /// The point so many on from one of its ends, or else its last.
    pub fn from(&self, end: usize, steps: usize) -> Vec3 {
        let steps = steps.min(self.points.len() - 1);
        self.points[if end == 0 { steps } else { self.points.len() - 1 - steps }]
    }

    /// The way that it leaves one of its ends, between two distances from that.
    pub fn heading(&self, end: usize, [near, far]: [f32; 2]) -> Vec2 {
        let most = if self.ends[0] == self.ends[1] { self.points.len() / 2 } else { self.points.len() - 1 };
        let far = (far as usize).clamp(1, most.max(1));
        let near = (near as usize).min(far / 3);
        (self.from(end, far) - self.from(end, near)).xy().normalize_or(Vec2::X)
    }

    /// One of two passes that have run together along it, each as deep as `depth`. `side` is 1 or -1.
    pub fn pass(&self, side: f32, depth: f32) -> Vec<Vec3> {
        let beside = |(at, point): (usize, &Vec3)| {
            let along = (self.from(0, at + 6) - self.from(0, at.saturating_sub(6))).xy().normalize_or_zero();
            (point.xy() + along.perp() * side * (point.z - depth).max(depth / 4.0)).extend(depth)
        };
        self.points.iter().enumerate().map(beside).collect()
    }
}
