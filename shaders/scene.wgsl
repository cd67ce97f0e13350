// Lit, shadowed and fogged meshes.

override CASCADES: u32 = 1u;
override SOFT_SHADOWS: bool = false;
override OPACITY: f32 = 1.0;
override HAS_HOLES: bool = false;
override IS_BLENDED: bool = false;

@group(0) @binding(1) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var patterns: texture_2d_array<f32>;
@group(1) @binding(1) var pattern_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // sRGB, and how much of the instance's tint it takes in w.
    @location(3) colour: vec4f,
    // Pattern layer, roughness, metalness, glow.
    @location(4) material: vec4f,
    // Shade, sway, hop, flow.
    @location(10) finish: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat, either) colour: vec3f,
    @location(4) @interpolate(flat, either) material: vec4f,
    @location(5) @interpolate(flat, either) coverage: vec3f,
    // The share of the light that reaches it, and its flow.
    @location(6) finish: vec2f,
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Fragment {
    return placed(in, instance);
}

// From -1 to 1 and back in each turn. A sine costs several times as much on a software renderer.
fn wave(turns: vec3f) -> vec3f {
    let ramp = abs(fract(turns) * 2.0 - 1.0);
    return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

fn placed(in: Vertex, instance: Instance) -> Fragment {
    let still = transformed(instance, vec4f(in.position, 1.0));
    let waves = wave(view.time * vec3f(0.31, 1.3, 0.23) + (still.x + still.z) * vec3f(0.05, 0.13, 0.04));
    let position = still + vec3f(waves.x * in.finish.y, max(waves.y, 0.0) * in.finish.z, waves.z * in.finish.y);
    let uv = in.uv - vec2f(0.0, view.time * in.finish.w * 0.5);
    let normal = normalize(transformed(instance, vec4f(in.normal, 0.0)));
    let paint = in.colour.rgb * in.colour.rgb * (0.76 + 0.24 * in.colour.rgb) * mix(vec3f(1.0), instance.tint.rgb, in.colour.a);
    let colour = max(mix(vec3f(dot(paint, vec3f(0.25, 0.65, 0.1))), paint, view.near_fog.w), vec3f(0.0));
    let material = in.material * vec4f(255.0, 1.0, 1.0, 8.0 * instance.tint.w);
    return Fragment(view.clip_from_world * vec4f(position, 1.0), position, normal, uv, colour, material, instance.coverage.xyz, vec2f(1.0 - in.finish.x, in.finish.w));
}

fn opacity(alpha: f32, coverage: vec3f) -> f32 {
    if !HAS_HOLES {
        return OPACITY;
    }
    if alpha < coverage.z {
        discard;
    }
    return OPACITY * (coverage.x + coverage.y * alpha);
}

// Where a point is in a cascade's map: its uv, and its depth.
fn in_shadow_map(cascade: u32, position: vec3f, normal: vec3f) -> vec3f {
    // Moving out along the normal by a texel or two keeps a surface from shadowing itself.
    let offset = normal * view.cascades[cascade].w * view.eye.w * 4.0;
    return (view.shadow_from_world[cascade] * vec4f(position + offset, 1.0)).xyz * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0);
}

// Shadows fade out toward the edge of the last map.
fn beyond_shadows(uv: vec2f) -> f32 {
    return saturate((max(abs(uv.x - 0.5), abs(uv.y - 0.5)) - 0.4) * 10.0);
}

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    var cascade = CASCADES - 1u;
    for (var nearer = i32(CASCADES) - 2; nearer >= 0; nearer--) {
        if distance(position, view.cascades[nearer].xyz) < view.cascades[nearer].w * 0.95 {
            cascade = u32(nearer);
        }
    }
    let at = in_shadow_map(cascade, position, normal);
    let uv = at.xy;
    var lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, at.z);
    if SOFT_SHADOWS {
        var offset = vec2f(1.1, 0.4) * view.eye.w;
        for (var tap = 0; tap < 4; tap++) {
            lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + offset, cascade, at.z);
            offset = vec2f(-offset.y, offset.x);
        }
        lit /= 5.0;
    }
    return select(lit, max(lit, beyond_shadows(uv)), cascade == CASCADES - 1u);
}

// The light that leaves a surface for the eye, in parts.
struct Shading {
    // What a shadow takes away.
    sunlight: vec3f,
    skylight: vec3f,
    // The fog's own light, and the share of the surface's that gets through in w.
    fog: vec4f,
}

// What a mirror would show: the sky with its clouds, a dark skyline, and the ground.
fn reflected(direction: vec3f) -> vec3f {
    let shapes = wave(direction.xzx * vec3f(1.9, 1.3, 0.7) + direction.yyz * vec3f(0.4, 1.7, 2.3));
    let clouds = saturate(shapes.x * shapes.y * 3.0 - 0.6) * saturate(direction.y * 4.0 - 0.6);
    let above = mix(sky(direction), view.ambient_above.rgb + view.sun.rgb * 0.7, clouds * 0.6);
    return mix(view.ambient_below.rgb * 0.5, above, saturate(direction.y * 14.0 + 0.9 + 0.3 * shapes.z));
}

fn shaded(in: Fragment, normal: vec3f, albedo: vec3f) -> Shading {
    let roughness = max(in.material.y, 0.08);
    let metalness = in.material.z;
    let offset = view.eye.xyz - in.position;
    let range = length(offset);
    let to_eye = offset / range;

    // GGX with Schlick's Fresnel and Kelemen's visibility.
    let halfway = normalize(to_eye + view.to_sun.xyz);
    let alpha2 = roughness * roughness * roughness * roughness;
    let along = max(dot(normal, halfway), 0.0);
    let spread = along * along * (alpha2 - 1.0) + 1.0;
    let facing = max(dot(to_eye, halfway), 0.3);
    let mirror = mix(vec3f(0.04), albedo, metalness);
    let highlight = mirror * min(alpha2 / (4.0 * spread * spread * facing * facing), 60.0);
    let diffuse = albedo * (1.0 - metalness);
    let direct = view.sun.rgb * max(dot(normal, view.to_sun.xyz), 0.0);
    let ambient = mix(view.ambient_below.rgb, view.ambient_above.rgb, normal.y * 0.5 + 0.5);

    let grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    let gloss = (1.0 - roughness) * (1.0 - roughness);
    // What is glossy has a clear coat, which reflects more than bare paint does.
    let fresnel = mirror + (1.0 - mirror) * gloss * (0.07 * gloss + 0.5 * grazing * grazing * grazing * grazing);
    let surroundings = mix(ambient, reflected(reflect(-to_eye, normal)), gloss);

    let fog = fog_share(range, in.position.y);
    let ramp = mix(view.near_fog.rgb, vec3f(1.0), fog);
    let skylight = diffuse * ambient + fresnel * surroundings;
    return Shading((diffuse + highlight) * direct * in.finish.x, skylight * in.finish.x, vec4f(haze(-to_eye) * ramp * fog, 1.0 - fog));
}

fn glow(albedo: vec3f, strength: f32, shading: Shading) -> vec3f {
    return albedo * strength * (0.2 + 0.8 * shading.fog.w);
}

fn spotlit(position: vec3f, normal: vec3f) -> vec3f {
    var light = 0.0;
    for (var index = 0; index < i32(view.spotlight_count); index++) {
        let lamp = view.spotlights[index];
        let offset = position - lamp.position.xyz;
        let range = length(offset) + 0.01;
        let cone = smoothstep(0.8, 0.97, dot(offset, lamp.direction.xyz) / range);
        // The beam only grazes the road, which must still be lit.
        let facing = saturate(0.45 - 0.55 * dot(offset, normal) / range);
        light += lamp.position.w * cone * facing / (1.0 + range * range / 500.0);
    }
    return vec3f(1.0, 0.92, 0.75) * light / (1.0 + 0.35 * light);
}

// Small waves tilt water's normal. Far off they would only sparkle.
fn rippled(in: Fragment) -> vec3f {
    let at = in.position;
    let waves = wave(vec3f(at.x * 0.13 + at.z * 0.05, at.z * 0.17 - at.x * 0.04, at.x * 0.031 + at.z * 0.043) + view.time * vec3f(0.3, 0.23, -0.13));
    let height = step(0.002, in.finish.y) * 0.05 / (1.0 + distance(at, view.eye.xyz) / 90.0);
    return normalize(normalize(in.normal) + vec3f(waves.x + waves.z, 0.0, waves.y - waves.z) * height);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let pattern = textureSample(patterns, pattern_sampler, in.uv, u32(in.material.x + 0.5));
    let albedo = in.colour * pattern.rgb * pattern.rgb;
    let normal = rippled(in);
    let shading = shaded(in, normal, albedo);
    let lit = shading.sunlight * sunlit(in.position, normalize(in.normal)) + shading.skylight + albedo * in.finish.x * spotlit(in.position, normal);
    let colour = finished(lit * shading.fog.w + shading.fog.rgb + glow(albedo, in.material.w * pattern.a, shading));
    return vec4f(colour, select(in.clip.w, 1.0, IS_BLENDED)) * opacity(pattern.a, in.coverage);
}

// The low preset shades and tone-maps at the corners, which on flat faces looks much the same for far less work.
// A pixel only blends these finished colours.
struct QuickFragment {
    @builtin(position) clip: vec4f,
    // Where the pattern is white: in the shade, and what the sun adds to that.
    @location(0) shade_and_u: vec4f,
    @location(1) sun_and_v: vec4f,
    // Where the pattern is black, and only the fog shows. The two above are added to it.
    @location(2) fog: vec3f,
    @location(3) shadow: vec3f,
    @location(4) @interpolate(flat, either) glow_and_layer: vec4f,
    @location(5) @interpolate(flat, either) coverage: vec3f,
}

@vertex
fn quick_vertex(in: Vertex, instance: Instance) -> QuickFragment {
    let corner = placed(in, instance);
    let shading = shaded(corner, corner.normal, corner.colour);
    let in_shade = shading.skylight * shading.fog.w + shading.fog.rgb;
    let fog = finished(shading.fog.rgb);
    let shade = finished(in_shade);
    let sunny = finished(in_shade + shading.sunlight * shading.fog.w);
    let glowing = finished(in_shade + glow(corner.colour, corner.material.w, shading));
    return QuickFragment(
        corner.clip,
        vec4f(shade - fog, corner.uv.x),
        vec4f(sunny - shade, corner.uv.y),
        fog,
        in_shadow_map(0u, corner.position, corner.normal),
        vec4f(glowing - shade, corner.material.x + 0.5),
        corner.coverage,
    );
}

@fragment
fn quick_fragment(in: QuickFragment) -> @location(0) vec4f {
    let pattern = textureSample(patterns, pattern_sampler, vec2f(in.shade_and_u.w, in.sun_and_v.w), u32(in.glow_and_layer.w));
    var sunlit = 1.0;
    if CASCADES > 0u {
        sunlit = max(textureSampleCompareLevel(shadow_maps, shadow_sampler, in.shadow.xy, 0, in.shadow.z), beyond_shadows(in.shadow.xy));
    }
    let lit = in.shade_and_u.rgb + in.sun_and_v.rgb * sunlit + in.glow_and_layer.rgb * pattern.a;
    // A pattern is stored as the screen shows it, and squaring it gives light.
    let share = select(pattern.rgb * pattern.rgb, pattern.rgb, DIRECT);
    return vec4f(in.fog + lit * share, 1.0) * opacity(pattern.a, in.coverage);
}
