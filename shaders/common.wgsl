// Appended to every other shader.

// True when a pass draws straight to the screen, and so must tone-map for itself.
override DIRECT: bool = false;

struct Spotlight {
    // Its strength is in w.
    position: vec4f,
    direction: vec4f,
}

// Mirrors `ViewUniforms` in engine/src/render/uniforms.rs. Colours are linear light.
struct View {
    clip_from_world: mat4x4f,
    shadow_from_world: array<mat4x4f, 3>,
    // Each cascade's centre, and its radius in w.
    cascades: array<vec4f, 3>,
    // w is the size of a shadow texel, as a share of the map.
    eye: vec4f,
    // The directions to the middle, the right edge and the top edge of the picture.
    forward: vec4f,
    right: vec4f,
    up: vec4f,
    to_sun: vec4f,
    sun: vec4f,
    zenith: vec4f,
    // w is the fog's density.
    horizon: vec4f,
    ambient_above: vec4f,
    ambient_below: vec4f,
    // Multiplies the fog's colour close by. w is the saturation.
    near_fog: vec4f,
    // The height of the mist's top, one over its depth, and its density.
    mist: vec4f,
    // The view's top left corner and its size, as shares of the frame.
    pane: vec4f,
    time: f32,
    speed_blur: f32,
    spotlight_count: f32,
    overcast: f32,
    spotlights: array<Spotlight, 5>,
}

@group(0) @binding(0) var<uniform> view: View;

struct Instance {
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    // The tint, and how brightly its glowing parts shine in w.
    @location(8) tint: vec4f,
    // Its opacity is x, plus y times its texture's alpha. There is a hole where that alpha is under z.
    @location(9) coverage: vec4f,
}

fn transformed(instance: Instance, local: vec4f) -> vec3f {
    return vec3f(dot(instance.row_x, local), dot(instance.row_y, local), dot(instance.row_z, local));
}

// One triangle that covers the picture.
fn screen_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
}

fn haze(direction: vec3f) -> vec3f {
    let sunward = max(dot(direction, view.to_sun.xyz), 0.0);
    return view.horizon.rgb + view.sun.rgb * 0.12 * sunward * sunward * sunward * sunward;
}

fn sky(direction: vec3f) -> vec3f {
    let low = 1.0 - saturate(direction.y);
    return mix(view.zenith.rgb, haze(direction), low * low * low * low * low);
}

fn fog_share(distance: f32, height: f32) -> f32 {
    let low = saturate((view.mist.x - height) * view.mist.y);
    let depth = distance * view.horizon.w * (1.0 + view.mist.z * low * low);
    return depth * depth / (depth * depth + depth + 1.0);
}

// From light to what the screen shows: a soft shoulder that keeps hues, and turns only the brightest light white.
fn tone_mapped(light: vec3f) -> vec3f {
    let peak = max(light.r, max(light.g, light.b));
    let over = max(peak - 0.6, 0.0);
    let mapped = min(peak, 0.6) + 0.4 * over / (over + 0.4);
    let colour = mix(light * (mapped / max(peak, 1e-4)), vec3f(mapped), over / (over + 5.0));
    // Close to the sRGB curve, and far cheaper than a power on a software renderer.
    let root = sqrt(max(colour, vec3f(0.0)));
    return root * (1.13 - 0.13 * root);
}

fn finished(light: vec3f) -> vec3f {
    if DIRECT {
        return tone_mapped(light);
    }
    return light;
}
