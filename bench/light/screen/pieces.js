// The one scene of the rows `occlusion` and `reflections`.
import { BoxGeometry, CylinderGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { range } from '../../support/gltf.js';

/** Each stands on the floor. */
const SHAPES = [
  () => new BoxGeometry(0.9, 0.9, 0.9).rotateY(0.4).translate(0, 0.45, 0),
  () => new SphereGeometry(0.5, 32, 16).translate(0, 0.5, 0),
  () => new CylinderGeometry(0.25, 0.3, 1.4, 24).translate(0, 0.7, 0),
  () => new TorusKnotGeometry(0.33, 0.11, 64, 8).translate(0, 0.6, 0),
  () => new BoxGeometry(1.2, 0.35, 0.8).translate(0, 0.175, 0),
];

const paint = (color, metallic, roughness) => ({ baseColor: [...color, 1], metallic, roughness });
const hue = (angle) => [0, 2, 4].map((phase) => 0.3 + 0.22 * Math.cos(angle + phase));

/** Twenty-five things on a floor that fills the picture. For reflections its quarters are metal, from a mirror to brushed. */
export function piecesOf(effect) {
  const floors = [0, 0.1, 0.2, 0.3].map((roughness, nth) => ({
    geometry: new BoxGeometry(30, 1, 30).translate(15, -0.5, 15).rotateY((nth * Math.PI) / 2),
    material: effect === 'reflections' ? paint([0.8, 0.8, 0.8], 1, roughness) : paint([0.4, 0.4, 0.4], 0, 1),
  }));
  const things = range(25, (nth) => ({
    geometry: SHAPES[(3 * nth + Math.floor(nth / 5)) % 5]().translate(
      1.5 * ((nth % 5) - 2),
      0,
      1.5 * (Math.floor(nth / 5) - 2),
    ),
    material: paint(hue(nth), 0, 0.9),
  }));
  return [...floors, ...things];
}
