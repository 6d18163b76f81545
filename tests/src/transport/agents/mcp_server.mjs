import {McpServer} from '@modelcontextprotocol/sdk/server/mcp.js';
import {z} from 'zod';

import {form, saved} from './script.mjs';

/** @type {(messages: object[]) => {uri: string, mimeType: string, text: string}} */
const resource = messages => ({uri: 'a2ui://form', mimeType: 'application/a2ui+json', text: JSON.stringify(messages)});

/** @returns {McpServer} */
export function makeMcpServer() {
  const server = new McpServer({name: 'forms', version: '1.0.0'});
  server.registerResource('form', 'a2ui://form', {}, () => ({contents: [resource(form())]}));
  server.registerTool('show_form', {inputSchema: {greeting: z.string()}}, async ({greeting}, extra) => {
    await extra.sendRequest({method: 'ping'}, z.object({}));
    return {content: [{type: 'text', text: greeting}, {type: 'resource', resource: resource(form())}]};
  });
  server.registerTool('a2ui_action', {inputSchema: {name: z.string(), context: z.any()}}, action => ({
    content: [{type: 'resource', resource: resource([saved(action)])}],
  }));
  return server;
}
