// Depth as the sun sees it.

@vertex
fn vertex(@location(0) position: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return view.clip_from_world * vec4f(transformed(instance, vec4f(position, 1.0)), 1.0);
}
