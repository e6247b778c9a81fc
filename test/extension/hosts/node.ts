import { Mocha } from 'mocha';
import { OPTIONS, runSuite } from './suite';

/** VS Code calls this in its Node extension host. */
export function run() {
  const mocha = new Mocha(OPTIONS);
  mocha.suite.emit('pre-require', globalThis, null, mocha);
  return runSuite(mocha);
}
