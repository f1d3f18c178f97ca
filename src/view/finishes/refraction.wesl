// What shows through a material that transmits light: KHR_materials_transmission, _volume and _dispersion.

import super::super::effects::screen::screen;
import super::super::meshes::placing::seen;
import super::super::shading::ambient::cubeSampler;
import super::super::shading::shade::Surface;
import super::layers::{frosting, passed};

override WITH_TRANSMISSION: bool = false;
// It is thin and smooth, so it bends and blurs nothing.
override PANE: bool = false;
// A shadow map is being drawn.
override CASTS: bool = false;

// The blur of the roughest glass, as a share of the picture's height.
const WIDEST_BLUR = 0.2;

// Shadows are all or nothing, so light is let past what lets most of it through.
fn isClear(surface: Surface) -> bool {
  return surface.transmission * (1.0 - surface.metallic) > 0.5;
}

// Premultiplied. It is clear where there is no picture, and then the caller blends instead.
fn behind(position: vec3f, blur: f32) -> vec4f {
  var found = vec4f();
  if WITH_TRANSMISSION {
    let clip = seen.toClip * vec4f(position, 1.0);
    let uv = clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5;
    let size = vec2f(textureDimensions(screen));
    let texels = blur * size.y;
    let level = log2(1.0 + texels);
    // Four reads hide the level's own texels.
    let first = vec2f(0.6, 0.3) * texels / size;
    let second = vec2f(-0.3, 0.6) * texels / size;
    found = 0.25 * (
      textureSampleLevel(screen, cubeSampler, uv + first, level) + textureSampleLevel(screen, cubeSampler, uv - first, level)
      + textureSampleLevel(screen, cubeSampler, uv + second, level) + textureSampleLevel(screen, cubeSampler, uv - second, level)
    );
  }
  return found;
}

fn refracted(surface: Surface, position: vec3f, toEye: vec3f, ior: f32) -> vec4f {
  let exit = position + refract(-toEye, surface.normal, 1.0 / max(ior, 1.0)) * surface.thickness;
  return behind(exit, select(WIDEST_BLUR * frosting(surface), 0.0, PANE));
}

// Adds what comes through to the light of a surface that has just been shaded, and gives how much it then covers.
fn withBehind(color: vec3f, surface: Surface, position: vec3f, toEye: vec3f) -> vec4f {
  var found = refracted(surface, position, toEye, surface.ior);
  if !PANE && surface.dispersion > 0.0 {
    let spread = (surface.ior - 1.0) * 0.025 * surface.dispersion;
    found.r = refracted(surface, position, toEye, surface.ior - spread).r;
    found.b = refracted(surface, position, toEye, surface.ior + spread).b;
  }
  // The picture has only solid meshes. A pane blends its grey part, so that smoke and other glass show through it too.
  let blended = select(0.0, min(passed.r, min(passed.g, passed.b)), PANE);
  let rest = passed - blended;
  return vec4f(color + rest * found.rgb, 1.0 - blended - dot(rest, vec3f(1.0 / 3.0)) * (1.0 - saturate(found.a)));
}
