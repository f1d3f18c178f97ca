import { describeMovers } from '../online/movers.ts';
import { FLAT, SOLID } from './dimensions.ts';

for (const dimension of [FLAT, SOLID]) describeMovers(dimension);
