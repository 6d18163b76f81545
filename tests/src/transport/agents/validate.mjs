// Usage: validate.mjs SCHEMA. Prints each line of its standard input that the schema in that file refuses.
import {readFileSync} from 'node:fs';
import {createInterface} from 'node:readline';

import {AjvJsonSchemaValidator} from '@modelcontextprotocol/sdk/validation/ajv';

const validate = new AjvJsonSchemaValidator().getValidator(JSON.parse(readFileSync(process.argv[2], 'utf8')));
for await (const line of createInterface({input: process.stdin})) {
  if (line && !validate(JSON.parse(line)).valid) console.log(line);
}
