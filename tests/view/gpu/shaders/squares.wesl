@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
@group(0) @binding(1) var plot: texture_storage_2d<r32uint, write>;
@group(0) @binding(2) @dynamic var<uniform> added: u32;

@compute @workgroup_size(2) fn square(@builtin(global_invocation_id) id: vec3u) {
  numbers[id.x] *= numbers[id.x];
  textureStore(plot, id.xy, vec4u(numbers[id.x] + added));
}
