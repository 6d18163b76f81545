// Validation by web_core's JSON Schemas, which are stricter than its own reader.
import {readdirSync} from 'node:fs';

import {componentsIn, load, readJson} from './common.ts';
import type {Difference, Message, Stream} from './common.ts';

interface Validator {
  addSchema(schema: object): void;
  validate(id: string, value: unknown): boolean;
}
type Component = Record<string, unknown>;

const {Ajv2020} = await load<{Ajv2020: new (options: object) => Validator}>('ajv/dist/2020.js');
const {default: addFormats} = await load<{default(validator: Validator): void}>('ajv-formats');

/** `envelope` is the file in `folder` that describes an agent's message. */
export function schemaCheck(folder: string, envelope: string): (stream: Stream) => Difference[] {
  const validator = new Ajv2020({strict: false});
  addFormats(validator);
  const base = new URL('.', readJson<{$id: string}>(`${folder}/${envelope}`).$id).href;
  for (const file of readdirSync(folder).filter(name => name.endsWith('.json')))
    validator.addSchema({...readJson<object>(`${folder}/${file}`), $id: base + file});
  // The schemas refer to whichever catalog is in use by this name.
  validator.addSchema({...readJson<object>(`${folder}/catalogs/basic/catalog.json`), $id: `${base}catalog.json`});
  const isValid = (message: object): boolean => validator.validate(base + envelope, message);

  // A validator lists why each alternative failed. Leaving things out finds the one at fault.
  function faults(message: Message): string[] {
    const fits = (component: Component): boolean =>
      isValid({version: message.version, updateComponents: {surfaceId: 's', components: [component]}});
    const components = componentsIn(message) as Component[];
    const found = components.filter(component => !fits(component)).map(component => {
      const key = Object.keys(component).find(name => fits(Object.fromEntries(Object.entries(component).filter(([own]) => own !== name))));
      return key ? `"${key}" of a ${component.component}` : `a ${component.component} with ${Object.keys(component).sort().join(', ')}`;
    });
    return found.length > 0 ? found : [`a message with ${Object.keys(message).join(', ')}`];
  }
  return ({name, messages}) =>
    messages.filter(message => !isValid(message)).flatMap(faults).map(fault => ({what: `their schema refuses ${fault}`, where: name}));
}
