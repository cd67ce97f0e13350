// Soft, unlit patches: smoke, sparks, skid marks and pools of light.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    @location(2) additive: f32,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) uv: vec2f, @location(2) colour: vec4f, @location(3) additive: f32) -> Fragment {
    let clear = 1.0 - fog_share(distance(position, view.eye.xyz), position.y);
    return Fragment(view.clip_from_world * vec4f(position, 1.0), uv, vec4f(finished(colour.rgb), colour.a * clear), additive);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.uv, in.uv));
    let alpha = in.colour.a * inside * mix(saturate(inside * 2.0), inside * inside, in.additive);
    return vec4f(in.colour.rgb * alpha, alpha * (1.0 - in.additive));
}
