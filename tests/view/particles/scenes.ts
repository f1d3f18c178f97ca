// Effects whose layers are simulated, have strips, or take light.

const range = (min, max) => ({ min, max });
const floor = (y, more) => ({ shape: { kind: 'plane' }, at: { y }, ...more });

export const STRIPS = {
  bouncing: [
    {
      rate: 20,
      offset: { x: -24, y: 22 },
      direction: { x: 1 },
      spread: 0.3,
      speed: range(25, 50),
      gravity: { y: -200 },
      life: 1.2,
      size: 3,
      softness: 0.3,
      color: '#fc5',
      trail: { seconds: 0.25 },
      colliders: [
        floor(-26, { bounce: 0.6, friction: 0.05 }),
        { shape: { kind: 'sphere', radius: 8 }, at: { x: -12, y: -8 } },
      ],
    },
  ],
  eddies: [
    {
      rate: 500,
      offset: { y: -26 },
      shape: { kind: 'line', length: 10 },
      gravity: { y: 110 },
      drag: 3,
      life: 1.5,
      size: 2,
      color: '#8cf',
      alphaOverLife: [1, 1, 0],
      turbulence: { strength: 70, size: 14 },
    },
  ],
  vortex: [
    {
      rate: 25,
      shape: { kind: 'circle', radius: 28, inner: 28 },
      drag: 3,
      life: 1.5,
      size: 2,
      color: '#c8f',
      trail: { seconds: 0.4 },
      attractors: [{ strength: 160, swirl: 130 }],
      colliders: [{ shape: { kind: 'sphere', radius: 4 }, kills: true }],
    },
  ],
  rain: [
    {
      rate: 200,
      offset: { y: 28 },
      shape: { kind: 'line', length: 56 },
      gravity: { y: -150 },
      life: 0.9,
      size: 1.5,
      stretch: 0.04,
      colliders: [
        { shape: { kind: 'box', size: { x: 24, y: 8 } }, at: { x: 96, y: 32 }, fixed: true, kills: true },
      ],
    },
  ],
  firework: [
    {
      bursts: [{ count: 14, at: 0.8 }],
      speed: 70,
      drag: 2,
      gravity: { y: -30 },
      life: 2,
      size: 4,
      color: '#f66',
      trail: { seconds: 0.5, width: 0.7 },
    },
  ],
  swungRibbon: [
    {
      perUnit: 0.3,
      life: 0.6,
      size: 9,
      softness: 0.2,
      sizeOverLife: [1, 0],
      colorOverLife: ['#fff', '#0af'],
      ribbon: 'facing',
    },
  ],
  swungBlade: [
    {
      rate: 60,
      life: 0.4,
      size: 20,
      softness: 0.1,
      dot: 'square',
      alphaOverLife: [1, 0],
      color: '#fda',
      ribbon: 'blade',
    },
  ],
  swungImage: [{ rate: 60, life: 0.4, size: 14, image: 'sheet', frames: 0, ribbon: 'facing' }],
};

const smoke = {
  rate: 14,
  shape: { kind: 'circle', radius: 0.4 },
  direction: { y: 1 },
  spread: 0.3,
  speed: range(0.6, 1.4),
  life: 2,
  size: 1.1,
  softness: 0.8,
  color: '#ccc',
  alphaOverLife: [0.8, 0.6, 0],
  lit: true,
  depthFade: 0.4,
};

export const YARD = {
  shadowed: [smoke],
  reddened: [{ ...smoke, speed: range(0.1, 0.8) }],
  sparks: [
    {
      rate: 30,
      offset: { y: 1.2 },
      speed: range(0.5, 1.5),
      gravity: { y: -6 },
      life: 1.5,
      size: 0.06,
      softness: 0.3,
      color: '#fa4',
      glow: 3,
      blend: 'add',
      trail: { seconds: 0.2 },
      colliders: [floor(0.03, { fixed: true })],
    },
  ],
};
