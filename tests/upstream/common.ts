import {spawnSync} from 'node:child_process';
import {readdirSync, readFileSync} from 'node:fs';
import {basename, join} from 'node:path';

const [program, samplesFolder] = process.argv.slice(2);

/** The parts of a message, a JSON Schema and our dump that are compared. */
export interface Message {
  version?: string;
  createSurface?: {catalogId?: string; components?: unknown[]};
  updateComponents?: {components: unknown[]};
}
export interface Schema {
  $ref?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  enum?: unknown[];
  default?: unknown;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}
export interface Dumped {
  id: string;
  component: string;
  scope: string;
  props: Record<string, unknown>;
  children: Dumped[];
}

export interface Stream {
  name: string;
  messages: Message[];
}
export interface Difference {
  what: string;
  /** The stream that shows it. */
  where?: string;
}
export interface Comparison {
  title: string;
  /** How many things were compared. With none, the package has moved them. */
  count: number;
  differences: Difference[];
}

/** The newest packages have no fixed types, so each caller declares what it uses of them. */
export const load = <Module>(name: string): Promise<Module> => import(name);
export const readJson = <Content>(path: string): Content => JSON.parse(readFileSync(path, 'utf8'));
export const componentsIn = (message: Message): unknown[] => (message.updateComponents ?? message.createSurface)?.components ?? [];
export const parseLines = (text: string): Message[] => text.split('\n').filter(Boolean).map(line => JSON.parse(line));
export const toLines = (messages: Message[]): string => messages.map(message => JSON.stringify(message)).join('\n');

/** What our program prints. Status 1 only says that it found problems. */
export function ours(args: string[], input = ''): string {
  const {status, stdout, stderr, error} = spawnSync(program, args, {input, encoding: 'utf8', maxBuffer: 1 << 28});
  if (status !== 0 && status !== 1) throw new Error(`ima2ui ${args.join(' ')}: ${error?.message ?? stderr}`);
  return stdout;
}

export function strictProblems(where: string, input: string): Difference[] {
  const problems: {message: string}[] = JSON.parse(ours(['check', '--strict', '--json', '-'], input));
  return problems.map(({message}) => ({what: message, where}));
}

/** The nodes of our dump, parents first. */
export function ourNodes(input: string): Dumped[] {
  const flat = (node: Dumped): Dumped[] => [node, ...node.children.flatMap(flat)];
  const {surfaces}: {surfaces: {root: Dumped | null}[]} = JSON.parse(ours(['dump', '-'], input));
  return surfaces.flatMap(({root}) => (root ? flat(root) : []));
}

export function samples(catalog: RegExp): Stream[] {
  return readdirSync(samplesFolder)
    .filter(file => file.endsWith('.jsonl'))
    .map(file => ({name: basename(file, '.jsonl'), messages: parseLines(readFileSync(join(samplesFolder, file), 'utf8'))}))
    .filter(({messages}) => catalog.test(messages[0].createSurface?.catalogId ?? ''));
}

/** A schema as sentences, which compare however it is nested. */
export function facts(path: string, schema: Schema): string[] {
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, part]) => [`${path}.${name}`, ...facts(`${path}.${name}`, part)]),
    ...(schema.required ?? []).map(name => `${path}.${name} is required`),
    ...(schema.enum ?? []).map(choice => `${path} may be ${JSON.stringify(choice)}`),
    ...(schema.default === undefined ? [] : [`${path} defaults to ${JSON.stringify(schema.default)}`]),
    ...(schema.items ? facts(`${path}[]`, schema.items) : []),
    ...[schema.allOf, schema.anyOf, schema.oneOf].flatMap(parts => parts ?? []).flatMap(part => facts(path, part)),
  ];
}

export function onlyIn(side: 'theirs' | 'ours', these: string[], others: string[]): Difference[] {
  const known = new Set(others);
  return these.filter(fact => !known.has(fact)).map(fact => ({what: `only ${side}: ${fact}`}));
}
