import { view } from 'tickwright/view';
import { SIZE } from '../rules/workload.ts';

export default view({ screen: { width: SIZE, height: SIZE, scaling: 'integer' } });
