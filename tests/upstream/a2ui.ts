// @a2ui/web_core against our program.
import {existsSync, readdirSync} from 'node:fs';

import {componentsIn, facts, load, onlyIn, ourNodes, ours, parseLines, readJson, samples, strictProblems, toLines} from './common.ts';
import type {Comparison, Difference, Message, Schema, Stream} from './common.ts';
import {schemaCheck} from './schemas.ts';

interface Catalog {
  components: Record<string, Schema>;
  functions: Record<string, Schema>;
  $defs: Record<string, Schema>;
}
interface Signal<Content> {
  peek(): Content;
}
interface TheirNode {
  state: string;
  componentId: string;
  dataPath: string;
  props: Signal<Record<string, unknown>>;
}
interface Processor {
  processMessages(messages: Message[]): void;
  onSurfaceCreated(listener: (surface: unknown) => void): void;
}

const {MessageProcessor, STRICT_VALIDATION} = await load<{
  MessageProcessor: new (catalogs: unknown[], onAction?: undefined, options?: object) => Processor;
  STRICT_VALIDATION: object;
}>('@a2ui/web_core/processing');
const {NodeResolver} = await load<{NodeResolver: new (surface: unknown) => {rootNode: Signal<unknown>}}>('@a2ui/web_core/resolution');
const catalogs = await Promise.all(
  ['v0_9/basic_catalog', 'catalogs/basic/v1'].map(async path => (await load<{basicCatalog: unknown}>(`@a2ui/web_core/${path}`)).basicCatalog),
);

const source = 'node_modules/@a2ui/web_core/src';
/** The dialects that have the Basic catalog, by their folders. */
const dialects: Record<string, {version: string; envelope: string}> = {
  v0_9: {version: 'v0.9', envelope: 'server_to_client.json'},
  v1_0: {version: '1.0', envelope: 'agent_to_renderer.json'},
};
const basic = (folder: string): string => `${source}/${folder}/schemas/catalogs/basic`;

function catalogFacts({components, functions, $defs}: Catalog): string[] {
  // Each side may keep what its components share in `$defs` of its own.
  const inlined: Record<string, Schema> = JSON.parse(JSON.stringify({...components, ...functions}), (_, part: Schema | null) =>
    part?.$ref?.startsWith('#/$defs/') ? $defs[part.$ref.slice('#/$defs/'.length)] : part,
  );
  return Object.entries(inlined).flatMap(([name, schema]) => [name, ...facts(name, schema)]);
}

function compareCatalog(folder: string): Comparison {
  const catalog = readJson<Catalog>(`${basic(folder)}/catalog.json`);
  const theirs = catalogFacts(catalog);
  const own = folder in dialects ? catalogFacts(JSON.parse(ours(['catalog', '--to', dialects[folder].version]))) : [];
  return {
    title: `The Basic catalog of ${folder}`,
    count: Object.keys({...catalog.components, ...catalog.functions}).length,
    differences: [...onlyIn('theirs', theirs, own), ...onlyIn('ours', own, theirs)],
  };
}

/** Without those that show a host's own components. */
function examples(folder: string): Stream[] {
  const {components} = readJson<Catalog>(`${basic(folder)}/catalog.json`);
  const isBasic = (component: unknown): boolean => (component as {component: string}).component in components;
  return readdirSync(`${basic(folder)}/examples`)
    .map(file => ({name: `${folder}/${file}`, messages: readJson<Stream>(`${basic(folder)}/examples/${file}`).messages}))
    .filter(({messages}) => messages.flatMap(componentsIn).every(isBasic));
}

/** A stream may name children before it sends them, and leave replaced ones behind. */
function rejection({name, messages}: Stream): Difference[] {
  try {
    const validationConfig = {...STRICT_VALIDATION, allowDanglingReferences: true, allowOrphanComponents: true, allowMissingRoot: true};
    new MessageProcessor(catalogs, undefined, {validationConfig}).processMessages(messages);
    return [];
  } catch (error) {
    return [{what: String(error), where: name}];
  }
}

/** What each Text reads, by its id and scope. */
function theirTexts(messages: Message[]): Map<string, unknown> {
  const texts = new Map<string, unknown>();
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (!('componentId' in value && 'props' in value)) {
      if (Array.isArray(value) || value.constructor === Object) Object.values(value).forEach(visit);
      return;
    }
    const node = value as TheirNode;
    if (node.state !== 'resolved') return;
    const props = node.props.peek();
    if ('text' in props) texts.set(`${node.componentId} in ${node.dataPath}`, (props.text as {value?: unknown})?.value);
    visit(props);
  };
  const roots: Signal<unknown>[] = [];
  const processor = new MessageProcessor(catalogs);
  processor.onSurfaceCreated(surface => roots.push(new NodeResolver(surface).rootNode));
  processor.processMessages(messages);
  for (const root of roots) visit(root.peek());
  return texts;
}

function compareTexts(streams: Stream[]): Comparison {
  const comparison: Comparison = {title: 'The texts that their examples resolve to', count: 0, differences: []};
  for (const {name, messages} of streams) {
    const own = new Map(ourNodes(toLines(messages)).map(node => [`${node.id} in ${node.scope}`, node.props.text]));
    for (const [place, text] of theirTexts(messages)) {
      // Their formatDate takes the quoted 'at' of a pattern for AM or PM and a 't'. Ours differs on purpose.
      if (/'[AP]Mt'/.test(String(text))) continue;
      ++comparison.count;
      const [theirs, mine] = [text, own.get(place)].map(value => JSON.stringify(value ?? ''));
      if (theirs !== mine) comparison.differences.push({what: `${place} is ${theirs}, and ours ${mine}`, where: name});
    }
  }
  return comparison;
}

/** Our samples of that dialect as they are, and what `convert` makes of every stream. */
function validateWritten(folder: string, own: Stream[], published: Stream[]): Comparison {
  const {version, envelope} = dialects[folder];
  const converted = [...own, ...published].map(({name, messages}) => ({
    name: `${name}, converted`,
    messages: parseLines(ours(['convert', '--to', version, '-'], toLines(messages))),
  }));
  const streams = [...own.filter(({messages}) => messages[0].version === version), ...converted];
  return {
    title: `What we write as ${version}, in their validators`,
    count: streams.length,
    differences: [...streams.flatMap(schemaCheck(`${source}/${folder}/schemas`, envelope)), ...streams.flatMap(rejection)],
  };
}

export function compareA2ui(): Comparison[] {
  const published = Object.keys(dialects).flatMap(examples);
  const own = samples(/basic/);
  return [
    ...readdirSync(source).filter(folder => existsSync(basic(folder))).map(compareCatalog),
    {
      title: 'Their examples in our strict check',
      count: published.length,
      differences: published.flatMap(({name, messages}) => strictProblems(name, toLines(messages))),
    },
    compareTexts(published),
    ...Object.keys(dialects).map(folder => validateWritten(folder, own, published)),
  ];
}
