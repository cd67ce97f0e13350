// Lit, shadowed and fogged meshes.

override CASCADES: u32 = 1u;
override SOFT_SHADOWS: bool = false;
override OPACITY: f32 = 1.0;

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
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat, either) colour: vec3f,
    @location(4) @interpolate(flat, either) material: vec4f,
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Fragment {
    let position = transformed(instance, vec4f(in.position, 1.0));
    let normal = normalize(transformed(instance, vec4f(in.normal, 0.0)));
    let colour = in.colour.rgb * in.colour.rgb * (0.76 + 0.24 * in.colour.rgb) * mix(vec3f(1.0), instance.tint.rgb, in.colour.a);
    let material = in.material * vec4f(255.0, 1.0, 1.0, 8.0 * instance.tint.w);
    return Fragment(view.clip_from_world * vec4f(position, 1.0), position, normal, in.uv, colour, material);
}

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    var cascade = CASCADES - 1u;
    for (var nearer = i32(CASCADES) - 2; nearer >= 0; nearer--) {
        if distance(position, view.cascades[nearer].xyz) < view.cascades[nearer].w * 0.95 {
            cascade = u32(nearer);
        }
    }
    let sphere = view.cascades[cascade];
    // Moving out along the normal by a texel or two keeps a surface from shadowing itself.
    let at = (view.shadow_from_world[cascade] * vec4f(position + normal * sphere.w * view.eye.w * 3.5, 1.0)).xyz;
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, at.z);
    if SOFT_SHADOWS {
        var offset = vec2f(1.1, 0.4) * view.eye.w;
        for (var tap = 0; tap < 4; tap++) {
            lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + offset, cascade, at.z);
            offset = vec2f(-offset.y, offset.x);
        }
        lit /= 5.0;
    }
    let fade = saturate((max(abs(at.x), abs(at.y)) - 0.8) * 5.0);
    return select(lit, mix(lit, 1.0, fade), cascade == CASCADES - 1u);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let pattern = textureSample(patterns, pattern_sampler, in.uv, u32(in.material.x + 0.5));
    let albedo = in.colour * pattern.rgb * pattern.rgb;
    let roughness = max(in.material.y, 0.08);
    let metalness = in.material.z;
    let normal = normalize(in.normal);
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
    let direct = view.sun.rgb * max(dot(normal, view.to_sun.xyz), 0.0) * sunlit(in.position, normal);
    let ambient = mix(view.ambient_below.rgb, view.ambient_above.rgb, normal.y * 0.5 + 0.5);

    let grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    let gloss = (1.0 - roughness) * (1.0 - roughness);
    let fresnel = mirror + (1.0 - mirror) * grazing * grazing * grazing * grazing * gloss * 0.7;
    let bounce = reflect(-to_eye, normal);
    let surroundings = mix(ambient, mix(view.ambient_below.rgb, sky(bounce), saturate(bounce.y * 8.0 + 0.9)), gloss);

    let lit = (diffuse + highlight) * direct + diffuse * ambient + fresnel * surroundings;
    let fog = fog_share(range);
    let glow = albedo * in.material.w * pattern.a * (1.0 - 0.8 * fog);
    return vec4f(finished(mix(lit, haze(-to_eye), fog) + glow), 1.0) * OPACITY;
}
