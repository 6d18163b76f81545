// Usage: main.ts PROGRAM SAMPLES, in a folder that has upstream's packages. Ends with 1 if anything differs.
import {readJson} from './common.ts';
import type {Comparison} from './common.ts';

const mostLines = 8;
const mostLetters = 200;

function print({title, count, differences}: Comparison): void {
  const kinds = [...Map.groupBy(differences, ({what}) => what.replace(/\s+/g, ' ').slice(0, mostLetters))];
  console.log(`${title} (${count}): ${count === 0 ? 'none found' : kinds.length === 0 ? 'no difference' : `${kinds.length} differing`}`);
  for (const [what, [{where}, ...others]] of kinds.slice(0, mostLines))
    console.log(`  ${what}${where ? ` (${where}${others.length > 0 ? ` and ${others.length} more` : ''})` : ''}`);
  if (kinds.length > mostLines) console.log(`  and ${kinds.length - mostLines} more`);
  if (count === 0 || kinds.length > 0) process.exitCode = 1;
}

/** A package that has changed beyond what we expect of it does not keep the other from being compared. */
async function report(packages: string[], compare: () => Promise<Comparison[]>): Promise<void> {
  console.log(`# ${packages.map(name => `${name} ${readJson<{version: string}>(`node_modules/${name}/package.json`).version}`).join(', ')}`);
  try {
    (await compare()).forEach(print);
  } catch (error) {
    console.log(`Could not be compared: ${error}`);
    process.exitCode = 1;
  }
}

await report(['@a2ui/web_core'], async () => (await import('./a2ui.ts')).compareA2ui());
await report(['@openuidev/lang-core', '@openuidev/react-ui'], async () => (await import('./openui.ts')).compareOpenui());
