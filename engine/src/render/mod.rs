//! A forward renderer on wgpu: physically based meshes, sun shadows, sky and fog, sprites, bloom and tone mapping.

mod ambience;
mod batches;
mod gpu;
mod lettering;
mod mesh;
mod pipelines;
mod quality;
mod renderer;
mod scene;
mod screen;
mod shaders;
mod shapes;
mod targets;
mod uniforms;

pub use ambience::{Ambience, Focus, Spotlight};
pub use gpu::{Frame, Gpu, NoAdapter, Picture};
pub use lettering::lettering;
pub(crate) use mesh::Wrap;
pub use mesh::{Coverage, Mesh, Texture};
pub use quality::Quality;
pub use renderer::Renderer;
pub use scene::{Instance, Lighting, Scene, Sprite, SpritePlace, View};
pub use screen::Screen;
pub use shaders::{ShaderError, Shaders};
pub use shapes::{Finish, Material, Shape};
pub(crate) use targets::begin_pass;
