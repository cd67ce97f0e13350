//! The WGSL sources of Hairpin's renderer. They are a crate so that Cargo vendors them with the engine.

macro_rules! embedded {
    ($($name:literal),+) => { [$(($name, include_str!($name))),+] };
}

/// Each file's name and text. The last is common to all the others.
pub const SOURCES: [(&str, &str); 6] =
    embedded!("scene.wgsl", "shadow.wgsl", "sky.wgsl", "sprite.wgsl", "post.wgsl", "common.wgsl");
