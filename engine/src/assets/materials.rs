//! What a glTF material comes to here: one colour, one texture, and how solid it is.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::WrappingMode;

use super::fault::ModelFault;
use super::files::Files;
use super::pictures;
use crate::render::{Material, Texture, Wrap};
use crate::tuning::{Colour, same_name};

/// A material of this name takes the tint of each instance, which for a vehicle is its driver's colour.
const TINTED: &str = "driver paint";
/// A larger texture is shrunk to this.
const LONGEST_SIDE: u32 = 2048;
/// Of all of a model's textures, once they are shrunk.
const MAX_MEGAPIXELS: usize = 68;
/// The clearest glass still shows this much.
const LEAST_GLASS_OPACITY: f32 = 0.25;

pub struct Look {
    /// Linear light, and opacity.
    pub colour: Vec4,
    /// Its colour is not set.
    pub material: Material,
    pub texture: Option<Texture>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
    pub alpha_mode: AlphaMode,
    pub cutoff: f32,
    pub is_double_sided: bool,
}

/// Decodes each image once, when it is first drawn.
#[derive(Default)]
pub struct Materials {
    /// Each image's `uri`, which the gltf crate gives only with a type that it knows.
    uris: Vec<Option<String>>,
    images: HashMap<usize, Texture>,
    pixels: usize,
}

impl Materials {
    pub fn of(document: &gltf::Document) -> Self {
        Self { uris: document.as_json().images.iter().map(|image| image.uri.clone()).collect(), ..Self::default() }
    }

    pub fn look(&mut self, source: &gltf::Material, files: &Files) -> Result<Look, ModelFault> {
        let (pbr, plain) = (source.pbr_metallic_roughness(), Material::matte(Colour([255; 3])));
        let (mut colour, mut info, mut material) = match source.pbr_specular_glossiness() {
            Some(old) => {
                let roughness =
                    if old.specular_glossiness_texture().is_some() { 0.5 } else { 1.0 - old.glossiness_factor() };
                (Vec4::from(old.diffuse_factor()), old.diffuse_texture(), Material { roughness, ..plain })
            }
            None => {
                // Metalness is 1 unless set, and usually meant to be scaled by a map that is not read here.
                let metalness =
                    if pbr.metallic_roughness_texture().is_some() { 0.0 } else { pbr.metallic_factor() * 0.8 };
                let material = Material { roughness: pbr.roughness_factor(), metalness, ..plain };
                (Vec4::from(pbr.base_color_factor()), pbr.base_color_texture(), material)
            }
        };
        let emitted = Vec3::from(source.emissive_factor());
        if source.unlit() {
            material = Material { glow: 0.06, ..plain };
        } else if emitted.max_element() > 0.0 && source.emissive_texture().is_none() {
            // A surface glows in its own colour here, so a lamp takes the colour of its light.
            material.glow = 0.2 * emitted.max_element();
            colour = colour.max(emitted.extend(0.0));
        } else if info.is_none() && colour.truncate() == Vec3::ZERO && emitted.max_element() > 0.0 {
            (colour, info, material.glow) = (emitted.extend(colour.w), source.emissive_texture(), 0.1);
        }
        // Blender numbers the copies of a material, as in "Driver paint.001".
        material.is_tinted =
            source.name().and_then(|name| name.split('.').next()).is_some_and(|name| same_name(name, TINTED));
        let mut alpha_mode = source.alpha_mode();
        let passed = source.transmission().map_or(0.0, |glass| glass.transmission_factor());
        if passed > 0.0 {
            colour.w =
                (1.0 - passed).max(LEAST_GLASS_OPACITY) * if alpha_mode == AlphaMode::Blend { colour.w } else { 1.0 };
            alpha_mode = AlphaMode::Blend;
        }
        let moved = info.as_ref().and_then(gltf::texture::Info::texture_transform);
        // glTF turns its coordinates anticlockwise with V pointing down.
        let uv_transform = moved.as_ref().map_or(Affine2::IDENTITY, |moved| {
            Affine2::from_scale_angle_translation(
                Vec2::from(moved.scale()),
                -moved.rotation(),
                Vec2::from(moved.offset()),
            )
        });
        Ok(Look {
            colour,
            material,
            texture: info.as_ref().map(|info| self.texture(&info.texture(), files)).transpose()?,
            uv_set: moved
                .and_then(|moved| moved.tex_coord())
                .or(info.as_ref().map(|info| info.tex_coord()))
                .unwrap_or(0),
            uv_transform,
            alpha_mode,
            cutoff: source.alpha_cutoff().unwrap_or(0.5),
            is_double_sided: source.double_sided(),
        })
    }

    fn texture(&mut self, texture: &gltf::Texture, files: &Files) -> Result<Texture, ModelFault> {
        let (image, sampler) = (texture.source(), texture.sampler());
        if !self.images.contains_key(&image.index()) {
            let (bytes, name) = files.image(&image, self.uris[image.index()].as_deref())?;
            let (picture, ..) =
                pictures::decode(&bytes, LONGEST_SIDE).map_err(|cause| ModelFault::BadImage(name, cause))?;
            let picture = picture.into_rgba8();
            self.pixels += picture.pixels().len();
            if self.pixels > MAX_MEGAPIXELS * 1_000_000 {
                return Err(ModelFault::TooManyPixels(MAX_MEGAPIXELS));
            }
            let pixels = picture.pixels().map(|pixel| pixel.0).collect();
            self.images.insert(image.index(), Texture::new(picture.dimensions().into(), vec![pixels]));
        }
        let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::ClampToEdge,
            WrappingMode::MirroredRepeat => Wrap::MirrorRepeat,
            WrappingMode::Repeat => Wrap::Repeat,
        });
        Ok(self.images[&image.index()].wrapped(wrap))
    }
}
