//! The words in the names that other programs give to columns and to the parts of models.

/// The words and the numbers of a name, in lower case. `RoadDirt.001` is road, dirt and 001.
pub fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let is_joined = |a: &char, b: &char| {
        a.is_alphanumeric()
            && b.is_alphanumeric()
            && a.is_numeric() == b.is_numeric()
            && !(a.is_lowercase() && b.is_uppercase())
    };
    let runs = letters.chunk_by(is_joined).filter(|run| run[0].is_alphanumeric());
    runs.map(|run| run.iter().collect::<String>().to_lowercase()).collect()
}
