// Agents whose answers are cut. A path is /FORM/ENDING/N: the last message is cut after N bytes, or whole for "all".
// The ending is "reset" within a chunked body, "short" of its stated length, "close" of a body with no length, "end" of
// a chunked body, or "stall".
import express from 'express';
import {WebSocketServer} from 'ws';

import {event, form, lines, status} from './script.mjs';

/** @type {(request: import('express').Request, type: string, whole: string, last: string) => void} */
function answer({params: {ending, kept}, socket}, type, whole, last) {
  const body = whole + (kept === 'all' ? last : last.slice(0, Number(kept)));
  const head = `HTTP/1.1 200 OK\r\nContent-Type: ${type}\r\nConnection: close\r\n`;
  const chunked = `${head}Transfer-Encoding: chunked\r\n\r\n${body ? `${body.length.toString(16)}\r\n${body}\r\n` : ''}`;
  if (ending === 'stall') return void socket.write(chunked);
  const texts = {
    reset: chunked,
    end: `${chunked}0\r\n\r\n`,
    short: `${head}Content-Length: ${whole.length + last.length}\r\n\r\n${body}`,
    close: `${head}\r\n${body}`,
  };
  socket.end(texts[ending]);
}

/** @type {(app: import('express').Express, origin: string, server: import('node:http').Server) => Promise<void>} */
export async function cuts(app, origin, server) {
  const last = status('last');
  const events = 'text/event-stream';
  app.use(express.json());
  app.get('/lines/:ending/:kept', request => answer(request, 'application/x-ndjson', lines(form()), lines([last])));
  app.get('/events/:ending/:kept', request => answer(request, events, form().map(event).join(''), event(last)));
  app.get('/numbered/:ending/:kept', request => answer(request, events, `id: 1\n${event(form())}`, `id: 2\n${event(last)}`));
  app.get('/posted/:ending/:kept', (_, response) => response.send(lines(form())));
  // The answer to a POST may overtake the stream, so it has a surface of its own.
  const other = lines(form()).replaceAll('"form"', '"other"');
  app.post('/posted/:ending/:kept', request => answer(request, 'application/json', other, lines([last]).replace('"form"', '"other"')));

  app.get('/a2a/:ending/:kept/.well-known/agent-card.json', ({params}, response) =>
    response.json({url: `${origin}/a2a/${params.ending}/${params.kept}`, capabilities: {streaming: true}}),
  );
  app.post('/a2a/:ending/:kept', request => {
    /** @type {(state: string, messages: object[]) => string} */
    const update = (state, messages) =>
      event({jsonrpc: '2.0', id: request.body.id, result: {kind: 'status-update', status: {state, message: {role: 'agent', parts: messages.map(data => ({data}))}}}});
    answer(request, events, update('working', form()), update('completed', [last]));
  });
  // It says the user's words back: each part between bars is a status message, and all have one id.
  app.get('/echo/.well-known/agent-card.json', (_, response) => response.json({url: `${origin}/echo`, capabilities: {streaming: true}}));
  app.post('/echo', ({body: {id, params}}, response) => {
    const statuses = params.message.parts[0].text.split('|').map(text => ({
      state: 'working',
      message: {role: 'agent', messageId: text.endsWith('.') ? text : 'answer', parts: [{text}]},
    }));
    const updates = [...statuses, {state: 'completed'}].map(each => event({jsonrpc: '2.0', id, result: {kind: 'status-update', status: each}}));
    response.type(events).send(updates.join(''));
  });
  app.post('/ag-ui/:ending/:kept', request => {
    const snapshot = {type: 'ACTIVITY_SNAPSHOT', activityType: 'a2ui-surface', content: {operations: form()}};
    answer(request, events, event(snapshot), event({type: 'RUN_FINISHED'}));
  });
  app.post('/integer', (_, response) => {
    const write = {version: 'v0.9', updateDataModel: {surfaceId: form()[0].createSurface.surfaceId, path: '/n', value: 'N'}};
    const snapshot = {type: 'ACTIVITY_SNAPSHOT', activityType: 'a2ui-surface', content: {operations: [...form(), write]}};
    response.type(events).send(event(snapshot).replace('"N"', '123456789012345678901234567') + event({type: 'RUN_FINISHED'}));
  });
  app.post('/mcp/:ending/:kept', (request, response) => {
    const {id, method} = request.body;
    if (method !== 'resources/read') return void response.json({jsonrpc: '2.0', id, result: {capabilities: {}}});
    const contents = [{mimeType: 'application/a2ui+json', text: lines(form())}];
    answer(request, 'application/json', '', JSON.stringify({jsonrpc: '2.0', id, result: {contents}}));
  });

  new WebSocketServer({server}).on('connection', (socket, request) => {
    const [, , ending, kept] = request.url.split('/');
    const text = JSON.stringify(last);
    socket.send(JSON.stringify(form()));
    if (ending === 'short') {
      const frame = Buffer.concat([Buffer.from([0x81, text.length]), Buffer.from(text)]);
      return void request.socket.end(frame.subarray(0, Number(kept)));
    }
    socket.send(kept === 'all' ? text : text.slice(0, Number(kept)), {fin: kept === 'all'}, () => {
      if (ending === 'reset') request.socket.end();
      if (ending === 'end') socket.close(1000);
    });
  });
}
