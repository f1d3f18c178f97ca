// A page of its own, with no loader, since its size is measured.
import { FIELD } from '../../games/meshes/rules/workload.ts';
import { instanced } from './instanced.js';
import { show } from './stage.js';

show(instanced(), FIELD);
