import { Intake } from '../../../../src/core/schema/index.ts';
import { fail, TickwrightError } from '../../../../src/core/errors/index.ts';
import { Random } from '../../../../src/core/math/index.ts';

/** Runs an importer on bytes, with no project around it. */
export async function runImporter(importer, bytes, { settings = {}, sounds = [] } = {}) {
  const result = { warnings: [] };
  result.entry = await importer.cook({
    path: 'content/subject',
    bytes,
    settings: importer.settings.accept(settings, new Intake('settings')),
    rejectSetting: (field, problem, remedy) => fail('setting-invalid', `${field}: ${problem}`, remedy),
    assetsOf: () => sounds,
    emit: (extension, data) => ((result.shipped = Buffer.from(data)), `cooked${extension}`),
    report() {},
    warn: (message) => result.warnings.push(message),
  });
  return result;
}

/** Cooks damaged copies, and returns whatever was thrown that is no refusal naming the file. */
export async function fuzz(importer, bytes, rounds, options) {
  const random = new Random(bytes.length);
  const strays = [];
  for (let round = 0; round < rounds; round++) {
    const copy = Buffer.from(bytes);
    // Mostly in the headers, where a byte matters most.
    const reach = Math.min(copy.length, round % 3 ? 200 : Infinity);
    for (let i = 0; i < 3; i++) copy[random.integer(0, reach - 1)] = random.integer(0, 255);
    const damaged = round % 5 ? copy : copy.subarray(0, random.integer(0, copy.length - 1));
    await runImporter(importer, damaged, options).catch((error) => {
      if (!(error instanceof TickwrightError && error.message.includes('content/subject')))
        strays.push(error);
    });
  }
  return strays;
}
