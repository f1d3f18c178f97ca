import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../../src/runtime/config/index.ts';

const parse = (text) => parseConfig(Buffer.from(text));

describe('tickwright.json', () => {
  test('needs only a version and an id', () => {
    expect(parse('{ "version": 1, "id": "moth" }')).toEqual({
      version: 1,
      id: 'moth',
      name: 'moth',
      tickRate: 60,
      engine: '',
    });
  });

  test('may have a BOM, CRLF, comments and trailing commas', () => {
    const text =
      '\ufeff// Mine\r\n{\r\n"version": 1, /* durable */ "id": "a",\r\n"name": "Café", "tickRate": 30,\r\n}\r\n';
    expect(parse(text)).toMatchObject({ name: 'Café', tickRate: 30 });
  });

  test('from the future is refused whole, whatever else it holds', () => {
    expect(() => parse('{ "rooms": [], "id": 7, "version": 2 }')).toThrow(
      /format 2.*Update Tickwright. \[format-too-new\]/,
    );
  });

  test.each([
    ['"tickrate": 30', '3:3 tickrate: no such field. Did you mean "tickRate"? [field-unknown]'],
    ['"__proto__": {}', '3:3 __proto__: no such field.'],
    ['"tickRate": "60"', '3:3 tickRate: expected a number, found "60". Give a number.'],
    ['"tickRate": 0', '3:3 tickRate: 0 is too small. Give at least 1.'],
    ['"tickRate": 1e999', '3:3 tickRate: expected a finite number'],
    ['"name": null', '3:3 name: expected a string'],
    ['"id": "b"', '3:3 "id" is given twice.'],
    ['"name": "a" "tickRate": 1', '3:15 a comma is missing.'],
    ["'name': 1", "3:3 'name' is not JSON."],
    ['"tickRate": NaN', '3:15 NaN is not JSON. Write numbers in plain digits'],
    [`"name": ${'['.repeat(100_000)}`, '3:74 nested more than 64 deep.'],
  ])('names the line, column and remedy of mistake %#', (field, message) => {
    expect(() => parse(`{\r\n  "version": 1, "id": "a",\r\n  ${field}\r\n}`)).toThrow(
      `tickwright.json:${message}`,
    );
  });

  test.each([
    ['', 'json-syntax'],
    ['{ "version": 1, "id": "a"', 'json-syntax'],
    ['[]', 'value-invalid'],
    ['null', 'value-invalid'],
    ['{ "id": "a" }', 'field-missing'],
    ['{ "version": 1 }', 'field-missing'],
    ['{ "version": 1, "id": "../a" }', 'value-invalid'],
    [Buffer.from('\ufeff{}', 'utf16le'), 'file-encoding'],
  ])('is refused when it is %j', (text, code) => {
    expect(() => parse(text)).toThrow(`[${code}]`);
  });
});
