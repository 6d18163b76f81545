// @openuidev/lang-core and the libraries of @openuidev/react-ui against our program.
import {isDeepStrictEqual} from 'node:util';

import {componentsIn, facts, load, onlyIn, ourNodes, ours, samples, strictProblems, toLines} from './common.ts';
import type {Comparison, Difference, Schema} from './common.ts';

interface Element {
  typeName: string;
  props: Record<string, unknown>;
}
interface Parsed {
  stateDeclarations: Record<string, unknown>;
  meta: {errors: {message: string}[]};
}
interface Library {
  root: string;
  components: Record<string, unknown>;
  toJSONSchema(): {$defs: Record<string, Schema>};
}
interface Program {
  name: string;
  statements: string;
  /** What our program is given. */
  input: string;
}

const {createParser, evaluateRoot, isElementNode} = await load<{
  createParser(schema: object, root: string): {parse(text: string): Parsed};
  evaluateRoot(parsed: Parsed, context: object): Element | null;
  isElementNode(value: unknown): value is Element;
}>('@openuidev/lang-core');
const {openuiLibrary, openuiChatLibrary, openuiExamples, openuiChatExamples} = await load<
  Record<'openuiLibrary' | 'openuiChatLibrary', Library> & Record<'openuiExamples' | 'openuiChatExamples', string[]>
>('@openuidev/react-ui/genui-lib');

function signature(name: string, schema: Schema): string[] {
  const order = Object.keys(schema.properties ?? {}).filter(property => property !== 'component');
  return [name, ...facts(name, schema), ...order.map((property, i) => `${name}.${property} is argument ${i + 1}`)];
}

/** Ours may have more components, and more arguments after theirs. */
function compareLibrary(title: string, library: Library): Comparison {
  const {components}: {components: Record<string, Schema>} = JSON.parse(ours(['catalog', 'openui']));
  const own = Object.entries(components).flatMap(([name, schema]) => signature(name, schema.allOf?.at(-1) ?? schema));
  // We take a list in that place as the sources, which their examples show below.
  own.push('Card.sources is argument 2');
  const {$defs} = library.toJSONSchema();
  const names = Object.keys(library.components);
  return {title, count: names.length, differences: onlyIn('theirs', names.flatMap(name => signature(name, $defs[name])), own)};
}

/** Parents first, as in our dump. */
function elementsIn(value: unknown): Element[] {
  if (isElementNode(value)) return [value, ...elementsIn(value.props)];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(elementsIn) : [];
}

function compareAnswers({name, statements, input}: Program): Difference[] {
  const own = ourNodes(input);
  const library = own.every(({component}) => component in openuiChatLibrary.components) ? openuiChatLibrary : openuiLibrary;
  const parsed = createParser(library.toJSONSchema(), library.root).parse(statements);
  const ctx = {getState: (state: string): unknown => parsed.stateDeclarations[state], resolveRef: (): null => null};
  // Without a library, a bound property evaluates to its value.
  const theirs = elementsIn(evaluateRoot(parsed, {ctx, library: {components: {}}, store: null}));
  const found = parsed.meta.errors.map(({message}) => `their parser says: ${message}`);
  for (let i = 0; i < Math.max(theirs.length, own.length); ++i) {
    if (theirs[i]?.typeName !== own[i]?.component) {
      found.push(`component ${i + 1} is ${theirs[i]?.typeName ?? 'missing'}, and ours ${own[i]?.component ?? 'missing'}`);
      break;
    }
    for (const [property, value] of Object.entries(theirs[i].props)) {
      // A dump has no actions, and lists components apart.
      if (value === null || value === undefined || property === 'action' || elementsIn(value).length > 0) continue;
      const mine = own[i].props[property];
      if (!isDeepStrictEqual(JSON.parse(JSON.stringify(value)), mine))
        found.push(`${property} of ${own[i].id} is ${JSON.stringify(value)}, and ours ${JSON.stringify(mine)}`);
    }
  }
  return found.map(what => ({what, where: name}));
}

export function compareOpenui(): Comparison[] {
  const examples = [...openuiExamples, ...openuiChatExamples].map((text, i): Program => {
    const statements = text.slice(text.search(/^\$?\w+ = /m));
    return {name: `example ${i + 1}`, statements, input: statements};
  });
  // Their library has Slice, but no chart that takes one. Ours do, on purpose.
  const own = samples(/openui/).filter(({messages}) => !toLines(messages).includes('Slice(')).map(({name, messages}): Program => ({
    name,
    statements: messages.flatMap(componentsIn).join('\n'),
    input: toLines(messages),
  }));
  return [
    compareLibrary("OpenUI's standard library", openuiLibrary),
    compareLibrary("OpenUI's chat library", openuiChatLibrary),
    {
      title: 'Their example programs in our strict check',
      count: examples.length,
      differences: examples.flatMap(({name, input}) => strictProblems(name, input)),
    },
    {
      title: 'What their programs and ours evaluate to',
      count: examples.length + own.length,
      differences: [...examples, ...own].flatMap(compareAnswers),
    },
  ];
}
