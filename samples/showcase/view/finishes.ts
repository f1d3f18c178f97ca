// White materials, which a sculpture's own colours paint.
import { Material, type ColorInit } from 'tickwright';

export const MATT = Material({ roughness: 0.95, specular: 0.15 });
export const METAL = Material({ metallic: 1, roughness: 0.32 });
export const lacquer = (color: ColorInit) =>
  Material({ color, roughness: 0.45, clearcoat: 1, clearcoatRoughness: 0.08 });
export const glowing = (emissive: ColorInit, emissiveStrength: number) =>
  Material({ color: '#000', emissive, emissiveStrength });

export const BRASS = '#f5c56b';
export const STONE = '#b5a48f';
export const TIMBER = '#6b4630';
