//! Every public item of `hairpin_engine::render`.

mod frame {
    use hairpin_engine::render::Frame;
    fn has_fields(this: Frame) {
        let _: [u32; 2] = this.size;
    }
    fn has_traits(this: Frame) -> impl Send + Sync {
        this
    }
}

mod gpu {
    use hairpin_engine::render::Gpu;
    fn headless() -> Result<Gpu, hairpin_engine::render::NoAdapter> {
        Gpu::headless()
    }
    fn is_software(this: &Gpu) -> bool {
        Gpu::is_software(this)
    }
    fn name(this: &Gpu) -> String {
        Gpu::name(this)
    }
    fn offscreen(this: &Gpu, size: [u32; 2]) -> hairpin_engine::render::Frame {
        Gpu::offscreen(this, size)
    }
    fn finish(this: &Gpu) {
        Gpu::finish(this)
    }
    fn read(this: &Gpu, frame: &hairpin_engine::render::Frame) -> hairpin_engine::render::Picture {
        Gpu::read(this, frame)
    }
    fn has_traits(this: Gpu) -> impl Send + Sync {
        this
    }
}

mod no_adapter {
    use hairpin_engine::render::NoAdapter;
    fn has_traits(this: NoAdapter) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {
        this
    }
}

mod picture {
    use hairpin_engine::render::Picture;
    fn has_fields(this: Picture) {
        let _: [u32; 2] = this.size;
        let _: Vec<[u8; 3]> = this.pixels;
    }
    fn can_be_built(this: Picture) -> Picture {
        Picture { size: this.size, pixels: this.pixels }
    }
    fn save(this: &Picture, path: &std::path::Path) -> std::io::Result<()> {
        Picture::save(this, path)
    }
    fn has_traits(this: Picture) -> impl Send + Sync {
        this
    }
}

mod screen {
    use hairpin_engine::render::Screen;
    fn new(
        window: std::sync::Arc<winit::window::Window>,
    ) -> Result<(Screen, hairpin_engine::render::Gpu), hairpin_engine::render::NoAdapter> {
        Screen::new(window)
    }
    fn next_frame(
        this: &mut Screen,
        gpu: &hairpin_engine::render::Gpu,
        vsync: bool,
    ) -> Option<hairpin_engine::render::Frame> {
        Screen::next_frame(this, gpu, vsync)
    }
    fn present(this: &mut Screen) {
        Screen::present(this)
    }
    fn has_traits(this: Screen) -> impl Send + Sync {
        this
    }
}

mod mesh {
    use hairpin_engine::render::Mesh;
    fn new(shape: hairpin_engine::render::Shape, texture: Option<&hairpin_engine::render::Texture>) -> Mesh {
        Mesh::new(shape, texture)
    }
    fn shape<'s>(this: &'s Mesh) -> &'s hairpin_engine::render::Shape {
        Mesh::shape(this)
    }
    fn has_traits(this: Mesh) -> impl Clone + Send + Sync {
        this
    }
}

mod texture {
    use hairpin_engine::render::Texture;
    fn new(size: [u32; 2], layers: Vec<Vec<[u8; 4]>>) -> Texture {
        Texture::new(size, layers)
    }
    fn has_traits(this: Texture) -> impl Clone + Send + Sync {
        this
    }
}

mod quality {
    use hairpin_engine::render::Quality;
    fn can_be_matched(this: Quality) {
        match this {
            Quality::Low => {}
            Quality::Medium => {}
            Quality::High => {}
        }
    }
    const _: &[Quality] = Quality::ALL;
    const _: &[&str] = Quality::WORDS;
    fn word(this: Quality) -> &'static str {
        Quality::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Quality::kind()
    }
    fn has_traits(
        this: Quality,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug
    + std::hash::Hash
    + std::str::FromStr {
        this
    }
}

mod renderer {
    use hairpin_engine::render::Renderer;
    fn new(gpu: &hairpin_engine::render::Gpu, quality: hairpin_engine::render::Quality) -> Renderer {
        Renderer::new(gpu, quality)
    }
    fn configure(
        this: &mut Renderer,
        gpu: &hairpin_engine::render::Gpu,
        quality: hairpin_engine::render::Quality,
        render_scale: f32,
    ) {
        Renderer::configure(this, gpu, quality, render_scale)
    }
    fn set_shaders(
        this: &mut Renderer,
        gpu: &hairpin_engine::render::Gpu,
        shaders: hairpin_engine::render::Shaders,
    ) -> Result<(), String> {
        Renderer::set_shaders(this, gpu, shaders)
    }
    fn draw(
        this: &mut Renderer,
        gpu: &hairpin_engine::render::Gpu,
        frame: &hairpin_engine::render::Frame,
        scene: &hairpin_engine::render::Scene<'_>,
        views: &[hairpin_engine::render::View],
    ) {
        Renderer::draw(this, gpu, frame, scene, views)
    }
    fn rehearse(
        this: &mut Renderer,
        gpu: &hairpin_engine::render::Gpu,
        frame: &hairpin_engine::render::Frame,
        scene: &hairpin_engine::render::Scene<'_>,
        views: &[hairpin_engine::render::View],
    ) {
        Renderer::rehearse(this, gpu, frame, scene, views)
    }
    fn has_traits(this: Renderer) -> impl Send + Sync {
        this
    }
}

mod instance {
    use hairpin_engine::render::Instance;
    fn has_fields(this: Instance) {
        let _: glam::Vec3 = this.tint;
        let _: f32 = this.glow;
        let _: f32 = this.range;
        let _: bool = this.casts_shadow;
        let _: bool = this.is_ghost;
    }
    fn new(mesh: &hairpin_engine::render::Mesh, transform: glam::Affine3A) -> Instance {
        Instance::new(mesh, transform)
    }
    fn with(this: Instance, change: impl FnOnce(&mut Instance)) -> Instance {
        Instance::with(this, change)
    }
    fn positions(this: &Instance) -> impl Iterator<Item = glam::Vec3> {
        Instance::positions(this)
    }
    fn has_traits(this: Instance) -> impl Clone + Send + Sync {
        this
    }
}

mod lighting {
    use hairpin_engine::render::Lighting;
    fn has_fields(this: Lighting) {
        let _: glam::Vec3 = this.to_sun;
        let _: glam::Vec3 = this.sun;
        let _: glam::Vec3 = this.zenith;
        let _: glam::Vec3 = this.horizon;
        let _: glam::Vec3 = this.ambient_above;
        let _: glam::Vec3 = this.ambient_below;
        let _: f32 = this.visibility_m;
    }
    fn can_be_built(this: Lighting) -> Lighting {
        Lighting { to_sun: this.to_sun, ..Default::default() }
    }
    fn has_traits(this: Lighting) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod scene {
    use hairpin_engine::render::Scene;
    fn has_fields<'a>(this: Scene<'a>) {
        let _: &'a hairpin_engine::render::Lighting = this.lighting;
        let _: &'a [&'a [hairpin_engine::render::Instance]] = this.instances;
        let _: &'a [hairpin_engine::render::Sprite] = this.sprites;
    }
    fn can_be_built<'a>(this: Scene<'a>) -> Scene<'a> {
        Scene { lighting: this.lighting, instances: this.instances, sprites: this.sprites }
    }
    fn has_traits<'a>(this: Scene<'a>) -> impl Clone + Copy {
        this
    }
}

mod sprite {
    use hairpin_engine::render::Sprite;
    fn has_fields(this: Sprite) {
        let _: hairpin_engine::render::SpritePlace = this.place;
        let _: glam::Vec4 = this.colour;
        let _: bool = this.is_light;
    }
    fn can_be_built(this: Sprite) -> Sprite {
        Sprite { place: this.place, colour: this.colour, is_light: this.is_light }
    }
    fn has_traits(this: Sprite) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod sprite_place {
    use hairpin_engine::render::SpritePlace;
    fn can_be_matched(this: SpritePlace) {
        match this {
            SpritePlace::Puff(part_0, part_1) => {
                let _: glam::Vec3 = part_0;
                let _: f32 = part_1;
            }
            SpritePlace::Streak(part_0, part_1, part_2) => {
                let _: glam::Vec3 = part_0;
                let _: glam::Vec3 = part_1;
                let _: f32 = part_2;
            }
            SpritePlace::Oval(part_0, part_1, part_2) => {
                let _: glam::Vec3 = part_0;
                let _: glam::Vec3 = part_1;
                let _: glam::Vec3 = part_2;
            }
            SpritePlace::Ribbon(part_0) => {
                let _: [glam::Vec3; 4] = part_0;
            }
            _ => {}
        }
    }
    fn has_traits(this: SpritePlace) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod view {
    use hairpin_engine::render::View;
    fn has_fields(this: View) {
        let _: hairpin_engine::camera::Camera = this.camera;
        let _: glam::Vec2 = this.origin;
        let _: glam::Vec2 = this.size;
    }
    fn can_be_built(this: View) -> View {
        View { camera: this.camera, origin: this.origin, size: this.size }
    }
    fn whole(camera: hairpin_engine::camera::Camera) -> View {
        View::whole(camera)
    }
    fn has_traits(this: View) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod shaders {
    use hairpin_engine::render::Shaders;
    fn from_folder(folder: &std::path::Path) -> Shaders {
        Shaders::from_folder(folder)
    }
    fn validate(this: &Shaders) -> Result<(), String> {
        Shaders::validate(this)
    }
    fn has_traits(this: Shaders) -> impl Clone + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod material {
    use hairpin_engine::render::Material;
    fn has_fields(this: Material) {
        let _: hairpin_engine::tuning::Colour = this.colour;
        let _: u8 = this.pattern;
        let _: f32 = this.roughness;
        let _: f32 = this.metalness;
        let _: f32 = this.glow;
        let _: bool = this.is_tinted;
    }
    fn can_be_built(this: Material) -> Material {
        Material {
            colour: this.colour,
            pattern: this.pattern,
            roughness: this.roughness,
            metalness: this.metalness,
            glow: this.glow,
            is_tinted: this.is_tinted,
        }
    }
    fn matte(colour: hairpin_engine::tuning::Colour) -> Material {
        Material::matte(colour)
    }
    fn glowing(colour: hairpin_engine::tuning::Colour, glow: f32) -> Material {
        Material::glowing(colour, glow)
    }
    fn has_traits(this: Material) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod shape {
    use hairpin_engine::render::Shape;
    fn vertex(
        this: &mut Shape,
        position: glam::Vec3,
        normal: glam::Vec3,
        uv: glam::Vec2,
        material: hairpin_engine::render::Material,
    ) -> u32 {
        Shape::vertex(this, position, normal, uv, material)
    }
    fn triangle(this: &mut Shape, corners: [u32; 3]) {
        Shape::triangle(this, corners)
    }
    fn mapped(
        this: &mut Shape,
        corners: &[glam::Vec3],
        uv: impl Fn(usize) -> glam::Vec2,
        material: hairpin_engine::render::Material,
    ) {
        Shape::mapped(this, corners, uv, material)
    }
    fn face(this: &mut Shape, corners: &[glam::Vec3], material: hairpin_engine::render::Material) {
        Shape::face(this, corners, material)
    }
    fn panel(
        this: &mut Shape,
        corners: [glam::Vec3; 4],
        repeats: glam::Vec2,
        material: hairpin_engine::render::Material,
    ) {
        Shape::panel(this, corners, repeats, material)
    }
    fn bridge(
        this: &mut Shape,
        from: &[glam::Vec3],
        to: &[glam::Vec3],
        material: impl Fn(usize) -> hairpin_engine::render::Material,
    ) {
        Shape::bridge(this, from, to, material)
    }
    fn solid(this: &mut Shape, from: &[glam::Vec3], to: &[glam::Vec3], material: hairpin_engine::render::Material) {
        Shape::solid(this, from, to, material)
    }
    fn cuboid(this: &mut Shape, centre: glam::Vec3, size: glam::Vec3, material: hairpin_engine::render::Material) {
        Shape::cuboid(this, centre, size, material)
    }
    fn ring(centre: glam::Vec3, radius: f32, sides: usize) -> Vec<glam::Vec3> {
        Shape::ring(centre, radius, sides)
    }
    fn turned(
        this: &mut Shape,
        base: glam::Vec3,
        profile: &[(f32, f32)],
        sides: usize,
        material: hairpin_engine::render::Material,
    ) {
        Shape::turned(this, base, profile, sides, material)
    }
    fn append(this: &mut Shape, other: &Shape, transform: glam::Affine3A) {
        Shape::append(this, other, transform)
    }
    fn as_bytes<'s>(this: &'s Shape) -> &'s [u8] {
        Shape::as_bytes(this)
    }
    fn bounds(this: &Shape) -> (glam::Vec3, glam::Vec3) {
        Shape::bounds(this)
    }
    fn has_traits(this: Shape) -> impl Clone + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}
