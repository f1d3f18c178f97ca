// Reads a material's transmission, iridescence and anisotropy. finishes.ts writes them.

import super::super::finishes::layers::{ANISOTROPIC, IRIDESCENT, TRANSMITS};
import super::super::shading::shade::Surface;
import super::maps::{MAPS, numbers, Record, units};
import super::surface::{Fragment, tangentFrame, unitOrZero};

// `spare` is what `readSpareMaps` gave, where the pipeline reads them.
fn withFinishes(given: Surface, fragment: Fragment, record: Record, spare: array<vec4f, 6>) -> Surface {
  var surface = given;
  var maps = spare;
  let unit = vec4u(units.finish);
  if TRANSMITS {
    let glass = numbers(record, 9u, vec4f());
    surface.transmission = glass.x;
    surface.thickness = max(glass.y, 0.0);
    surface.dispersion = glass.z;
    surface.absorption = numbers(record, 10u, vec4f()).rgb;
    if MAPS > 5u {
      surface.transmission *= maps[unit.x].r;
      surface.thickness *= maps[unit.y].g;
    }
  }
  if IRIDESCENT {
    let film = numbers(record, 8u, vec4f());
    surface.iridescence = film.x;
    surface.iridescenceIor = film.y;
    surface.iridescenceThickness = film.w;
    if MAPS > 5u {
      surface.iridescence *= maps[unit.z].r;
      surface.iridescenceThickness = mix(film.z, film.w, maps[unit.w].g);
    }
  }
  if ANISOTROPIC {
    var grain = numbers(record, 7u, vec4f()).xyz;
    var uv = fragment.uv;
    let mapped = u32(units.grain.x);
    if MAPS > 5u && mapped < 5u {
      let way = maps[mapped].rg * 2.0 - 1.0;
      grain = vec3f(grain.x * maps[mapped].b, way * grain.y + vec2f(-way.y, way.x) * grain.z);
      uv = select(uv, fragment.uv1, units.all[mapped + 5u].uvSet > 0.0);
    }
    surface.anisotropy = grain.x;
    surface.anisotropyDirection = unitOrZero(tangentFrame(fragment, uv) * vec3f(grain.yz, 0.0));
  }
  return surface;
}
