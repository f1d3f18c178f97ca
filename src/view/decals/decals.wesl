// Lays decals on a surface before it is lit.

import super::super::materials::surface::Fragment;
import super::super::shading::shade::Surface;

override WITH_DECALS: bool = false;

fn withDecals(surface: Surface, fragment: Fragment) -> Surface {
  return surface;
}
