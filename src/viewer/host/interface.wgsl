// Draws egui's triangles into a target that holds gamma-encoded colours, which is the blending that
// egui is designed for. bevy_egui's own shader blends in linear light, and that puts dark fringes
// round light shapes. The bindings are those of bevy_egui's pipeline, without bindless textures.

struct Placement {
    scale: vec2<f32>,
    offset: vec2<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picker: sampler;

@vertex
fn vs_main(@location(0) at: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Corner {
    return Corner(vec4(at * placement.scale + placement.offset, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4<f32> {
    // Sampling has decoded the texel, so it is encoded again.
    let texel = textureSample(picture, picker, corner.uv);
    let curved = 1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055;
    let encoded = select(curved, 12.92 * texel.rgb, texel.rgb < vec3(0.0031308));
    return vec4(encoded, texel.a) * corner.tint;
}
