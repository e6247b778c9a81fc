export const OPTIONS = { timeout: 120_000, slow: 10_000, failZero: true, forbidOnly: true, forbidPending: true };

/** `describe` and `it` must be global by now. */
export async function runSuite(mocha) {
  await import('../suite');
  const failures = await new Promise((resolve) =>
    mocha
      .grep(GREP)
      .run(resolve)
      .on('fail', (_test, error) => console.log(error.message)),
  );
  if (failures) throw new Error(`${failures} of the tests in VS Code failed.`);
}
