// Steps each state in a thread of its own.

import super::forces::simulate;

@group(0) @binding(4) var places: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(5) var paces: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(64) fn advance(@builtin(global_invocation_id) id: vec3u) {
  let state = simulate(id.y * 1024u + id.x);
  textureStore(places, id.xy, state.place);
  textureStore(paces, id.xy, state.pace);
}
