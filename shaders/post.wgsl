// Bloom, and the tone mapping that brings the picture to the screen.

override BLOOM: f32 = 0.0;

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

@fragment
fn present(in: Fragment) -> @location(0) vec4f {
    var light = textureSample(source, linear, in.uv).rgb;
    if BLOOM > 0.0 {
        light += textureSample(bloom, linear, in.uv).rgb * BLOOM;
    }
    let centred = in.uv - 0.5;
    // A little noise hides the steps in a smooth sky.
    let dither = fract(dot(in.clip.xy, vec2f(0.7549, 0.5698))) - 0.5;
    return vec4f(tone_mapped(light * (1.0 - 0.45 * dot(centred, centred))) + dither / 255.0, 1.0);
}
