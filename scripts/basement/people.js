// The staff, each standing and in two steps of a walk.
import { INK, tile } from './fabric.js';

const HEADS = {
  short: '..hhhh.. .hhhhhh. .hssssh. .sesses. ..ssss..',
  long: '..hhhh.. .hhhhhh. hhsssshh hsessesh hhsssshh',
  bun: '...hh... .hhhhhh. .hssssh. .sesses. ..ssss..',
  cap: '..pppp.. .ppbbpp. pppppppp .sesses. ..ssss..',
  bald: '..ssss.. .ssssss. .hssssh. .sesses. ..hhhh..',
};
const BODY = '.ccttcc. cccttccc cccccbcc sccccccs .pppppp.';
const LEGS = ['.pp..pp. .pp..pp. .ee..ee.', '.pp..pp. .pp..ee. .ee.....', '.pp..pp. .ee..pp. .....ee.'];

/** A head, and the colours of hair, skin, coat, tie and trousers. */
const LOOKS = [
  ['bun', '#3b2a24', '#c98d62', '#d9738f', '#f3e6d8', '#3d3552'],
  ['long', '#b5502e', '#f0c5a0', '#4fae8b', '#2c6e58', '#33425e'],
  ['cap', '#2a2320', '#8a5a3c', '#5b7fd6', '#1d2748', '#27335c'],
  ['bald', '#c9c9c9', '#e5b48e', '#d98f3d', '#8c5a22', '#5a4a38'],
  ['short', '#e0c068', '#f2cdb0', '#e9edf2', '#c8443c', '#3a3f4a'],
  ['long', '#1e1c26', '#b97a52', '#9a7fd8', '#ece6ff', '#2e2a3e'],
  ['short', '#5a5f6b', '#dcae8c', '#454b59', '#f0f0f0', '#262a33'],
  ['short', '#23201f', '#7a4b30', '#d8c84f', '#6d6420', '#3d4a44'],
];

export const PEOPLE = Object.fromEntries(
  LOOKS.flatMap(([head, h, s, c, t, p], look) =>
    LEGS.map((legs, step) => [
      `person-${look}-${step}`,
      tile()
        .stamp(
          4,
          step ? 1 : 2,
          { h, s, c, t, p, e: '#151821', b: '#ffe9a0' },
          `${HEADS[head]} ${BODY} ${legs}`,
        )
        .outlined(INK),
    ]),
  ),
);
