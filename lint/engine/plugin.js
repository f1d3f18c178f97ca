import { layers } from './layers.js';

export default { meta: { name: 'engine' }, rules: { layers } };
