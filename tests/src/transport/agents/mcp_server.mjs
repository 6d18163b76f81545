import {setTimeout} from 'node:timers/promises';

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

  const blob = Buffer.from(JSON.stringify(form())).toString('base64');
  const _meta = {'org.a2ui/ui': {resourceUri: 'ui://layout'}};
  server.registerResource('layout', 'ui://layout', {}, ({href}) => ({contents: [{uri: href, mimeType: 'application/a2ui+json', blob}]}));
  server.registerTool('show_status', {inputSchema: {status: z.string()}, _meta}, data => ({
    content: [{type: 'text', text: JSON.stringify(data)}],
    structuredContent: data,
  }));
  server.registerTool('link_form', {}, () => ({
    content: [{type: 'resource_link', uri: 'ui://layout', name: 'form', mimeType: 'application/a2ui+json'}],
  }));
  const change = server.registerTool('change', {}, () => {
    void setTimeout(0).then(() => change.update({_meta}));
    return {content: [], structuredContent: {status: 'changed'}};
  });
  server.registerTool('hang_up', {}, async extra => {
    extra.closeSSEStream();
    await setTimeout(300);
    return {content: [{type: 'resource', resource: resource(form())}]};
  });
  server.registerTool('endless', {}, () => new Promise(() => {}));
  return server;
}
