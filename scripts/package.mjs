// Usage: node scripts/package.mjs [FILE]. Packs what has been built, by default into elect.vsix.
import { createVSIX } from '@vscode/vsce';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const packagePath = resolve(process.argv[2] ?? 'elect.vsix');
// An extension's page shows only pictures that are on the web, so one from the checkout would be a broken image.
const readmePath = 'dist/README.md';
writeFileSync(readmePath, readFileSync('README.md', 'utf8').replace(/^!\[.*\]\((?!https:).*\)\n+/gm, ''));
mkdirSync(dirname(packagePath), { recursive: true });
await createVSIX({
  packagePath,
  readmePath,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
console.log(`\nTo install the extension:\n\n  code --install-extension "${packagePath}"\n`);
