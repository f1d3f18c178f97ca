import { Game, WEBGL } from 'phaser';
import { LAYERS, scrollAt, SIZE } from '../../games/tilemap/rules/workload.ts';

const swarm = { ticks: 0 };

const scene = {
  preload() {
    this.load.tilemapTiledJSON('field', 'field.tmj');
    this.load.image('sheet', 'sheet.png');
  },
  create() {
    const map = this.make.tilemap({ key: 'field', insertNull: true });
    const tileset = map.addTilesetImage('sheet');
    for (let layer = 0; layer < LAYERS; layer++) map.createLayer(layer, tileset, 0, 0, true);
    globalThis.swarm = swarm;
  },
  update() {
    const { x, y } = scrollAt(++swarm.ticks);
    this.cameras.main.setScroll(x, y);
  },
};

globalThis.phaser = new Game({
  type: WEBGL,
  width: SIZE,
  height: SIZE,
  banner: false,
  pixelArt: true,
  audio: { noAudio: true },
  scene,
});
