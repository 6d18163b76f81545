// Usage: mcp_client.mjs PROGRAM FOLDER. The official client on `PROGRAM mcp`, started in FOLDER. It prints the list of
// tools, and then the result of each call on its standard input, one on a line.
import {createInterface} from 'node:readline';

import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';

const client = new Client({name: 'tests', version: '1'});
await client.connect(new StdioClientTransport({command: process.argv[2], args: ['mcp'], cwd: process.argv[3]}));
console.log(JSON.stringify(await client.listTools()));
for await (const line of createInterface({input: process.stdin})) {
  console.log(JSON.stringify(await client.callTool(JSON.parse(line)).catch(error => ({thrown: String(error)}))));
}
await client.close();
