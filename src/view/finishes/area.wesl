// A surface's layers under an area light.

import super::super::lights::panels::Panel;
import super::super::shading::microfacets::PI;
import super::super::shading::shade::{CLEARCOAT, COAT_F0, Layers, SHEEN};
import super::super::shading::sheen::{sheenAlbedo, sheenLobe};
import super::brushed::brushedAlpha;
import super::layers::{ANISOTROPIC, frameAbout, glowOf, TRANSMITS};
import super::rectangle::{Caught, Rectangle, underRectangle};

override WITH_AREA_LIGHTS: bool = false;

// With a `side` of −1, it is the light's mirror image in the surface.
fn caughtIn(frame: mat3x3f, panel: Panel, toEye: vec3f, alpha: vec2f, side: f32) -> Caught {
  let mirror = vec3f(1.0, 1.0, side);
  let eye = toEye * frame;
  let rectangle = Rectangle(panel.centre * frame * mirror, panel.across * frame * mirror, panel.up * frame * mirror);
  return underRectangle(rectangle, normalize(vec3f(eye.xy, max(eye.z, 1e-3))), alpha);
}

// Times π.
fn underPanel(layers: Layers, toEye: vec3f, panel: Panel) -> vec3f {
  if all(panel.luminance == vec3f()) { return vec3f(); }
  let base = layers.base;
  var frame = frameAbout(base.normal, toEye);
  @if(WITH_FINISHES) if ANISOTROPIC { frame = layers.grain; }
  let caught = caughtIn(frame, panel, toEye, brushedAlpha(sqrt(base.width), layers.anisotropy), 1.0);
  var color = layers.diffuse * caught.matte + layers.f0 * caught.gloss.x + layers.f90 * caught.gloss.y;
  if SHEEN {
    // It goes from the lobe of a point to the albedo under a whole sky, as the light fills more of it.
    let toHalf = normalize(caught.direction + toEye * frame + vec3f(0.0, 0.0, 1e-4)).z;
    let toLight = max(caught.direction.z, 1e-3);
    let small = sheenLobe(layers.sheenRoughness, toLight, base.toEye, toHalf) / toLight;
    color += layers.sheen * caught.matte * mix(small, sheenAlbedo(layers.sheenRoughness, base.toEye), caught.matte);
  }
  if CLEARCOAT {
    let coat = caughtIn(frameAbout(layers.coat.normal, toEye), panel, toEye, vec2f(sqrt(layers.coat.width)), 1.0);
    color += layers.coatWeight * dot(coat.gloss, vec2f(COAT_F0, 1.0));
  }
  @if(WITH_FINISHES) if TRANSMITS {
    color += glowOf(layers) * dot(caughtIn(frame, panel, toEye, vec2f(layers.frosting), -1.0).gloss, vec2f(1.0));
  }
  return color * panel.luminance * PI;
}
