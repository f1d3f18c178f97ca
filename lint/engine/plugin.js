import { exactMaths } from '../deterministic.js';
import { layers } from './layers.js';

export default { meta: { name: 'engine' }, rules: { layers, 'exact-maths': exactMaths } };
