// Depth as the sun sees it.

@vertex
fn vertex(@location(0) position: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return view.clip_from_world * vec4f(transformed(instance, vec4f(position, 1.0)), 1.0);
}

@group(1) @binding(0) var patterns: texture_2d_array<f32>;
@group(1) @binding(1) var pattern_sampler: sampler;

struct CutOut {
    @builtin(position) clip: vec4f,
    // The texture's layer and the least alpha follow.
    @location(0) uv: vec4f,
}

@vertex
fn cut_out_vertex(@location(0) position: vec3f, @location(2) uv: vec2f, @location(4) material: vec4f, instance: Instance) -> CutOut {
    let clip = view.clip_from_world * vec4f(transformed(instance, vec4f(position, 1.0)), 1.0);
    return CutOut(clip, vec4f(uv, material.x * 255.0 + 0.5, instance.coverage.z));
}

@fragment
fn cut_out_fragment(in: CutOut) {
    if textureSample(patterns, pattern_sampler, in.uv.xy, u32(in.uv.z)).a < in.uv.w {
        discard;
    }
}
