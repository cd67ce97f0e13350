//! Why a glTF file cannot be used.

use std::path::PathBuf;

use super::PictureError;
use crate::tuning::UnsafePath;

/// Each message follows "is not a usable glTF model:".
#[derive(Debug, thiserror::Error)]
pub enum ModelFault {
    #[error("it is another kind of file; export it as glTF 2.0, in a .glb or .gltf file")]
    OtherKind,
    #[error("its line {line} {cause}")]
    NotText { line: usize, cause: String },
    #[error("it ends too soon, and may have been cut short")]
    CutShort,
    #[error("what it has at line {line}, column {column} is not glTF 2.0; export it again")]
    NotGltf { line: usize, column: usize },
    #[error(transparent)]
    Invalid(#[from] gltf::Error),
    /// It uses an extension for which there is this advice.
    #[error("{0}")]
    KnownExtension(&'static str),
    #[error("it needs the extension {0:.60}, which is not read; export it again without it")]
    UnknownExtension(String),
    #[error("its file {0}")]
    UnsafeFile(#[from] UnsafePath),
    #[error("it needs {}, which is missing", .0.display())]
    MissingFile(PathBuf),
    #[error("it needs {}: {}", .0.display(), .1)]
    UnreadableFile(PathBuf, std::io::Error),
    #[error("some data inside it is damaged")]
    DamagedData,
    #[error("its data is out of range")]
    OutOfRange,
    /// It lacks a part that every model needs.
    #[error("it has no {0}")]
    Lacks(&'static str),
    #[error("its buffer {0} has been cut short")]
    ShortBuffer(usize),
    #[error("its image {0} is empty")]
    EmptyImage(String),
    #[error("its image {0} {1}")]
    BadImage(String, PictureError),
    #[error("a skin's joint is not in the scene")]
    JointNotInScene,
    #[error("a corner refers to a joint that is not there")]
    MissingJoint,
    #[error("a triangle refers to a corner that is not there")]
    MissingCorner,
    #[error("a position is not a number")]
    NotANumber,
    #[error("its buffers are larger than the limit of {0} MB")]
    TooManyBytes(usize),
    #[error("its textures have more than the limit of {0} megapixels")]
    TooManyPixels(usize),
    #[error("it has more than {0} corners, which is the limit")]
    TooManyCorners(usize),
    #[error("it has more than {nodes} nodes, or nests them more than {depth} deep")]
    TooManyNodes { nodes: usize, depth: usize },
}
