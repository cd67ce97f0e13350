// The sky and the sun, wherever nothing else was drawn.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = screen_corner(index);
    return Fragment(vec4f(corner, 0.0, 1.0), view.forward.xyz + view.right.xyz * corner.x + view.up.xyz * corner.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    let away = 1.0 - dot(direction, view.to_sun.xyz);
    let sun = saturate((0.0007 - away) * 8000.0) * 6.0 + 0.0012 / (away + 0.003);
    return vec4f(finished(sky(direction) + view.sun.rgb * sun * (1.0 - view.overcast)), 0.0);
}
