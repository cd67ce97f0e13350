//! A forward renderer on wgpu: physically based meshes, sun shadows, sky and fog, sprites, bloom and tone mapping.

mod batches;
mod gpu;
mod mesh;
mod pipelines;
mod quality;
mod renderer;
mod scene;
mod shaders;
mod shapes;
mod targets;
mod uniforms;

pub use gpu::{Frame, Gpu, NoAdapter, Picture, Screen};
pub(crate) use mesh::Wrap;
pub use mesh::{Coverage, Mesh, Texture};
pub use quality::Quality;
pub use renderer::Renderer;
pub use scene::{Instance, Lighting, Scene, Sprite, SpritePlace, View};
pub use shaders::Shaders;
pub use shapes::{Material, Shape};
pub(crate) use targets::begin_pass;
