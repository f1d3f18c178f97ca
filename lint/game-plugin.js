import { deterministic } from './deterministic.js';
import { rulesImports } from './rules-imports.js';

export default {
  meta: { name: 'tickwright' },
  rules: { deterministic, 'rules-imports': rulesImports },
};
