// Bloom, ambient occlusion, the blur of speed, and the tone mapping that brings the picture to the screen.

override BLOOM: f32 = 0.0;
// True when the picture's alpha holds each pixel's nearness: one over its depth.
override PER_PIXEL: bool = false;

// How far from a corner its shade reaches.
const OCCLUSION_M: f32 = 1.1;

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = screen_corner(index);
    return Fragment(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

fn blurred(uv: vec2f) -> vec3f {
    var offset = vec2f(1.0, 1.0);
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 4; tap++) {
        sum += textureSample(source, linear, uv + offset / vec2f(textureDimensions(source))).rgb;
        offset = vec2f(-offset.y, offset.x);
    }
    return sum / 4.0;
}

@fragment
fn bright(in: Fragment) -> @location(0) vec4f {
    let light = min(blurred(in.uv), vec3f(12.0));
    let peak = max(light.r, max(light.g, light.b));
    return vec4f(light * max(peak - 1.2, 0.0) / max(peak, 1e-4), 1.0);
}

@fragment
fn blur(in: Fragment) -> @location(0) vec4f {
    return vec4f(blurred(in.uv), 1.0);
}

// A place in this view, and never in its neighbour.
fn in_pane(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, linear, view.pane.xy + clamp(uv, vec2f(0.002), vec2f(0.998)) * view.pane.zw, 0.0);
}

// The share of the light that reaches a pixel. Nearness changes evenly across any flat face, so where two opposite
// neighbours are on average nearer than the pixel, it is in a hollow.
fn openness(uv: vec2f, nearness: f32, noise: f32) -> f32 {
    let reach = min(OCCLUSION_M * nearness / 2.0 / vec2f(length(view.right.xyz), length(view.up.xyz)), vec2f(0.04, 0.07));
    var closed = 0.0;
    for (var pair = 0.0; pair < 6.0; pair += 1.0) {
        let angle = (pair + noise) * 2.4;
        let offset = vec2f(cos(angle), sin(angle)) * reach * (pair + 1.0 + noise) / 7.0;
        let around = (in_pane(uv + offset).a + in_pane(uv - offset).a) / 2.0;
        let hollow_m = (around - nearness) / (nearness * nearness);
        // What stands far in front is no part of the hollow.
        closed += saturate(hollow_m * 4.0 - 0.12 - 0.004 / nearness) * saturate(2.0 - hollow_m);
    }
    return 1.0 - 0.1 * closed;
}

fn streaked(uv: vec2f, light: vec3f, noise: f32) -> vec3f {
    let outward = uv - vec2f(0.5, 0.48);
    let step = outward * view.speed_blur * 0.05 * saturate(dot(outward, outward) - 0.07);
    var sum = light;
    for (var tap = 1.0; tap < 5.0; tap += 1.0) {
        sum += in_pane(uv - step * (tap - noise)).rgb;
    }
    return sum / 5.0;
}

@fragment
fn present(in: Fragment) -> @location(0) vec4f {
    let uv = view.pane.xy + in.uv * view.pane.zw;
    let pixel = textureSample(source, linear, uv);
    let noise = fract(dot(in.clip.xy, vec2f(0.7549, 0.5698)));
    var light = pixel.rgb;
    if PER_PIXEL && view.speed_blur > 0.0 {
        light = streaked(in.uv, light, noise);
    }
    if PER_PIXEL && pixel.a > 0.006 {
        light *= openness(in.uv, pixel.a, noise);
    }
    if BLOOM > 0.0 {
        light += textureSample(bloom, linear, uv).rgb * BLOOM;
    }
    let centred = in.uv - 0.5;
    // A little noise hides the steps in a smooth sky.
    let dither = noise - 0.5;
    return vec4f(tone_mapped(light * (1.0 - 0.45 * dot(centred, centred))) + dither / 255.0, 1.0);
}
