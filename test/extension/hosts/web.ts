import 'mocha/mocha.js';
import { OPTIONS, runSuite } from './suite';

/** VS Code calls this in its web-worker extension host. */
export function runOnTheWeb() {
  mocha.setup({ ...OPTIONS, ui: 'bdd', reporter: 'spec' });
  return runSuite(mocha);
}
