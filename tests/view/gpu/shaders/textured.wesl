import super::quad::{Corner, corner};

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var reader: sampler;

@vertex fn place(@builtin(vertex_index) index: u32, @location(0) area: vec4f, @location(1) color: vec4f) -> Corner {
  return corner(index, area, color);
}

@fragment fn once(in: Corner) -> @location(0) vec4f {
  return textureSample(picture, reader, in.uv) * in.color;
}

@fragment fn tiled(in: Corner) -> @location(0) vec4f {
  return textureSample(picture, reader, in.uv * 2);
}
