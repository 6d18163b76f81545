// MCP servers over HTTP, on the protocol's own packages. They note their requests.
import {randomUUID} from 'node:crypto';

import express from 'express';
import {z} from 'zod';

import {noteRequest} from './script.mjs';

/** With sessions, and at /sse with the deprecated transport. @type {import('./protocols.mjs').Routes} */
export async function mcp(app) {
  const {InMemoryEventStore} = await import('@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js');
  const {SSEServerTransport} = await import('@modelcontextprotocol/sdk/server/sse.js');
  const {StreamableHTTPServerTransport} = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
  const {makeMcpServer} = await import('./mcp_server.mjs');
  /** @type {Map<string, InstanceType<typeof StreamableHTTPServerTransport>>} */
  const sessions = new Map();
  app.get('/sse', (_, response) => makeMcpServer().connect(new SSEServerTransport('/messages', response)));
  app.all('/', express.json(), noteRequest, async (request, response) => {
    const id = request.get('mcp-session-id');
    if (id && !sessions.has(id)) return void response.sendStatus(404);
    const transport =
      sessions.get(id) ??
      new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: fresh => sessions.set(fresh, transport),
        eventStore: new InMemoryEventStore(),
        retryInterval: 100,
      });
    if (!id) await makeMcpServer().connect(transport);
    // After this, the session has expired.
    if (request.body?.params?.uri === 'a2ui://form') sessions.delete(id);
    await transport.handleRequest(request, response, request.body);
  });
}

/** It speaks only the revision 2026-07-28. @type {import('./protocols.mjs').Routes} */
export async function mcp_stateless(app, origin) {
  const {createMcpHandler, McpServer} = await import('@modelcontextprotocol/server');
  const catalogId = 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';
  const args = {name: 'buy', arguments: {item: {path: '/item'}}};
  const components = [
    {id: 'root', component: 'Button', child: 'gold', action: {functionCall: {call: 'callMcpTool', catalogId: catalogId.replace('basic', 'mcp'), args}}},
    {id: 'gold', component: 'Text', text: {call: 'gold'}},
  ];
  const messages = [{version: 'v1.0', createSurface: {surfaceId: 's', catalogId, components, dataModel: {item: 'rope'}}}];
  const makeServer = () => {
    const server = new McpServer({name: 'shop', version: '1.0.0'});
    const inputSchema = z.object({region: z.string().meta({'x-mcp-header': 'Region'})});
    server.registerTool('show', {inputSchema}, () => ({content: [], _meta: {'org.a2ui/ui': {messages}}}));
    server.registerTool('gold', {}, () => ({content: [{type: 'text', text: '5 gold'}]}));
    server.registerTool('buy', {inputSchema: z.object({item: z.string()})}, ({item}) => ({
      content: [],
      _meta: {'org.a2ui/ui': {messages: [{version: 'v1.0', updateDataModel: {surfaceId: 's', path: '/bought', value: item}}]}},
    }));
    server.registerTool('for_model', {_meta: {ui: {visibility: ['model']}}}, () => ({content: []}));
    return server;
  };
  const handler = createMcpHandler(makeServer, {legacy: 'reject'});
  app.post('/', express.json(), noteRequest, async ({headers, body}, response) => {
    const answer = await handler.fetch(new Request(origin, {method: 'POST', headers, body: JSON.stringify(body)}));
    response.status(answer.status).type(answer.headers.get('content-type')).send(await answer.text());
  });
}
