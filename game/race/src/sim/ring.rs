//! Indices into a list that goes round a lap. Each tick asks for hundreds, so these avoid a division and a library call.

/// The place in a ring of `count` things of an index that may run past either end.
#[inline]
pub fn wrapped(index: isize, count: usize) -> usize {
    match usize::try_from(index) {
        Ok(index) if index < count => index,
        _ => index.rem_euclid(count as isize) as usize,
    }
}

/// The whole number at or below `along`.
#[inline]
pub fn index_below(along: f32) -> isize {
    if along >= 0.0 { along as isize } else { along.floor() as isize }
}
