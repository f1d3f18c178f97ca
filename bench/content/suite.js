import * as cooking from './cooking.js';
import * as models from './models.js';
import * as reloading from './reloading.js';
import * as scenes from './scenes.js';

export async function* rows(options) {
  for (const part of [models, cooking, reloading, scenes]) yield* part.rows(options);
}
