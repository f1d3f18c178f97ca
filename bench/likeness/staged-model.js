import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Matrix4, Object3D, Vector3 } from 'three';
import { decodeKtx2 } from '../../dist/tools/cook/images/ktx2.js';
import { encodePng } from '../../dist/tools/cook/images/pixels.js';
import { writeFiles } from '../support/builds.js';

/** Writes the one file that both sides read: the model with a case's lights, and without some extensions. */
export async function stageModel(source, folder, { lights, without, node }) {
  const { json, files } = source.endsWith('.glb') ? readBinary(source) : readText(source);
  for (const { extensions } of json.materials ?? []) for (const name of without) delete extensions?.[name];
  if (node) json.scenes[json.scene ?? 0].nodes = [json.nodes.findIndex(({ name }) => name === node)];
  if (lights.length > 0) addLights(json, lights);
  const plain = await Promise.all(files.map((file) => withoutKtx2(json, file)));
  writeFiles(folder, [...plain, ['model.gltf', JSON.stringify(json)]]);
}

/** So that both sides have the same texels, and three.js needs no transcoder. */
async function withoutKtx2(json, [name, bytes]) {
  const image = name.endsWith('.ktx2') && json.images.find(({ uri }) => uri === name);
  if (!image) return [name, bytes];
  Object.assign(image, { uri: name.replace(/ktx2$/, 'png'), mimeType: 'image/png' });
  return [image.uri, await encodePng((await decodeKtx2(name, bytes)).pixels)];
}

function readBinary(file) {
  const bytes = readFileSync(file);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, jsonEnd));
  json.buffers[0].uri = 'model.bin';
  return { json, files: [['model.bin', bytes.subarray(jsonEnd + 8)]] };
}

function readText(file) {
  const beside = readdirSync(dirname(file)).filter((name) => name !== basename(file));
  return {
    json: JSON.parse(readFileSync(file)),
    files: beside.map((name) => [name, readFileSync(join(dirname(file), name))]),
  };
}

function addLights(json, lights) {
  json.extensionsUsed = [...(json.extensionsUsed ?? []), 'KHR_lights_punctual'];
  json.extensions = { ...json.extensions, KHR_lights_punctual: { lights: [] } };
  for (const { position, ...fields } of lights) {
    const at = new Vector3(...position);
    const matrix = new Matrix4().lookAt(at, new Vector3(), Object3D.DEFAULT_UP).setPosition(at).elements;
    const light = json.extensions.KHR_lights_punctual.lights.push(fields) - 1;
    const node = json.nodes.push({ matrix, extensions: { KHR_lights_punctual: { light } } }) - 1;
    json.scenes[json.scene ?? 0].nodes.push(node);
  }
}
